import type { Tokenizer } from "scitok";
import { countOf, spanAt, type Spans } from "../base/spans.js";
import { type Encoder, inspectInput } from "./encoder.js";
import { groupNotices } from "./notices.js";
import type { Input, Lane, Refusal, Tokens } from "./types.js";

export function tokensOf(tokenizer: Tokenizer, ids: Int32Array, offsets: Spans): Tokens {
  const vocabulary = new Map<number, string>();
  // On a genome, a table of flags is several times faster than asking the map.
  const seen = new Uint8Array(2 ** 18);
  for (let index = 0; index < ids.length; index++) {
    const id = ids[index] ?? 0;
    if (seen[id]) continue;
    seen[id] = 1;
    vocabulary.set(id, tokenizer.idToToken(id) ?? "");
  }
  return { ids, offsets, vocabulary, unknownId: tokenizer.specialIds.unk };
}

/** Closing tokens are shown after all of the input, even if its last characters were dropped. */
function moveClosingTokens(offsets: Spans, length: number): void {
  let first = countOf(offsets);
  while (first > 1 && spanAt(offsets, first - 1).start === spanAt(offsets, first - 1).end) first--;
  offsets.fill(length, 2 * first);
}

export function laneOf(encoder: Encoder, input: Input): Lane | Refusal {
  const { slot, choice, tokenizer, options, caseFor } = encoder;
  const outcome = inspectInput(encoder, input);
  if ("refusals" in outcome)
    return { slot, choice, notices: groupNotices(outcome.refusals, input.length), isDoubt: outcome.isDoubt };

  const { ids, offsets, notices, regions } = outcome;
  const { kind, maxLength, specialIds, binEdges, caseMatters } = tokenizer;
  if (!notices.some(({ code }) => code === "truncated")) moveClosingTokens(offsets, input.length);
  const mended = notices.filter(({ code }) => code === "mended");
  const letterCase = caseFor(input);
  const recased = letterCase ? [`letters are read in ${letterCase} case`] : [];
  return {
    ...tokensOf(tokenizer, ids, offsets),
    ...{ slot, choice, kind, maxLength, binEdges, caseMatters, letterCase, regions },
    specials: new Set(Object.values(specialIds)),
    options: { ...options, ...mended[0]?.fix },
    mends: [...recased, ...mended.map(({ problem }) => problem)],
    notices: groupNotices(
      notices.filter(({ code }) => code !== "mended"),
      input.length,
    ),
  };
}
