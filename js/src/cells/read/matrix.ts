// What all formats come to: a matrix that gives its cells in order, and columns of facts about them.
import { ScitokError } from "../../base/errors.js";
import type { NumberArray } from "../../base/types.js";
import { counted, grouped } from "../../base/wording.js";
import { MAX_CELLS, MAX_GENES } from "../limits.js";
import type { GeneTable } from "../types.js";

export type Counts = Exclude<NumberArray, readonly number[]>;

/** Cells that follow one another. Cell `i` has the entries from `starts[i]` up to `starts[i + 1]`. */
export interface SparseRows {
  starts: ArrayLike<number>;
  columns: Int32Array;
  counts: Counts;
}

export interface Matrix {
  isSeekable: boolean;
  /** Gives each cell from `first` up to `end`, in bounded memory. */
  read(first: number, end: number): AsyncIterable<SparseRows> | Iterable<SparseRows>;
}

export type Value = string | number | null;

/** Gives the values of the cells from `first` up to `end`. */
export type Column = (first: number, end: number) => Value[];

export interface Layout {
  count: number;
  genes: GeneTable;
  matrix: Matrix;
  ids: Column;
  /** The columns of `obs`, which are opened only when asked for. */
  facts: ReadonlyMap<string, () => Column>;
  close?(): void;
}

/** How many entries are read at once, unless one cell has more. */
export const SLICE_ENTRIES = 2 ** 19;

/** The caller puts the file's name before it. */
export function broken(problem: string, advice?: string): never {
  throw new ScitokError("invalid-input", problem, { advice });
}

export function checkShape([cells, genes]: readonly [number, number], barcodes: number, names: number): void {
  if (cells > MAX_CELLS || genes > MAX_GENES)
    throw new ScitokError("limit", `the limit is ${grouped(MAX_CELLS)} cells and ${grouped(MAX_GENES)} genes`);
  if (cells !== barcodes)
    broken(`the matrix has ${counted(cells, "cell")}, and there are ${counted(barcodes, "barcode")}`);
  if (genes !== names) broken(`the matrix has ${counted(genes, "gene")}, and their table has ${grouped(names)}`);
}

/** Leaves out the zeros of rows that each have `width` values. */
export function sparseRows(values: Counts, rows: number, width: number): SparseRows {
  let size = 0;
  for (let i = 0; i < values.length; i++) if (values[i] !== 0) size++;
  const [starts, columns, counts] = [new Uint32Array(rows + 1), new Int32Array(size), new Float64Array(size)];
  for (let row = 0, entry = 0; row < rows; starts[++row] = entry) {
    for (let column = 0, at = row * width; column < width; column++, at++) {
      if (values[at] === 0) continue;
      columns[entry] = column;
      counts[entry++] = values[at] as number;
    }
  }
  return { starts, columns, counts };
}
