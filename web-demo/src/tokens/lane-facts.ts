// Questions that several views ask of a lane.
import { countOf, overlap, overlapping, range, type Span, spanAt } from "../spans.js";
import type { Lane, Trouble } from "../worker/types.js";

/** The last three are not tokens: lost input, ignored input, and the input over a lane of overlapping windows. */
export type Look = "token" | "special" | "unknown" | "replaced" | "dropped" | "skipped" | "letter";

export const idAt = (lane: Lane, index: number): number => lane.ids[index] ?? 0;
export const tokenAt = (lane: Lane, index: number): string => lane.vocabulary.get(idAt(lane, index)) ?? "";

export function hasTrouble(lane: Lane, code: Trouble["code"], span: Span): boolean {
  return lane.troubles.some((trouble) => trouble.code === code && overlapping(trouble.spans, span, 1).length > 0);
}

export function lookAt(lane: Lane, index: number): Look {
  const id = idAt(lane, index);
  const span = spanAt(lane.offsets, index);
  if (id === lane.unknownId) return "unknown";
  // Some models add a space of their own before a word, which is an ordinary token.
  const isAdded = span.start === span.end && !/^[▁Ġ ]$/.test(tokenAt(lane, index));
  if (isAdded || lane.specials.has(id)) return "special";
  return hasTrouble(lane, "replaced", span) ? "replaced" : "token";
}

/** What lies beyond the model's context. */
export function unreadSpan(lane: Lane): Span | undefined {
  const trouble = lane.troubles.find(({ code }) => code === "too-long");
  return trouble && spanAt(trouble.spans, 0);
}

export function isUnread(lane: Lane, span: Span): boolean {
  const unread = unreadSpan(lane);
  return unread !== undefined && overlap(unread, span);
}

/** For a model whose windows overlap, how many share a position. Otherwise 1. */
export function tiersOf({ offsets, kind }: Lane): number {
  if (kind !== "dna" && kind !== "rna") return 1;
  const [first, ...rest] = range(0, Math.min(countOf(offsets), 16))
    .map((index) => spanAt(offsets, index))
    .filter(({ start, end }) => start < end);
  const second = rest[0];
  if (!first || !second || second.start === first.start || second.start >= first.end) return 1;
  return 1 + rest.filter(({ start }) => start < first.end).length;
}
