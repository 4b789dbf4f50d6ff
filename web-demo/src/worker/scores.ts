// Tries many models on the open record.
import type { Choice } from "../catalog/tokenizers.js";
import { openRecord } from "./contents.js";
import { encodeEntry, type Encoder, encodersFor, uncut } from "./encoder.js";
import { pacer } from "./pacing.js";
import type { Entry, Query } from "./types.js";

/** A table that is soon whole should not be seen to fill. */
const QUIET_MS = 400;

export type Score = { choice: Choice; length: number; maxLength: number; caseMatters: boolean } & (
  | {
      tokens: number;
      /** By the code of its notices: how many positions the model does not see as they are. */
      losses: Record<string, number>;
      isMended: boolean;
    }
  | { refusal: string }
);

async function scoreOf(encoder: Encoder, entry: Entry): Promise<Score> {
  const { maxLength, caseMatters } = encoder.tokenizer;
  const model = { choice: encoder.choice, length: entry.input.length, maxLength, caseMatters };
  const { ids, notices, refusal, letterCase } = await encodeEntry(encoder, entry);
  if (refusal) return { ...model, refusal: refusal.problem };
  const losses: Record<string, number> = {};
  for (const { code, cause, verdict, isLoss, start, end } of notices)
    if (isLoss || cause === "length" || verdict === "refuse") losses[code] = (losses[code] ?? 0) + end - start;
  const isMended = letterCase !== undefined || notices.some(({ code }) => code === "mended");
  return { ...model, tokens: ids.length, losses, isMended };
}

/** `report` gets the scores so far. */
export async function scoreModels(query: Query, report: (scores: Score[]) => void): Promise<Score[]> {
  const pause = pacer("scores");
  const { entry } = await openRecord(query);
  const firstReportAt = performance.now() + QUIET_MS;
  const scores: Score[] = [];
  for (const choice of query.choices) {
    for (const encoder of await encodersFor({ ...uncut(query), choices: [choice] }))
      scores.push(await scoreOf(encoder, entry));
    await pause(() => void (performance.now() > firstReportAt && report(scores)));
  }
  return scores;
}
