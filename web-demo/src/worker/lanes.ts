import type { Tokenizer } from "scitok";
import { countOf, spanAt, type Spans } from "../base/spans.js";
import type { Encoder } from "./encoder.js";
import { groupNotices } from "./notices.js";
import type { Input, Lane } from "./types.js";

function vocabularyOf(tokenizer: Tokenizer, ids: Int32Array): Map<number, string> {
  const vocabulary = new Map<number, string>();
  // On a genome, a table of flags is several times faster than asking the map.
  const seen = new Uint8Array(2 ** 18);
  for (let index = 0; index < ids.length; index++) {
    const id = ids[index] ?? 0;
    if (seen[id]) continue;
    seen[id] = 1;
    vocabulary.set(id, tokenizer.idToToken(id) ?? "");
  }
  return vocabulary;
}

/** Closing tokens are shown after all of the input, even if its last characters were dropped. */
function moveClosingTokens(offsets: Spans, length: number): void {
  let first = countOf(offsets);
  while (first > 1 && spanAt(offsets, first - 1).start === spanAt(offsets, first - 1).end) first--;
  offsets.fill(length, 2 * first);
}

export function laneOf(encoder: Encoder & Pick<Lane, "slot" | "choice">, input: Input): Lane {
  const { slot, choice, tokenizer, options, foldsCase, prepare } = encoder;
  const { kind, maxLength, specialIds, binEdges, caseMatters } = tokenizer;
  const { ids, offsets, notices } = tokenizer.inspect(prepare(input), options);
  if (!notices.some(({ code }) => code === "truncated")) moveClosingTokens(offsets, input.length);
  return {
    slot,
    choice,
    kind,
    maxLength,
    specials: new Set(Object.values(specialIds)),
    unknownId: specialIds.unk,
    binEdges,
    options,
    isCaseFolded: foldsCase,
    caseMatters,
    ids,
    offsets,
    vocabulary: vocabularyOf(tokenizer, ids),
    notices: groupNotices(notices, input.length),
  };
}
