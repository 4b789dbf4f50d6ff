// Questions that several views ask of a lane.
import type { NoticeCode } from "scitok";
import { countOf, overlap, overlapping, range, type Span, spanAt } from "../base/spans.js";
import { type Choice, keyOf, nameOf } from "../catalog/tokenizers.js";
import type { Lane, Tokens } from "../worker/types.js";

/** The last three are not tokens: lost input, ignored input, and the input over a lane of overlapping windows. */
export type Look = "token" | "special" | "unknown" | "replaced" | "dropped" | "skipped" | "letter";

export const idAt = (lane: Tokens, index: number): number => lane.ids[index] ?? 0;
export const tokenAt = (lane: Tokens, index: number): string => lane.vocabulary.get(idAt(lane, index)) ?? "";

export function hasNotice(lane: Lane, code: NoticeCode, span: Span): boolean {
  return lane.notices.some((group) => group.code === code && overlapping(group.spans, span, 1).length > 0);
}

export function lookAt(lane: Lane, index: number): Look {
  const id = idAt(lane, index);
  const span = spanAt(lane.offsets, index);
  if (id === lane.unknownId) return "unknown";
  // Some models add a space of their own before a word, which is an ordinary token.
  const isAdded = span.start === span.end && !/^[▁Ġ ]$/.test(tokenAt(lane, index));
  if (isAdded || lane.specials.has(id)) return "special";
  return hasNotice(lane, "replaced", span) ? "replaced" : "token";
}

/** What lies beyond the model's context. */
export function unreadSpan(lane: Lane): Span | undefined {
  const group = lane.notices.find(({ cause }) => cause === "length");
  return group && spanAt(group.spans, 0);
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

/** The lane of a choice, wherever it has moved to and even with other parameters; or else the first. */
export function laneOfChoice(lanes: Lane[], choice: Choice | undefined): Lane | undefined {
  const by = (idOf: typeof keyOf): Lane | undefined =>
    choice && lanes.find((lane) => idOf(lane.choice) === idOf(choice));
  return by(keyOf) ?? by(nameOf) ?? lanes[0];
}
