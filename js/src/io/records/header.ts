// Finds a table's header under any titles and comments, or finds that it has none.
import type { Row } from "../text/rows.js";
import { columnOf, columnsNamed, filledIn, isCommentRow, mostly, type TableSample } from "../text/table.js";
import { appraise, best, type Candidate, namesRecords } from "./choice.js";
import { Fit, fitOfCell, Naming, namingOf, valuesIn } from "./evidence.js";
import { firstWord, isMissingMarker, isNumber, looksLikeMolecule, looksTagged } from "./looks.js";

export const namesAnything = (cell: string): boolean => namingOf(cell) > Naming.none || namesRecords(cell);

/** The rows by which to judge the columns: fewer of a very wide table, to bound the work. */
export const rowsToJudge = (rows: readonly Row[], width: number): Row[] => rows.slice(0, Math.max(16, 2 ** 16 / width));

/** What each column holds, as the rows show it that are least likely to be titles or the header. */
function columnsOf(rows: readonly Row[], width: number): Candidate[] {
  const full = rows.filter(({ cells }) => cells.length >= width && filledIn(cells) >= Math.min(width, 2));
  const later = full.length > 1 ? rowsToJudge(full.slice(1), width) : rows.slice(-1);
  const columns = Array.from({ length: width }, (_, index) => {
    const cells = valuesIn(columnOf(later, index)).filter((cell) => namingOf(cell) <= Naming.hint);
    return appraise({ index, header: "", cells }, undefined);
  });
  // Beside sure sequences, cells that may be short ones are words.
  const hasSure = columns.some(({ fit }) => fit === Fit.sure);
  return columns.map((column) => (hasSure && column.fit < Fit.sure ? { ...column, fit: Fit.none } : column));
}

/** Whether the cell could be one of the column's sequences, and how surely. */
function fitIn(cell: string, { kind, fit, cells }: Candidate): number {
  if (fit === Fit.none || namingOf(cell) > Naming.hint) return Fit.none;
  if (kind === "molecule" || kind === "text") return fitOfCell(cell, kind);
  const [asBases, asResidues] = [fitOfCell(cell, "dna"), fitOfCell(cell, "protein")];
  if (asBases === Fit.sure || cell.length >= 20) return Math.max(asBases, asResidues);
  // A word, such as "VH" or "primary", may be spelt as a sequence, but differs from the others in length or case.
  const isOddOut =
    cells.every(({ length }) => length > 2 * cell.length) ||
    (/[a-z]/.test(cell) && !cells.some((other) => /[a-z]/.test(other)));
  const isSpelt = isOddOut ? /^([acgtun]{3,}|[ac-ik-np-tv-y]{8,})$/i.test(cell) : asBases + asResidues > Fit.none;
  return isSpelt ? Fit.possible : Fit.none;
}

const stemOf = (cell: string): string => cell.slice(0, 80).replace(/\d+$/, "");

/** A word over numbers, or a known header. Neither an id such as "rxn_1" nor a class such as "peptide" is one. */
function headsColumn(cell: string, { cells, fit }: Candidate): boolean {
  if (mostly(cells, isNumber)) return /[a-z]/i.test(cell) && !isNumber(cell) && !isMissingMarker(cell);
  const isLikeTheRest =
    (/\d$/.test(cell) || cells.length > 2) && mostly(cells, (other) => stemOf(other) === stemOf(cell));
  return !isLikeTheRest && (fit > Fit.none ? namesAnything(cell) : namesRecords(cell));
}

function belongsIn(cell: string, column: Candidate): boolean {
  if (column.fit > Fit.none) return fitIn(cell, column) > Fit.none || isMissingMarker(cell);
  // pandas heads a column without a name "0".
  return /\d$/.test(cell) && cell !== "0" && mostly(column.cells, (other) => /\d$/.test(other));
}

/** The evidence, from the strongest. */
function isData({ cells }: Row, columns: readonly Candidate[]): boolean {
  const any = (test: (cell: string, column: Candidate) => boolean): boolean =>
    columns.some((column) => test(cells[column.index] ?? "", column));
  if (cells.some(looksTagged) || any((cell, column) => fitIn(cell, column) === Fit.sure)) return true;
  return !any(headsColumn) && any(belongsIn);
}

/** A line alone is a header if it is a word, and the lines under it are sequences or it names them. */
function headsOneColumn([cell = ""]: readonly string[], [column]: readonly Candidate[]): boolean {
  // Two capitals, as in "AA", are more likely a sequence, unless they name an antibody's chain.
  if (/^[A-Z]{2}$/.test(cell))
    return /^V[HL]$/.test(cell) && column?.fit === Fit.sure && fitIn(cell, column) === Fit.none;
  if (namingOf(cell) > Naming.none) return !looksLikeMolecule(firstWord(cell));
  if (column?.fit !== Fit.sure || column.kind === "text" || namingOf(cell) === Naming.about) return false;
  // A word in capitals may be a protein with odd letters.
  const mayBeSequence =
    /^[A-Z]{2,}$/.test(cell) && (column.kind !== "molecule" || fitOfCell(cell, "protein") > Fit.none);
  return /^([A-Za-z]\w*|0)$/.test(cell) && !mayBeSequence;
}

/** The rows that may head the table, in order. A header may begin with "#", but then it is the last line that does. */
function possibleHeaders({ rows, width }: TableSample): Row[] {
  return rows.filter((row, i) => {
    const [{ cells }, next] = [row, rows[i + 1]];
    if (isCommentRow(row) && (cells.length !== width || width === 1 || (next && isCommentRow(next)))) return false;
    const [first = ""] = cells;
    return width === 1 || filledIn(cells) > 1 || first === "" || (cells.length > 1 && !/\s|^sep=$/.test(first));
  });
}

/**
 * The header, or else the first row of data. `isHeader` is what the caller knows, and `names` are headers that the
 * caller asked for. Undefined if there is no row.
 */
export function findStart(
  table: TableSample,
  isHeader: boolean | undefined,
  names: readonly string[],
): { row: Row; isHeader: boolean } | undefined {
  const { width } = table;
  const rows = table.rows.filter((row) => !isCommentRow(row));
  if (isHeader === false) return rows[0] && { row: rows[0], isHeader };
  const possible = possibleHeaders(table);
  const asked = possible.find(({ cells }) =>
    names.some((name) => !isNumber(name) && columnsNamed(cells, name).length > 0),
  );
  if (asked) return { row: asked, isHeader: true };

  const columns = columnsOf(rows, width);
  const firstData = possible.find((row) => !isCommentRow(row) && isData(row, columns));
  const above = possible
    .filter((row) => row.line < (firstData?.line ?? Infinity) && (!isCommentRow(row) || row.cells.some(namesAnything)))
    .filter(({ cells }) => width > 1 || headsOneColumn(cells, columns));
  // A title or a row of group names may hold the word "sequence" too, but has gaps or more words.
  const [header] = best(
    above,
    ({ cells }) => Number(filledIn(cells) >= width - 1 && filledIn(cells) <= width),
    ({ cells }) =>
      Number(columns.some(({ index, fit }) => fit > Fit.none && namingOf(cells[index] ?? "") > Naming.none)),
    ({ cells }) => cells.filter((cell) => namesAnything(cell) && !/\s/.test(cell)).length,
  );
  const row = header ?? possible.find((row) => !isCommentRow(row)) ?? rows[0];
  return row && { row, isHeader: header !== undefined || isHeader === true };
}
