// What tables of sequences and tables of expression values have in common.
import { listed, type Place, reject } from "../faults.js";
import { isBlankOrComment, type Text } from "./lines.js";
import { type Dialect, type Parsed, parseRows, type Row } from "./rows.js";

/** In the order in which they win a tie: a comma may be a decimal one. */
export const DELIMITERS = ["\t", ";", ",", "|"] as const;

/** Titles and comments are among its rows. */
export interface TableSample extends Parsed {
  dialect: Dialect;
  /** The number of cells that most rows have. */
  width: number;
}

export const isComment = ({ cells }: Row): boolean => cells[0]?.startsWith("#") ?? false;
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
  const { rows, stop } = parseRows(file, { first: 1, texts: sample }, dialect);
  const counts = new Map<number, number>();
  let [width, agreeing] = [1, 0];
  for (const { cells } of rows.filter((row) => !isComment(row))) {
    const count = (counts.get(cells.length) ?? 0) + 1;
    counts.set(cells.length, count);
    if (count > agreeing || (count === agreeing && cells.length > width)) [width, agreeing] = [cells.length, count];
  }
  return { dialect, width, rows, stop, agreeing: width > 1 ? agreeing : 0 };
}

/** The sample as each of the delimiters splits it, with the one that gives the most rows of one width first. */
export function sampleTable(text: Text, delimiters: readonly string[]): TableSample[] {
  const lines = text.sample.filter((line) => !isBlankOrComment(line));
  const used = delimiters.filter((delimiter) => lines.some((line) => line.includes(delimiter)));
  return (used.length > 0 ? used : delimiters.slice(0, 1))
    .map((delimiter) => sampleWith(text, delimiter))
    .sort((a, b) => b.agreeing - a.agreeing);
}

/** The columns that have this header: exactly, or else in another letter case. */
export function columnsNamed(header: readonly string[], name: string): number[] {
  const where = (test: (cell: string) => boolean): number[] => header.flatMap((cell, i) => (test(cell) ? [i] : []));
  const exact = where((cell) => cell === name.trim());
  return exact.length > 0 ? exact : where((cell) => cell.toLowerCase() === name.trim().toLowerCase());
}

export function rejectColumn(place: Place, header: readonly string[], name: string): never {
  const count = columnsNamed(header, name).length > 1 ? "more than one column" : "no column";
  reject(place, `there is ${count} ${listed([name])}; the columns are ${listed(header.filter(Boolean), 20)}`);
}

/** Returns a check that a row has the header's cells. Empty cells at the end of either do not count. */
export function widthCheck(header: readonly string[]): (place: Place, cells: readonly string[]) => void {
  const named = header.findLastIndex(Boolean) + 1;
  return (place, cells) => {
    if (cells.length >= named && cells.findLastIndex(Boolean) < header.length) return;
    const hint = cells.length < named ? "it may be cut, or be a note" : "a cell that holds the separator needs quotes";
    reject(place, `the row has ${cells.length} of ${header.length} cells; ${hint}`);
  };
}
