// Tries many models on the open record.
import type { NoticeCode } from "scitok";
import type { Choice } from "../catalog/tokenizers.js";
import { reasonOf } from "../base/failure.js";
import { openRecord } from "./contents.js";
import { type Encoder, encodersFor, withoutTruncation } from "./encoder.js";
import { countLosses, isMismatch, type Loss } from "./notices.js";
import { pacer } from "./pacing.js";
import type { Input, Query } from "./types.js";

/** A table that is soon whole should not be seen to fill. */
const QUIET_MS = 400;

export type Score = { choice: Choice; length: number; maxLength: number; caseMatters: boolean } & (
  { tokens: number; losses: Partial<Record<Loss, number>>; mismatches: NoticeCode[] } | { refusal: string }
);

function scoreOf({ choice, tokenizer, options, prepare }: Encoder & { choice: Choice }, input: Input): Score {
  const model = { choice, length: input.length, maxLength: tokenizer.maxLength, caseMatters: tokenizer.caseMatters };
  try {
    const { ids, notices } = tokenizer.inspect(prepare(input), options);
    const mismatches = notices.filter(({ code }) => isMismatch(code)).map(({ code }) => code);
    return { ...model, tokens: ids.length, losses: countLosses(notices), mismatches };
  } catch (error) {
    return { ...model, refusal: reasonOf(error) };
  }
}

/** `report` gets the scores so far. */
export async function scoreModels(query: Query, report: (scores: Score[]) => void): Promise<Score[]> {
  const pause = pacer("scores");
  const { contents, entry } = await openRecord(query);
  const firstReportAt = performance.now() + QUIET_MS;
  const scores: Score[] = [];
  for (const choice of query.choices) {
    for (const encoder of await encodersFor([choice], withoutTruncation(query.fixes), contents))
      scores.push(scoreOf(encoder, entry.input));
    await pause(() => void (performance.now() > firstReportAt && report(scores)));
  }
  return scores;
}
