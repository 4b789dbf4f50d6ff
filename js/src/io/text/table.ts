// What tables of sequences and tables of expression values have in common.
import type { Phrase } from "../../base/phrase.js";
import { counted, quoted } from "../../base/wording.js";
import { ColumnError, listed, type Place, reject } from "../faults.js";
import { isBlankOrComment, isComment, type Text } from "./lines.js";
import { type Dialect, isEmpty, type Parsed, parseRows, type Row } from "./rows.js";

/** In the order in which they win a tie: a comma may be a decimal one. */
export const DELIMITERS = ["\t", ";", ",", "|"] as const;

/** Titles and comments are among its rows, and empty rows are not. */
export interface TableSample extends Parsed {
  dialect: Dialect;
  /** The number of cells that most rows have. */
  width: number;
}

export const isCommentRow = ({ cells }: Row): boolean => isComment(cells[0] ?? "");
export const isTotal = (cell: string): boolean => /^((grand |sub)?totals?|sum|mean|average):?$/i.test(cell);
export const filledIn = (cells: readonly string[]): number => cells.reduce((count, cell) => count + (cell ? 1 : 0), 0);
export const columnOf = (rows: readonly Row[], index: number): string[] => rows.map(({ cells }) => cells[index] ?? "");

export const mostly = (cells: readonly string[], test: (cell: string) => boolean): boolean =>
  2 * cells.filter(test).length > cells.length;

function sampleWith({ file, sample }: Text, delimiter: string): TableSample & { agreeing: number } {
  const spaced = `${delimiter} `;
  const isSpaced =
    sample.some((line) => line.includes(`${spaced}"`)) ||
    mostly(sample.filter(Boolean), (line) => line.includes(spaced));
  const dialect = { delimiter, isSpaced };
  const { rows: all, stop } = parseRows(file, { first: 1, texts: sample }, dialect);
  const rows = all.filter((row) => !isEmpty(row));
  const counts = new Map<number, number>();
  let [width, agreeing] = [1, 0];
  for (const { cells } of rows.filter((row) => !isCommentRow(row))) {
    const count = (counts.get(cells.length) ?? 0) + 1;
    counts.set(cells.length, count);
    if (count > agreeing || (count === agreeing && cells.length > width)) [width, agreeing] = [cells.length, count];
  }
  return { dialect, width, rows, stop, agreeing: width > 1 ? agreeing : 0 };
}

/**
 * The sample as each of the delimiters splits it, with the one that gives the most rows of one width first.
 * Only those that occur in `lines` are tried.
 */
export function sampleTables(
  text: Text,
  delimiters: readonly string[] = DELIMITERS,
  lines = text.sample,
): [TableSample, ...TableSample[]] {
  const used = delimiters.filter((delimiter) =>
    lines.some((line) => line.includes(delimiter) && !isBlankOrComment(line)),
  );
  const tables = (used.length > 0 ? used : delimiters.slice(0, 1)).map((delimiter) => sampleWith(text, delimiter));
  return tables.sort((a, b) => b.agreeing - a.agreeing) as [(typeof tables)[number]];
}

/** The columns that have this header: exactly, or else in another letter case. */
export function columnsNamed(header: readonly string[], name: string): number[] {
  const where = (test: (cell: string) => boolean): number[] => header.flatMap((cell, i) => (test(cell) ? [i] : []));
  const exact = where((cell) => cell === name.trim());
  return exact.length > 0 ? exact : where((cell) => cell.toLowerCase() === name.trim().toLowerCase());
}

/** The index of the one column that has this header, or this number from 1. Digits that head no column are a number. */
export function findColumn(
  place: Place,
  header: readonly string[],
  name: string | number,
  advice: Phrase = [],
): number {
  const [index, second] = typeof name === "string" ? columnsNamed(header, name) : [];
  if (index !== undefined && second === undefined) return index;
  const isNumbered = index === undefined && /^[1-9]\d*$/.test(String(name));
  if (isNumbered && Number(name) <= header.length) return Number(name) - 1;
  const names = header.filter(Boolean);
  const problem = `there is ${index === undefined ? "no" : "more than one"} column ${isNumbered ? name : listed([String(name)])}`;
  const known =
    names.length > 0
      ? `the columns are ${listed(names, 20)}`
      : `the table has no header, and ${counted(header.length, "column")}`;
  throw new ColumnError(place, `${problem}; ${known}`, header, advice);
}

export function rejectTotal(place: Place, cell: string): void {
  if (isTotal(cell)) reject(place, `the row ${quoted(cell)} sums up the table`, { advice: "remove or rename it" });
}

/** Returns a check that a row has the `named` cells, and no more than the header, apart from empty ones. */
export function widthCheck(
  header: readonly string[],
  named = header.findLastIndex(Boolean) + 1,
): (place: Place, cells: readonly string[]) => void {
  return (place, cells) => {
    if (cells.length === header.length) return;
    if (cells.length >= named && cells.findLastIndex(Boolean) < header.length) return;
    const advice =
      cells.length < named ? "it may be cut, or be a note" : "a cell that holds the separator needs quotes";
    reject(place, `the row has ${cells.length} of ${header.length} cells`, { advice });
  };
}
