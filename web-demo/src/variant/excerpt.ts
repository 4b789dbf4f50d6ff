// Picks the tokens to show of a tokenization that may be millions long.
import { range, type Span } from "../base/spans.js";
import { counted, grouped } from "../base/wording.js";
import type { Side } from "../worker/comparison.js";

/** Unchanged tokens on each side of a change. */
const CONTEXT = 6;
/** Tokens that are shown at first, and that each click adds. */
export const MOST_SHOWN = 120;

/** A token by its index, or the indices of some that are not shown. */
export type Item = { index: number; isChanged: boolean } | Span;

/** `opened` are the stretches of tokens that the user has asked to see. */
export function excerptOf({ ids, changes }: Pick<Side, "ids" | "changes">, opened: Span[] = []): Item[] {
  const wanted = new Set(opened.flatMap(({ start, end }) => range(start, end)));
  let room = MOST_SHOWN;
  for (const [from, to] of changes.length > 0 ? changes : [[0, 0] as const]) {
    const start = Math.max(0, from - CONTEXT);
    const indices = range(start, Math.min(ids.length, to + CONTEXT, start + room));
    indices.forEach((index) => wanted.add(index));
    room -= indices.length;
  }
  const items: Item[] = [];
  let next = 0;
  for (const index of [...wanted].sort((a, b) => a - b)) {
    if (index > next) items.push({ start: next, end: index });
    items.push({ index, isChanged: changes.some(([from, to]) => index >= from && index < to) });
    next = index + 1;
  }
  return next < ids.length ? [...items, { start: next, end: ids.length }] : items;
}

export function describeChange(before: Side, after: Side): string {
  const [removed = 0, added = 0] = [before, after].map(({ changes }) =>
    changes.reduce((sum, [start, end]) => sum + end - start, 0),
  );
  if (removed + added === 0) return "No token changes: the model gets the same ids.";
  const share = `${grouped(removed)} of ${counted(before.ids.length, "token")}`;
  if (removed === added) return `${share} ${removed === 1 ? "changes" : "change"}.`;
  if (removed === 0) return `${counted(added, "token")} added to ${grouped(before.ids.length)}.`;
  return added === 0 ? `${share} removed.` : `${share} replaced by ${grouped(added)}.`;
}

/** A variant that this sequence could have, in its field's notation. */
export function sampleVariant(sequence: string, isProtein: boolean): string {
  const position = Math.min(2, sequence.length);
  const ref = sequence.charAt(position - 1).toUpperCase();
  const alt = ref === "A" ? "G" : "A";
  return isProtein
    ? `${ref}${position}${alt} or p.${ref}${position}del`
    : `${position}${ref}>${alt} or g.${position}del`;
}
