// Tries many models on the open record.
import type { Choice } from "../catalog/tokenizers.js";
import { openRecord } from "./contents.js";
import { type Encoder, encodersFor, inspectInput, uncut } from "./encoder.js";
import { pacer } from "./pacing.js";
import type { Input, Query } from "./types.js";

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

function scoreOf(encoder: Encoder, input: Input): Score {
  const { choice, tokenizer, caseFor } = encoder;
  const model = { choice, length: input.length, maxLength: tokenizer.maxLength, caseMatters: tokenizer.caseMatters };
  const outcome = inspectInput(encoder, input);
  if ("refusals" in outcome) return { ...model, refusal: outcome.refusals[0]?.problem ?? "" };
  const losses: Record<string, number> = {};
  for (const { code, cause, verdict, isLoss, start, end } of outcome.notices)
    if (isLoss || cause === "length" || verdict === "refuse") losses[code] = (losses[code] ?? 0) + end - start;
  const isMended = caseFor(input) !== undefined || outcome.notices.some(({ code }) => code === "mended");
  return { ...model, tokens: outcome.ids.length, losses, isMended };
}

/** `report` gets the scores so far. */
export async function scoreModels(query: Query, report: (scores: Score[]) => void): Promise<Score[]> {
  const pause = pacer("scores");
  const { entry } = await openRecord(query);
  const firstReportAt = performance.now() + QUIET_MS;
  const scores: Score[] = [];
  for (const choice of query.choices) {
    for (const encoder of await encodersFor({ ...uncut(query), choices: [choice] }))
      scores.push(scoreOf(encoder, entry.input));
    await pause(() => void (performance.now() > firstReportAt && report(scores)));
  }
  return scores;
}
