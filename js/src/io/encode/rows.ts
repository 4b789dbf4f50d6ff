// Rows back to back, and the few ways to rearrange them.
import { at, fieldOf, PlaceField, RowField } from "../../engine/protocol.js";
import type { Encoded } from "../../engine/results.js";
import { changedRanges } from "../../tokenizer/variant.js";
import type { Finding } from "./findings.js";
import type { TokenArrays } from "./types.js";

export interface Rows extends TokenArrays {
  /** As in `Block`. */
  ends: Uint32Array;
  /** For each whole row, the index of its input. */
  inputs: Uint32Array;
  /** For each window, its start and end in its input. */
  spans?: Uint32Array;
  /** For each allele, the start and end of the ids that differ from the other's. */
  changes?: Uint32Array;
  texts?: string[];
}

/** What has been made of a batch, or of some of a long record. */
export interface Result {
  rows: Rows;
  findings: Iterable<Finding>;
  /** More is to come of the same record. */
  isOpen?: boolean | undefined;
  /** Of windows of tokens: how many had too many N, and how many of the minus strand were cut to fit. */
  leftOut?: number;
  cut?: number;
}

type Numbers = Int32Array | Uint32Array | Uint8Array | Float32Array;

/** How many numbers each array has for a token, and for a row. */
export const PER_TOKEN = { ids: 1, tokenTypeIds: 1, attentionMask: 1, offsets: 2, values: 1 } as const;
const PER_ROW = { inputs: 1, spans: 2, changes: 2 } as const;

export const noRows = (): Rows => ({ ids: new Int32Array(), ends: new Uint32Array(), inputs: new Uint32Array() });

/** With one that is not yet whole, if there is one. */
export const rowCount = ({ ids, ends }: Pick<Rows, "ids" | "ends">): number =>
  ends.length + (ids.length > (ends.at(-1) ?? 0) ? 1 : 0);

/** Where a row begins in `ids`. */
export const rowStart = ({ ids, ends }: Pick<Rows, "ids" | "ends">, row: number): number =>
  row === 0 ? 0 : row > ends.length ? ids.length : at(ends, row - 1);

export function counting(length: number, first = 0): Uint32Array {
  const numbers = new Uint32Array(length);
  for (let i = 0; i < length; i++) numbers[i] = first + i;
  return numbers;
}

/** Views of the core's memory, which are good until the next call into it. `first` is the index of the first input. */
export function rowsOf({ ids, rows, offsets, types, places }: Encoded, first = 0): Rows {
  const count = rows.length / RowField.size;
  const [ends, inputs] = [new Uint32Array(count), counting(count, first)];
  for (let row = 0; row < count; row++) ends[row] = fieldOf(rows, row, RowField.end);
  const result: Rows = { ids, ends, inputs, ...(offsets && { offsets }), ...(types && { tokenTypeIds: types }) };
  if (!places) return result;
  const spans = (result.spans = new Uint32Array(2 * count));
  for (let row = 0; row < count; row++) {
    inputs[row] = first + at(places, PlaceField.size * row);
    spans[2 * row] = at(places, PlaceField.size * row + 1);
    spans[2 * row + 1] = at(places, PlaceField.size * row + 2);
  }
  return result;
}

/** Makes each of the `widths`' arrays that `rows` has anew. */
export function mapArrays<Name extends keyof Rows>(
  rows: Partial<Rows>,
  widths: Readonly<Record<Name, number>>,
  make: (array: Numbers, width: number, name: Name) => Numbers,
): Pick<Rows, Name> {
  const made: Partial<Record<Name, Numbers>> = {};
  for (const name in widths) if (rows[name]) made[name] = make(rows[name] as Numbers, widths[name], name);
  return made as Pick<Rows, Name>;
}

const blankLike = (array: Numbers, length: number): Numbers =>
  new (array.constructor as new (length: number) => Numbers)(length);

/** Views of some whole rows. */
export function sliceRows(rows: Rows, first: number, end: number): Rows {
  const [from, to] = [rowStart(rows, first), rowStart(rows, end)];
  return {
    ...mapArrays(rows, PER_TOKEN, (array, width) => array.subarray(width * from, width * to)),
    ...mapArrays(rows, PER_ROW, (array, width) => array.subarray(width * first, width * end)),
    ends: rows.ends.slice(first, end).map((place) => place - from),
    ...(rows.texts && { texts: rows.texts.slice(first, end) }),
  };
}

/** A copy of the parts, one after another. */
export function joinRows(parts: readonly Rows[]): Rows {
  const join = (like: Numbers, _: number, name: keyof Rows): Numbers => {
    // The constructor does not clear what it is about to fill.
    if (parts.length === 1) return new (like.constructor as new (items: Numbers) => Numbers)(like);
    const arrays = parts.map((part) => (part[name] ?? []) as Numbers);
    const joined = blankLike(
      like,
      arrays.reduce((sum, { length }) => sum + length, 0),
    );
    let size = 0;
    for (const array of arrays) {
      joined.set(array, size);
      size += array.length;
    }
    return joined;
  };
  const like = parts.reduce((all, part) => Object.assign(all, part), noRows());
  const widths = { ...PER_TOKEN, ...PER_ROW, ends: 1 };
  const rows: Rows = mapArrays<keyof typeof widths>(like, widths, join);
  let [row, before] = [0, 0];
  for (const { ids, ends } of parts) {
    for (let i = 0; before > 0 && i < ends.length; i++) rows.ends[row + i] = at(ends, i) + before;
    row += ends.length;
    before += ids.length;
  }
  if (like.texts) rows.texts = parts.flatMap(({ texts = [] }) => texts);
  return rows;
}

/** The whole rows that pass. */
export function filterRows(rows: Rows, passes: (row: number) => boolean): Rows {
  const runs: Rows[] = [];
  const count = rows.ends.length;
  let first = 0;
  for (let row = 0; row < count; row++) {
    if (passes(row)) continue;
    if (first < row) runs.push(sliceRows(rows, first, row));
    first = row + 1;
  }
  return first === 0 ? rows : joinRows([...runs, sliceRows(rows, first, count)]);
}

export interface Padding {
  width: number;
  id: number;
  /** For `values`. */
  value: number;
  isLeft: boolean;
}

/** No row may be longer than the width. The other arrays are padded with 0. */
export function padRows(rows: Rows, { width, id, value, isLeft }: Padding): Rows {
  const count = rows.ends.length;
  const masked = { ...rows, attentionMask: new Uint8Array(rows.ids.length).fill(1) };
  const arrays = mapArrays(masked, PER_TOKEN, (array, size, name) => {
    const padded = blankLike(array, size * width * count);
    if (name === "ids" || name === "values") padded.fill(name === "ids" ? id : value);
    for (let row = 0; row < count; row++) {
      const [from, to] = [rowStart(rows, row), at(rows.ends, row)];
      padded.set(array.subarray(size * from, size * to), size * (width * row + (isLeft ? width - (to - from) : 0)));
    }
    return padded;
  });
  const padded = { ...rows, ...arrays, ends: counting(count, 1).map((row) => row * width) };
  if (isLeft && rows.changes)
    padded.changes = rows.changes.map((place, i) => place + width - at(rows.ends, i >> 1) + rowStart(rows, i >> 1));
  return padded;
}

/** For rows that come in twos: what is left of each once the ids that both share at either end are set aside. */
export function changesOf(rows: Rows): Uint32Array {
  const { ids, ends } = rows;
  const changes = new Uint32Array(2 * ends.length);
  for (let row = 0; row < ends.length; row += 2) {
    const [ref, alt, end] = [rowStart(rows, row), at(ends, row), at(ends, row + 1)];
    changes.set(changedRanges(ids.subarray(ref, alt), ids.subarray(alt, end)).flat(), 2 * row);
  }
  return changes;
}
