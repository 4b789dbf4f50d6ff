// Finds a table's header under any titles and comments, or finds that it has none.
import type { Row } from "../text/rows.js";
import { columnOf, columnsNamed, filledIn, isCommentRow, mostly, type TableSample } from "../text/table.js";
import { appraise, type Candidate, namesRecords } from "./choice.js";
import { Fit, fitOfCell, holdsOnlyNumbers, Naming, namingOf, valuesIn } from "./evidence.js";
import { firstWord, isMissingMarker, isNumber, looksLikeMolecule, looksTagged } from "./looks.js";

export interface Start {
  /** The header, or else the first row of data. */
  row: Row;
  isHeader: boolean;
}

interface Profile extends Omit<Candidate, "header"> {
  holdsNumbers: boolean;
  /** As ids do: "P12345", "rxn_1". */
  endsInDigits: boolean;
}

export const namesAnything = (cell: string): boolean => namingOf(cell) > Naming.none || namesRecords(cell);

/** The rows by which to judge the columns: fewer of a very wide table, to bound the work. */
export const rowsToJudge = (rows: readonly Row[], width: number): Row[] => rows.slice(0, Math.max(16, 2 ** 16 / width));

/** What each column holds, as the rows show it that are least likely to be titles or the header. */
function profilesOf(rows: readonly Row[], width: number): Profile[] {
  const full = rows.filter(({ cells }) => cells.length >= width && filledIn(cells) >= Math.min(width, 2));
  const later = full.length > 1 ? rowsToJudge(full.slice(1), width) : rows.slice(-1);
  return Array.from({ length: width }, (_, index) => {
    const cells = columnOf(later, index);
    if (holdsOnlyNumbers(cells))
      return { cells, index, kind: "text", fit: Fit.none, holdsNumbers: true, endsInDigits: true };
    const values = valuesIn(cells);
    const { kind, fit } = appraise(
      { index, header: "", cells: cells.filter((cell) => namingOf(cell) <= Naming.hint) },
      undefined,
    );
    const endsInDigits = mostly(values, (cell) => /\d$/.test(cell));
    return { cells, index, kind, fit, holdsNumbers: mostly(values, isNumber), endsInDigits };
  });
}

/** Whether the cell could be one of the column's sequences, and how surely. */
function fitIn(cell: string, { kind, fit, cells }: Profile): number {
  if (fit === Fit.none || namingOf(cell) > Naming.hint) return Fit.none;
  if (kind === "molecule" || kind === "text") return fitOfCell(cell, kind);
  // One file may mix letter cases, but a short word in lower case over capitals is a header.
  const isOddOut = /[a-z]/.test(cell) && !cells.some((other) => /[a-z]/.test(other));
  if (isOddOut && cell.length < 20) return /^([acgtun]{3,}|[ac-ik-np-tv-y]{8,})$/i.test(cell) ? Fit.possible : Fit.none;
  return Math.max(fitOfCell(cell, "dna"), fitOfCell(cell, "protein"));
}

const stemOf = (cell: string): string => cell.slice(0, 80).replace(/\d+$/, "");

/** The evidence, from the strongest. */
function isData({ cells }: Row, profiles: readonly Profile[]): boolean {
  const any = (test: (cell: string, column: Profile) => boolean): boolean =>
    profiles.some((column) => test(cells[column.index] ?? "", column));
  // Neither an id such as "rxn_1" nor a class such as "peptide" makes a row of data a header.
  const isLikeTheRest = (cell: string, column: Profile): boolean =>
    (/\d$/.test(cell) || column.cells.length > 2) && mostly(column.cells, (other) => stemOf(other) === stemOf(cell));
  const isSure = (cell: string, column: Profile): boolean => fitIn(cell, column) === Fit.sure && !namesAnything(cell);

  if (cells.some(looksTagged)) return true;
  // A word in capitals, such as "TRANSLATION", can pass for a protein.
  if (any((cell, column) => isSure(cell, column) && !(column.kind === "protein" && cell.length < 20))) return true;
  if (any((cell, column) => namesRecords(cell) && !isLikeTheRest(cell, column))) return false;
  if (any((cell, { holdsNumbers }) => holdsNumbers && /[a-z]/i.test(cell) && !isNumber(cell) && !isMissingMarker(cell)))
    return false;
  if (any(isSure)) return true;
  const isNamed = (cell: string, column: Profile): boolean => namesAnything(cell) && !isLikeTheRest(cell, column);
  if (any((cell, column) => column.fit > Fit.none && isNamed(cell, column))) return false;
  const holdsMolecules = ({ kind, fit }: Profile): boolean => kind === "molecule" && fit === Fit.sure;
  if (any((cell, column) => holdsMolecules(column) && fitIn(cell, column) > Fit.none)) return true;
  if (any(isNamed)) return false;
  return any((cell, column) => {
    if (column.fit > Fit.none) return fitIn(cell, column) > Fit.none || isMissingMarker(cell);
    // pandas numbers columns that have no name, after an empty cell.
    if (column.holdsNumbers) return isNumber(cell) && cells[0] !== "";
    return column.endsInDigits && /\d$/.test(cell);
  });
}

/** A line alone is a header if it is a word, and the lines under it are sequences or it names them. */
function headsOneColumn([cell = ""]: readonly string[], [column]: readonly Profile[]): boolean {
  // Two capitals, as in "AA", are more likely a sequence.
  if (/^[A-Z]{2}$/.test(cell)) return false;
  if (namingOf(cell) > Naming.none) return !looksLikeMolecule(firstWord(cell));
  if (column?.fit !== Fit.sure || column.kind === "text" || namingOf(cell) === Naming.about) return false;
  // A word in capitals may be a protein with odd letters. pandas heads a column without a name "0".
  const mayBeSequence = /^[A-Z]+$/.test(cell) && (column.kind !== "molecule" || fitOfCell(cell, "protein") > Fit.none);
  return /^([A-Za-z]\w*|0)$/.test(cell) && !mayBeSequence;
}

/** The rows that may head the table, in order. A header may begin with "#", but then it is the last line that does. */
function possibleHeaders({ rows, width }: TableSample): Row[] {
  return rows.filter((row, i) => {
    const next = rows[i + 1];
    if (isCommentRow(row) && (row.cells.length !== width || width === 1 || (next && isCommentRow(next)))) return false;
    const isTitle =
      filledIn(row.cells) === 1 &&
      row.cells[0] !== "" &&
      width > 1 &&
      (row.cells.length === 1 || /\s|^sep=$/.test(row.cells[0] ?? ""));
    return !isTitle;
  });
}

/**
 * `isHeader` is what the caller knows, and `names` are headers that the caller asked for. Undefined if there is no row.
 */
export function findStart(
  table: TableSample,
  isHeader: boolean | undefined,
  names: readonly string[],
): Start | undefined {
  const { width } = table;
  const rows = table.rows.filter((row) => !isCommentRow(row));
  const possible = possibleHeaders(table);
  const first = possible.find((row) => !isCommentRow(row)) ?? rows[0];
  if (isHeader === false) return rows[0] && { row: rows[0], isHeader };
  const asked = possible.find(({ cells }) =>
    names.some((name) => !isNumber(name) && columnsNamed(cells, name).length > 0),
  );
  if (asked) return { row: asked, isHeader: true };

  const profiles = profilesOf(rows, width);
  const firstData = possible.find((row) => !isCommentRow(row) && isData(row, profiles));
  const above = possible.filter(
    (row) => row.line < (firstData?.line ?? Infinity) && (width > 1 || headsOneColumn(row.cells, profiles)),
  );
  // A title may hold the word "sequence" too, but has fewer cells, or is longer than the word.
  const score = (row: Row): number => {
    const namings = profiles.map(({ index, fit }) => (fit > Fit.none ? namingOf(row.cells[index] ?? "") : 0));
    const isNamed = row.cells.some(namesAnything);
    if (isCommentRow(row) && !isNamed) return -Infinity;
    const gaps = Math.max(0, width - 1 - filledIn(row.cells)) + Math.max(0, filledIn(row.cells) - width);
    const isComplete = filledIn(row.cells) === width;
    return (
      4 * namings.reduce((a, b) => Math.max(a, b), 0) + Number(isNamed) * (isComplete ? 2 : 1) - 4 * Math.min(gaps, 2)
    );
  };
  const [header] = above
    .map((row) => ({ row, score: score(row) }))
    .filter(({ score }) => score > -Infinity)
    .sort((a, b) => b.score - a.score);
  if (header) return { row: header.row, isHeader: true };
  return first && { row: first, isHeader: isHeader ?? false };
}
