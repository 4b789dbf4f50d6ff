// From lines to the rows of a table. papaparse knows the quoting; this adds line numbers and limits.
import Papa from "papaparse";
import { MAX_INPUT_LENGTH } from "../../base/limits.js";
import { grouped } from "../../base/wording.js";
import { reject } from "../faults.js";
import { upToFault } from "../groups.js";
import { MAX_COLUMNS } from "../limits.js";
import type { Lines, Text } from "./lines.js";

export interface Row {
  line: number;
  /** Trimmed. */
  cells: string[];
  /** Its lines as they stand. */
  text?: string | undefined;
}

export const isEmpty = ({ cells }: Row): boolean => !cells[0] && cells.every((cell) => cell === "");

/** For a line that is split without papaparse. A spreadsheet may have quoted its cells all the same. */
export function unquoted(cell: string): string {
  const text = cell.trim();
  return text.length > 1 && text.startsWith('"') && text.endsWith('"') ? text.slice(1, -1).replaceAll('""', '"') : text;
}

/** As a delimiter, it stands for any run of white space. */
export const SPACE = " ";

/** The cells of a line that white space parts. R puts each in quotes. */
export const wordsIn = (text: string): string[] => (text.match(/"[^"\t]*"(?!\S)|\S+/g) ?? [""]).map(unquoted);

export interface Dialect {
  delimiter: string;
  /** Whether a space follows each delimiter, and so may stand before an opening quote. */
  isSpaced: boolean;
}

export interface Parsed {
  rows: Row[];
  stop: Stop | undefined;
}

/** The row at which parsing stopped: a quote there is still open, or is misplaced. */
export interface Stop {
  line: number;
  isOpen: boolean;
}

export function rejectQuote(file: string, { line, isOpen }: Stop): never {
  if (isOpen) reject({ file, line }, "a quote is never closed");
  reject({ file, line }, "text follows the closing quote of a cell", { advice: 'inside quotes, write " as ""' });
}

function checkWidth(file: string, line: number, text: string, delimiter: string): void {
  if (text.length >= MAX_COLUMNS && text.split(delimiter, MAX_COLUMNS + 1).length > MAX_COLUMNS)
    reject({ file, line }, `the row is over the limit of ${grouped(MAX_COLUMNS)} columns`, { code: "limit" });
}

function trimmed(cells: string[]): string[] {
  for (let i = 0; i < cells.length; i++) cells[i] = (cells[i] as string).trim();
  return cells;
}

function lineBreaksIn(cells: readonly string[]): number {
  let count = 0;
  for (const cell of cells) for (let at = -1; (at = cell.indexOf("\n", at + 1)) >= 0;) count++;
  return count;
}

/** A whole quoted cell, one that is still open, or else (the group) a cell that only begins with a quoted word. */
const QUOTED_START =
  /(?<![^\t\n])(?:"[^"]*(?:""[^"]*)*(?:" *(?![^\t\n])|$)|("[^"\t\n]*(?:""[^"\t\n]*)*"(?!")[^\t\n]+))/g;

/** Most programs that separate by tabs quote nothing, so there `"Odd" protein` is a cell as it stands. */
const withLiteralQuotes = (text: string): string =>
  text.replace(QUOTED_START, (cell, literal?: string) => (literal ? `"${cell.replaceAll('"', '""')}"` : cell));

export function parseRows(file: string, { first, texts }: Lines, { delimiter, isSpaced }: Dialect): Parsed {
  texts.forEach((text, i) => checkWidth(file, first + i, text, delimiter));
  if (delimiter === SPACE || !texts.some((text) => text.includes('"'))) {
    const cellsIn = (text: string): string[] => (delimiter === SPACE ? wordsIn(text) : trimmed(text.split(delimiter)));
    return { rows: texts.map((text, i) => ({ line: first + i, cells: cellsIn(text), text })), stop: undefined };
  }
  // papaparse allows spaces after a closing quote only before a line end or a delimiter.
  let text = `${texts.join("\n")}\n`;
  if (isSpaced) text = text.replaceAll(`${delimiter} "`, `${delimiter}"`);
  if (delimiter === "\t" && text.includes('"')) text = withLiteralQuotes(text);
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: "\n" });
  const [error] = errors;
  const rows: Row[] = [];
  let line = first;
  for (const cells of data.slice(0, error?.row ?? -1)) {
    const breaks = data.length > texts.length ? 0 : lineBreaksIn(cells);
    const text = breaks > 0 ? texts.slice(line - first, line - first + breaks + 1).join("\n") : texts[line - first];
    rows.push({ line, cells: trimmed(cells), text });
    line += 1 + breaks;
  }
  return { rows, stop: error && { line, isOpen: error.code === "MissingQuotes" } };
}

/** The rows from line `start` on, in groups. Empty ones are among them. */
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
        reject({ file, line: first }, `a quote is not closed within ${grouped(MAX_INPUT_LENGTH)} characters`, {
          code: "limit",
        });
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
