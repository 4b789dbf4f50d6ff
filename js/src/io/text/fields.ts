// Copies cells of a row into its record, so that a label cannot slip against its sequence.
import { type Check, STRING } from "../../base/checks.js";
import { quoted } from "../../base/wording.js";
import { type Place, reject } from "../faults.js";
import type { Notes } from "../notes.js";
import { NumberReader } from "./numbers.js";
import type { Row } from "./rows.js";
import { columnOf, findColumn } from "./table.js";

export type Fields = Record<string, string | number | null>;

export interface FieldOptions {
  /** The headers of the columns to copy as text. */
  keep?: readonly string[] | undefined;
  /** Those of the columns to copy as numbers. */
  label?: readonly string[] | undefined;
}

export const HEADERS: Check = [
  "an array of headers",
  (value) => Array.isArray(value) && Array.from(value).every(STRING[1]),
];

export const fieldNames = ({ keep = [], label = [] }: FieldOptions): string[] => [...keep, ...label];

/** Gives what to add to a row's record: nothing, if no column was asked for. */
export type FieldReader = (place: Place, cells: readonly string[]) => { fields: Fields } | undefined;

/** `sample` holds the first rows, which settle each label's decimal mark. */
export function fieldReader(
  file: string,
  header: Row,
  sample: readonly Row[],
  options: FieldOptions,
  notes: Notes,
): FieldReader {
  const { keep = [], label } = options;
  if (!options.keep && !label) return () => undefined;
  const columns = fieldNames(options).map((name, i) => {
    const index = findColumn({ file, line: header.line }, header.cells, name);
    return { name, index, numbers: i < keep.length ? undefined : new NumberReader(columnOf(sample, index)) };
  });
  return (place, cells) => {
    const entries = columns.map(({ name, index, numbers }): [string, Fields[string]] => {
      const cell = cells[index] ?? "";
      if (!numbers) return [name, cell];
      const value = numbers.read(cell);
      if (typeof value === "string") reject(place, `${quoted(cell)} in column ${quoted(name, 40)} ${value}`);
      if (Number.isNaN(value) && cell !== "") notes.count("missing-labels", place.line ?? "");
      return [name, Number.isNaN(value) ? null : value];
    });
    return { fields: Object.fromEntries(entries) };
  };
}
