// Finds a table's header, and in it the sequences and their names.
import { listed, reject } from "../faults.js";
import { rejectQuote, type Row } from "../text/rows.js";
import { columnOf, columnsNamed, filledIn, isComment, mostly, rejectColumn, type TableSample } from "../text/table.js";
import { firstWord, isNumber, looksLikeSequence, looksLikeWholeSmiles, looksTagged, namesSequences } from "./looks.js";

export interface Header {
  table: TableSample;
  row: Row;
  /** The sampled rows under it. */
  body: Row[];
  /** The columns that may hold the sequences. */
  candidates: number[];
}

/** As in "sequence_id" or "rxn_Class". */
const ABOUT_SEQUENCES = /(id|name|length|len|class|type|count|number|index|version)$/i;

const ID_HEADERS = [
  /^#?\s*(id|identifier)$/i,
  /[ _.-]id$|^(c|s|seq|mol|patent|compound|chembl|zinc|sequence|reaction|rxn)id$/i,
  /^(accession|entry)$/i,
  /^#?\s*(name|title)$/i,
  /[ _.-]name$/i,
  /^(idx|index|#|)$/i,
];

const holdsSequences = (cells: readonly string[]): boolean =>
  mostly(cells.filter(Boolean), looksLikeSequence) && !namesSequences(cells.find(Boolean) ?? "");

function candidatesIn({ cells }: Row, body: readonly Row[], column: string | undefined): number[] {
  if (column !== undefined) return columnsNamed(cells, column);
  return cells.flatMap((cell, i) => {
    if (!namesSequences(cell) || ABOUT_SEQUENCES.test(cell)) return [];
    const below = columnOf(body, i);
    // Among prompts, "Predict the reaction" is one more.
    const isProse = /\s/.test(cell) && below.some(looksTagged);
    return isProse || mostly(below, isNumber) ? [] : [i];
  });
}

/** Neither an id such as "rxn_1" nor a note such as "partial sequence" makes a row of data a header. */
const isData = ({ cells }: Row, body: readonly Row[]): boolean =>
  cells.some((cell, i) => {
    // A line of a .smi file, with its name.
    if (i === 0 && /\s/.test(cell) && looksLikeWholeSmiles(firstWord(cell)) && namesSequences(cell)) return true;
    if (namesSequences(cell)) return /\d$/.test(cell) && mostly(columnOf(body, i), namesSequences);
    const isLong = cell.length >= 20 && looksLikeSequence(cell);
    const isShort = /^[ACGTUN]{4,}$/.test(cell) || (cell.length > 2 && looksLikeWholeSmiles(cell));
    return isLong || looksTagged(cell) || (isShort && (body.length === 0 || holdsSequences(columnOf(body, i))));
  });

const isFull = ({ cells }: Row, width: number): boolean =>
  width > 1 ? cells.length >= width && filledIn(cells) >= width - 1 : !/\s/.test(cells.join());

function* possibleHeaders(
  table: TableSample,
  column: string | undefined,
): Generator<[Header, isFirstFullRow: boolean]> {
  const { rows, width } = table;
  const firstFull = rows.findIndex((row) => !isComment(row) && isFull(row, width));
  for (const [i, row] of rows.entries()) {
    // A header may begin with "#", but then it is the last line that does.
    const next = rows[i + 1];
    if (isComment(row) && (row.cells.length !== width || width === 1 || (next && isComment(next)))) continue;
    const body = rows.slice(i + 1).filter((below) => !isComment(below));
    if (column === undefined && isData(row, body)) return;
    if (column === undefined && i > firstFull && row.cells.some(isNumber)) continue;
    const isTitle = filledIn(row.cells) === 1 && /\s/.test(row.cells[0] ?? "") && filledIn(body[0]?.cells ?? []) > 1;
    const candidates = isTitle ? [] : candidatesIn(row, body, column);
    if (candidates.length > 0) yield [{ table, row, body, candidates }, i === firstFull];
  }
}

/** A title may hold the word "sequence" too, so a header with sequences under it comes before one without. */
export function findHeader(tables: readonly TableSample[], column: string | undefined): Header | undefined {
  let unproven: Header | undefined;
  for (const table of tables) {
    for (const [header, isFirstFullRow] of possibleHeaders(table, column)) {
      if (header.candidates.some((i) => holdsSequences(columnOf(header.body, i)))) return header;
      if (column !== undefined || isFirstFullRow) unproven ??= header;
    }
  }
  return unproven;
}

export function rejectHeaderless(file: string, { rows, stop }: TableSample, column: string | undefined): never {
  if (stop) rejectQuote(file, stop);
  const filled = (row: Row): number => (isComment(row) ? 0 : filledIn(row.cells));
  const { line, cells } = rows.reduce((best, row) => (filled(row) > filled(best) ? row : best));
  if (column !== undefined) rejectColumn({ file, line }, cells, column);
  reject(
    { file, line },
    `no header names a column of SMILES, sequences or reactions; pass column with one of ${listed(cells.filter(Boolean), 20)}, or add a header`,
  );
}

export function sequenceColumn(file: string, { row, body, candidates }: Header, column: string | undefined): number {
  const place = { file, line: row.line };
  if (column !== undefined && candidates.length > 1) rejectColumn(place, row.cells, column);
  let left = candidates;
  for (const isBetter of [
    (i: number) => holdsSequences(columnOf(body, i)),
    (i: number) => /^(smiles|sequence|rxn|reaction)$/i.test(row.cells[i] ?? ""),
  ]) {
    if (left.some(isBetter)) left = left.filter(isBetter);
  }
  const [only, other] = left;
  if (only !== undefined && other === undefined) return only;
  const names = listed(left.map((i) => row.cells[i] ?? ""));
  reject(place, `the columns ${names} could each hold the sequences; pass column to choose one`);
}

/** -1 if there is none. */
export function idColumn({ row, body }: Header, sequences: number): number {
  for (const pattern of ID_HEADERS) {
    const found = row.cells.findIndex(
      (cell, i) => i !== sequences && pattern.test(cell) && (cell !== "" || columnOf(body, i).some(Boolean)),
    );
    if (found >= 0) return found;
  }
  return -1;
}
