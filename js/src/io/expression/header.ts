// Finds the header of an expression table, under any titles and comments.
import { reject } from "../faults.js";
import type { Row } from "../text/rows.js";
import { columnOf, filledIn, isCommentRow, type TableSample } from "../text/table.js";
import { isMissing, looksNumeric } from "../text/numbers.js";

export interface Header {
  cells: string[];
  /** The line after which the data begins. */
  line: number;
  /** From a GCT file: its number of genes, and of columns before the samples. */
  stated?: { genes: number; annotations: number };
}

/** The lines of a GEO series matrix or SOFT file that describe the study. */
export const GEO_LINE = /^"?[!^][A-Za-z]/;

/** The first line of a GCT file. */
export const GCT_VERSION = /^#1\.[23][\s,;]*$/;

export const holdsValues = (cells: readonly string[]): boolean => cells.some(looksNumeric) || cells.every(isMissing);

/** The first row that names every column, except perhaps the column of names. */
function plainHeader(file: string, { rows, width }: TableSample): Row {
  const data = rows.filter((row) => !isCommentRow(row) && row.cells.length === width);
  const used = Array.from({ length: width }, (_, i) => i).filter((i) => data.some(({ cells }) => cells[i]));
  for (const [i, row] of rows.entries()) {
    const { line, cells } = row;
    const next = rows[i + 1];
    const isOverNumbers = next?.cells.some(looksNumeric) ?? false;
    if (isCommentRow(row) && (!next || isCommentRow(next) || !isOverNumbers || cells.length !== width)) continue;
    // A row of groups, each over several samples.
    if (
      next &&
      !isOverNumbers &&
      filledIn(next.cells) === width &&
      new Set(cells.filter(Boolean)).size < filledIn(cells)
    )
      continue;
    const unnamed = used.filter((column) => !cells[column]);
    if (unnamed.length === 0 || (unnamed.length === 1 && unnamed[0] === used[0])) return row;
    if (!isOverNumbers || isCommentRow(row)) continue;
    // R leaves out the cell over its row names.
    if (cells.length === width - 1 && filledIn(cells) === cells.length) return { line, cells: ["", ...cells] };
    if (unnamed.length === 1 && !holdsValues(columnOf(rows.slice(i + 1), unnamed[0] ?? 0))) return row;
    if (filledIn(cells) > 1) reject({ file, line }, `column ${(unnamed.at(-1) ?? 0) + 1} has values but no header`);
  }
  reject({ file }, "there is no table of expression values here");
}

// Version 1.3 also states how many columns describe a gene, and how many rows a sample.
function gctHeader(file: string, [version, sizes, names, ...rest]: readonly Row[]): Header {
  const [genes = NaN, samples = NaN, geneFields = 1, sampleFields = 0] = (sizes?.cells ?? [])
    .filter(Boolean)
    .map(Number);
  const annotations = 1 + geneFields;
  const last = sampleFields > 0 ? rest[sampleFields - 1] : names;
  if (!names || !last || !Number.isInteger(genes) || names.cells.findLastIndex(Boolean) + 1 !== annotations + samples) {
    reject(
      { file, line: (version?.line ?? 1) + 1 },
      "a GCT file must state its numbers of genes and samples here, and then have a header with that many samples",
    );
  }
  return { cells: names.cells, line: last.line, stated: { genes, annotations } };
}

export const findHeader = (file: string, table: TableSample): Header =>
  GCT_VERSION.test(table.rows[0]?.cells[0] ?? "") ? gctHeader(file, table.rows) : plainHeader(file, table);
