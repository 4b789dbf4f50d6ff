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
export function offsetsOf(input: string, text: string, from = 0): Uint32Array {
  const offsets = new Uint32Array(input.length);
  for (let position = 0, next = from; position < input.length; position++) {
    const found = text.indexOf(input.charAt(position), next);
    offsets[position] = found < 0 ? next : found;
    next = Math.max(next, found + 1);
  }
  return offsets;
}

const lineStart = (text: string, offset: number): number => (offset > 0 ? text.lastIndexOf("\n", offset - 1) + 1 : 0);
const lineEnd = (text: string, offset: number): number => text.indexOf("\n", offset) + 1 || text.length;

function search(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from;
  return pattern.exec(text)?.index ?? from;
}

/** Where an input stands as a whole word or cell. */
function findWord(word: string, text: string, from: number): number {
  const isEdge = (offset: number): boolean => /^[\s,;"|]?$/.test(text.charAt(offset));
  let found = word === "" ? -1 : text.indexOf(word, from);
  while (found >= 0 && !(isEdge(found - 1) && isEdge(found + word.length))) found = text.indexOf(word, found + 1);
  return found < 0 ? from : found;
}

/** Where a record starts, and where its sequence does. */
function findRecord({ id, input }: Entry, text: string, from: number, hasTitles: boolean): [number, number] {
  if (!hasTitles) {
    const start = findWord(input as string, text, from);
    return [lineStart(text, start), start];
  }
  if (/^\s*LOCUS/.test(text))
    return [search(/^[ \t]*LOCUS/gm, text, from), lineEnd(text, search(/^[ \t]*ORIGIN/gm, text, from))];
  let start = search(/^[ \t]*[>@]/gm, text, from);
  // A line of FASTQ's scores may start as a title does.
  while (start < text.length && !text.slice(start, lineEnd(text, start)).includes(id))
    start = search(/^[ \t]*[>@]|(?![^])/gm, text, lineEnd(text, start));
  return [start, lineEnd(text, start)];
}

/** `hasTitles` is for FASTA, FASTQ and GenBank. Other records have a line each. */
export function mapRecords(text: string, entries: readonly Entry[], record: number, hasTitles: boolean): TextMap {
  const map: TextMap = { offsets: new Uint32Array(), recordStarts: [] };
  let from = 0;
  entries.forEach((entry, index) => {
    const [start, sequenceStart] = findRecord(entry, text, from, hasTitles);
    const offsets = offsetsOf(entry.input as string, text, sequenceStart);
    map.recordStarts.push(start);
    if (index === record) map.offsets = offsets;
    from = lineEnd(text, offsets.at(-1) ?? start);
  });
  return map;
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
