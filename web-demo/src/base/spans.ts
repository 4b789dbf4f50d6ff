/** A stretch of the input, from 0, with `end` left out. */
export interface Span {
  start: number;
  end: number;
}

/** Start and end pairs in the order of the input, as in the library's `offsets`. */
export type Spans = Uint32Array;

export const countOf = (spans: Spans): number => spans.length / 2;
export const spanAt = (spans: Spans, index: number): Span => ({
  start: spans[2 * index] ?? 0,
  end: spans[2 * index + 1] ?? 0,
});
export const overlap = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;
export const clamp = (value: number, low: number, high: number): number => Math.max(low, Math.min(high, value));

/** The first index under `count` that passes a test which stays true from there on, or `count`. */
export function firstIndex(count: number, passes: (index: number) => boolean): number {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The index of the span that covers a position, or else of the next one. */
export const indexFrom = (spans: Spans, position: number): number =>
  firstIndex(countOf(spans), (index) => spanAt(spans, index).end > position);

/** The indices of the spans that overlap `target`. */
export function overlapping(spans: Spans, target: Span, limit = Infinity): number[] {
  const found = [];
  for (let index = indexFrom(spans, target.start); index < countOf(spans) && found.length < limit; index++) {
    const { start, end } = spanAt(spans, index);
    if (start >= target.end) break;
    if (start < end) found.push(index);
  }
  return found;
}

export const range = (start: number, end: number): number[] =>
  Array.from({ length: Math.max(0, end - start) }, (_, index) => start + index);
