// Ties the positions of an input to the characters of the editor, which also holds titles, numbers and line ends.
import { firstIndex, type Span } from "../base/spans.js";
import type { Entry } from "./types.js";

export interface TextMap {
  /** For each position, its offset in the text. */
  offsets: Uint32Array;
  /** The offset of the line that each record starts on. */
  recordStarts: number[];
}

/** The offsets of an input's characters, where they follow `from` in the text with anything between them. */
function offsetsOf(input: string, text: string, from: number): Uint32Array {
  const offsets = new Uint32Array(input.length);
  for (let position = 0, next = from; position < input.length; position++) {
    const found = text.indexOf(input.charAt(position), next);
    offsets[position] = found < 0 ? next : found;
    next = Math.max(next, found + 1);
  }
  return offsets;
}

/** An entry without a place is the whole text. */
export function mapRecords(text: string, entries: readonly Entry[], record: number): TextMap {
  const lineStarts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  const startOf = (line = 1): number => lineStarts[line - 1] ?? text.length;
  const { input = "", place } = entries[record] ?? {};
  return {
    offsets: offsetsOf(input as string, text, startOf(place?.sequenceLine) + (place?.sequenceOffset ?? 0)),
    recordStarts: entries.map((entry) => startOf(entry.place?.line)),
  };
}

export const recordAt = ({ recordStarts }: TextMap, offset: number): number =>
  Math.max(0, firstIndex(recordStarts.length, (index) => (recordStarts[index] ?? 0) > offset) - 1);

/** The positions in a selection. A caret stands for the position after it, or else for the last one. */
export function positionsIn({ offsets }: TextMap, selection: Span): Span | undefined {
  if (offsets.length === 0) return undefined;
  const positionFrom = (offset: number): number => firstIndex(offsets.length, (at) => (offsets[at] ?? 0) >= offset);
  const start = Math.min(positionFrom(selection.start), offsets.length - 1);
  return { start, end: Math.max(start + 1, positionFrom(selection.end)) };
}

export function selectionOf({ offsets }: TextMap, { start, end }: Span): Span {
  const after = (position: number): number => (offsets[Math.min(position, offsets.length) - 1] ?? -1) + 1;
  const first = offsets[start] ?? after(start);
  return { start: first, end: start < end ? after(end) : first };
}
