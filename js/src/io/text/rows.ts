// From lines to the rows of a table. papaparse knows the quoting; this adds line numbers and limits.
import Papa from "papaparse";
import { MAX_INPUT_LENGTH } from "../../limits.js";
import { grouped } from "../../wording.js";
import { reject, upToFault } from "../faults.js";
import { MAX_COLUMNS } from "../limits.js";
import type { Lines, Text } from "./lines.js";

export interface Row {
  line: number;
  /** Trimmed. */
  cells: string[];
}

export interface Dialect {
  delimiter: string;
  /** Whether a space follows each delimiter, and so may stand before an opening quote. */
  isSpaced: boolean;
}

export interface Parsed {
  /** Without those that are empty. */
  rows: Row[];
  stop: Stop | undefined;
}

/** The row at which parsing stopped: a quote there is still open, or is misplaced. */
export interface Stop {
  line: number;
  isOpen: boolean;
}

export function rejectQuote(file: string, { line, isOpen }: Stop): never {
  const misplaced = 'text follows the closing quote of a cell; inside quotes, write " as ""';
  reject({ file, line }, isOpen ? "a quote is never closed" : misplaced);
}

function checkWidth(file: string, line: number, text: string, delimiter: string): void {
  if (text.length >= MAX_COLUMNS && text.split(delimiter, MAX_COLUMNS + 1).length > MAX_COLUMNS)
    reject({ file, line }, `the row is over the limit of ${grouped(MAX_COLUMNS)} columns`, "limit");
}

function lineBreaksIn(cells: readonly string[]): number {
  let count = 0;
  for (const cell of cells) for (let at = -1; (at = cell.indexOf("\n", at + 1)) >= 0;) count++;
  return count;
}

export function parseRows(file: string, { first, texts }: Lines, { delimiter, isSpaced }: Dialect): Parsed {
  texts.forEach((text, i) => checkWidth(file, first + i, text, delimiter));
  const joined = texts.join("\n");
  const text = isSpaced ? joined.replaceAll(`${delimiter} "`, `${delimiter}"`) : joined;
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: "\n" });
  const [error] = errors;
  const rows: Row[] = [];
  let line = first;
  for (const cells of data.slice(0, error?.row)) {
    const trimmed = cells.map((cell) => cell.trim());
    if (trimmed.some(Boolean)) rows.push({ line, cells: trimmed });
    line += data.length === texts.length ? 1 : 1 + lineBreaksIn(cells);
  }
  return { rows, stop: error && { line, isOpen: error.code === "MissingQuotes" } };
}

/** The rows from line `start` on, in groups. */
export async function* readRows({ file, lines }: Text, dialect: Dialect, start: number): AsyncGenerator<Row[]> {
  let waiting: Lines = { first: start, texts: [] };
  let size = 0;
  // A row with an open quote is tried again only when it has doubled, which keeps the work linear.
  let sizeToRetry = 0;

  const takeRows = (isLast: boolean): Iterable<Row[]> =>
    upToFault((taken) => {
      const { rows, stop } = parseRows(file, waiting, dialect);
      for (const row of rows) taken.push(row);
      const first = stop?.line ?? waiting.first + waiting.texts.length;
      waiting = { first, texts: waiting.texts.slice(first - waiting.first) };
      size = waiting.texts.reduce((sum, text) => sum + text.length + 1, 0);
      sizeToRetry = Math.min(2 * size, MAX_INPUT_LENGTH);
      if (stop && (isLast || !stop.isOpen)) rejectQuote(file, stop);
      if (size >= MAX_INPUT_LENGTH)
        reject({ file, line: first }, `a quote is not closed within ${grouped(MAX_INPUT_LENGTH)} characters`, "limit");
    });

  for await (const { first, texts } of lines) {
    for (const text of texts.slice(Math.max(0, start - first))) {
      waiting.texts.push(text);
      size += text.length + 1;
    }
    if (size > sizeToRetry) yield* takeRows(false);
  }
  yield* takeRows(true);
}
