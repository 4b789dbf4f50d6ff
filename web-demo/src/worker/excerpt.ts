// Picks the tokens to show of two tokenizations that may be millions long.
import { counted, grouped } from "../base/wording.js";

/** Unchanged tokens on each side of a change. */
const CONTEXT = 6;
const MOST_SHOWN = 120;

export interface Allele {
  ids: Int32Array;
  changed: readonly [start: number, end: number];
}

/** A token by its index, or a number of tokens that are not shown. */
export type Item = { index: number; isChanged: boolean } | { skipped: number };

export interface Excerpt {
  total: number;
  changed: number;
  items: Item[];
}

/** Where both have as many tokens, those between two substitutions keep their place and id, and are not changed. */
export function excerptOf({ ids, changed: [from, to] }: Allele, other: Allele): Excerpt {
  const isAligned = ids.length === other.ids.length;
  const isChanged = (index: number): boolean =>
    index >= from && index < to && !(isAligned && ids[index] === other.ids[index]);
  const items: Item[] = [];
  let [count, next] = [0, 0];

  function showAround(start: number, end: number): void {
    const first = Math.max(next, start - CONTEXT);
    if (first > next) items.push({ skipped: first - next });
    for (next = first; next < Math.min(ids.length, end + CONTEXT); next++)
      items.push({ index: next, isChanged: isChanged(next) });
  }

  for (let index = from; index < to; index++) {
    if (!isChanged(index)) continue;
    count++;
    if (items.length < MOST_SHOWN) showAround(index, index + 1);
  }
  if (count === 0) showAround(from, from);
  if (next < ids.length) items.push({ skipped: ids.length - next });
  return { total: ids.length, changed: count, items };
}

export function describeChange(before: Excerpt, after: Excerpt): string {
  if (before.changed + after.changed === 0) return "No token changes: the model gets the same ids.";
  const share = `${grouped(before.changed)} of ${counted(before.total, "token")}`;
  if (before.total === after.total) return `${share} ${before.changed === 1 ? "changes" : "change"}.`;
  if (before.changed === 0) return `${counted(after.changed, "token")} added to ${grouped(before.total)}.`;
  return after.changed === 0 ? `${share} removed.` : `${share} replaced by ${grouped(after.changed)}.`;
}
