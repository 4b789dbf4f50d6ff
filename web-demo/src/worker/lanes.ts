import type { Tokenizer } from "scitok";
import { findTags } from "scitok/io";
import type { Spans } from "../base/spans.js";
import { placeOf } from "../base/wording.js";
import { encodeEntry, type Encoder } from "./encoder.js";
import { groupNotices } from "./notices.js";
import type { Entry, Lane, Refusal, Tokens } from "./types.js";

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

/** A token that stands for no input goes after the token before it, and a closing one at `end`. */
function placeAddedTokens(offsets: Spans, end: number | undefined): void {
  let [reach, afterLast] = [0, 0];
  for (let at = 0; at < offsets.length; at += 2) {
    if (offsets[at] === offsets[at + 1]) offsets.fill(reach, at, at + 2);
    else [reach, afterLast] = [offsets[at + 1] ?? 0, at + 2];
  }
  offsets.fill(end ?? reach, Math.max(2, afterLast));
}

export async function laneOf(encoder: Encoder, entry: Entry): Promise<Lane | Refusal> {
  const { slot, choice, tokenizer, options, verbatim } = encoder;
  const { kind, maxLength, specialIds, binEdges, caseMatters } = tokenizer;
  const { input } = entry;
  const text = typeof input === "string" ? input : "";
  const { regions = [], faults = [] } = kind === "text" ? findTags(text, tokenizer) : {};
  const { ids, offsets = new Uint32Array(), notices, refusal, letterCase } = await encodeEntry(encoder, entry, true);
  if (refusal) {
    const { end } = faults.find(({ start }) => start === refusal.start) ?? refusal;
    const isDoubt = !verbatim && (refusal.code !== "refused" || refusal.cause === "other-kind");
    return { slot, choice, notices: groupNotices([{ ...refusal, code: "refused", end }], input.length), isDoubt };
  }

  placeAddedTokens(offsets, notices.some(({ code }) => code === "truncated") ? undefined : input.length);
  const tags = faults.map((fault) => ({ ...fault, code: "tags", problem: `${placeOf(fault)}: ${fault.message}` }));
  const mended = notices.filter(({ code }) => code === "mended");
  const recased = letterCase ? [`letters are read in ${letterCase} case`] : [];
  return {
    ...tokensOf(tokenizer, ids, offsets),
    ...{ slot, choice, kind, maxLength, binEdges, caseMatters, letterCase, regions },
    specials: new Set(Object.values(specialIds)),
    options: { ...options, ...mended[0]?.fix },
    mends: [...recased, ...mended.map(({ problem }) => problem)],
    notices: groupNotices([...tags, ...notices.filter(({ code }) => code !== "mended")], input.length),
  };
}
