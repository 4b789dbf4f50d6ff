// Places the tokens of one row, and the input that has none.
import { countOf, firstIndex, overlapping, range, type Span, spanAt } from "../base/spans.js";
import type { Lane } from "../worker/types.js";
import { hasNotice, type Look, lookAt } from "./lane-facts.js";
import { GUTTER, type LaneBox, type Layout } from "./layout.js";

export interface Tile extends Span {
  /** Of its token, if it is one. */
  index: number | undefined;
  look: Look;
  left: number;
  width: number;
  /** Whether it shares its input with a neighbour, as the bytes of one character do. */
  isShared: boolean;
}

export interface RowGeometry extends Span {
  /** The left and right edges of a position. */
  leftOf: (position: number) => number;
  rightOf: (position: number) => number;
  /** For each lane. */
  tiles: Tile[][];
}

/** The tokens that stand for no input, by the position that they come before. */
function addedTokens({ offsets }: Lane, row: Span, isLast: boolean): Map<number, number[]> {
  const added = new Map<number, number[]>();
  let index = firstIndex(countOf(offsets), (candidate) => spanAt(offsets, candidate).start >= row.start);
  for (; index < countOf(offsets); index++) {
    const { start, end } = spanAt(offsets, index);
    if (start >= row.end && !isLast) break;
    if (start === end) added.set(start, [...(added.get(start) ?? []), index]);
  }
  return added;
}

/** Tokens that overlap without being sliding windows split their joint width evenly. */
function shareWidths(tiles: Tile[]): void {
  for (let first = 0, next = 1; first < tiles.length; first = next++) {
    while ((tiles[next]?.start ?? Infinity) < (tiles[next - 1]?.end ?? 0)) next++;
    if (next === first + 1) continue;
    const group = tiles.slice(first, next);
    const [head, last] = [group[0], group.at(-1)];
    if (!head || !last) continue;
    const { left } = head;
    const width = (last.left + last.width - left) / group.length;
    group.forEach((tile, place) => Object.assign(tile, { left: left + place * width, width, isShared: true }));
  }
}

/** The positions of a row that no token covers. */
function uncovered(row: Span, tokens: Span[]): Set<number> {
  const positions = new Set<number>();
  let next = row.start;
  for (const { start, end } of [...tokens, { start: row.end, end: row.end }]) {
    for (; next < start; next++) positions.add(next);
    next = Math.max(next, end);
  }
  return positions;
}

export function placeRow(layout: Layout, rowIndex: number): RowGeometry {
  const row = { start: layout.startOf(rowIndex), end: layout.startOf(rowIndex + 1) };
  const added = layout.boxes.map(({ lane }) => addedTokens(lane, row, rowIndex === layout.rows - 1));

  // Room for an opening token is kept in every row, so that the rows line up.
  const gapBefore = (position: number): number =>
    layout.addedWidth *
    Math.max(position === row.start ? 1 : 0, ...added.map((tokens) => tokens.get(position)?.length ?? 0));
  let x = 0;
  const lefts = range(row.start, row.end + 1).map((position) => {
    const left = x + gapBefore(position);
    x = left + (position < row.end ? layout.widthAt(position) : 0);
    return left;
  });
  const scale = Math.min(1, (layout.width - GUTTER) / x);
  const leftOf = (position: number): number => GUTTER + scale * (lefts[position - row.start] ?? 0);
  const rightOf = (position: number): number => leftOf(position) + scale * layout.widthAt(position);

  function place({ start, end }: Span, look: Look, index?: number): Tile {
    const left = leftOf(Math.max(start, row.start));
    return { start, end, index, look, left, width: rightOf(Math.min(end, row.end) - 1) - left, isShared: false };
  }

  function placeAdded(lane: Lane, position: number, indices: number[]): Tile[] {
    const width = scale * layout.addedWidth;
    const left = leftOf(position) - scale * gapBefore(position);
    return indices.map((index, order) => {
      const span = { start: position, end: position };
      return { ...span, index, look: lookAt(lane, index), left: left + order * width, width, isShared: false };
    });
  }

  function placeLane({ lane, tiers }: LaneBox, order: number): Tile[] {
    const tokens = overlapping(lane.offsets, row).map((index) =>
      place(spanAt(lane.offsets, index), lookAt(lane, index), index),
    );
    if (tiers === 1) shareWidths(tokens);
    const bare = uncovered(row, tokens);
    const letters = (tiers === 1 ? [...bare] : range(row.start, row.end)).map((start) => {
      const span = { start, end: start + 1 };
      return place(span, !bare.has(start) ? "letter" : hasNotice(lane, "dropped", span) ? "dropped" : "skipped");
    });
    return [
      ...Array.from(added[order] ?? [], ([position, indices]) => placeAdded(lane, position, indices)).flat(),
      ...tokens,
      ...letters,
    ].sort((a, b) => a.left - b.left);
  }

  return { ...row, leftOf, rightOf, tiles: layout.boxes.map(placeLane) };
}
