// The three ways in which an HDF5 file holds a matrix of cells by genes.
import { ScitokError } from "../../base/errors.js";
import { counted, grouped } from "../../base/wording.js";
import { MAX_GENES } from "../limits.js";
import { type Dataset, datasetIn, type Group, lengthOf, numbersOf } from "./hdf5.js";
import { broken, type Matrix, SLICE_ENTRIES, type SparseRows, sparseRows } from "./matrix.js";
import { type Entries, regrouped } from "./regroup.js";

/** How many of a compressed matrix's pointers are read at once. */
const SLICE_LINES = 2 ** 12;

/** Reads the lines of a compressed matrix: the rows of CSR, or the columns of CSC. Each has `width` places. */
function lineReader(
  group: Group,
  lineCount: number,
  width: number,
): (first: number, end: number) => Generator<SparseRows> {
  const [data, indices, pointers] = [datasetIn(group, "data"), datasetIn(group, "indices"), datasetIn(group, "indptr")];
  const size = lengthOf(data);
  if (lengthOf(pointers) !== lineCount + 1)
    broken(
      `${pointers.path} has ${counted(lengthOf(pointers), "value")}, and its shape needs ${grouped(lineCount + 1)}`,
    );
  const [opening] = numbersOf(pointers, 0, 1);
  const [closing] = numbersOf(pointers, lineCount, lineCount + 1);
  if (lengthOf(indices) !== size || opening !== 0 || closing !== size)
    broken(`data, indices and indptr of ${group.path} disagree on the number of entries`);

  function indicesFrom(start: number, end: number): Int32Array {
    const found = numbersOf(indices, start, end);
    for (let i = 0; i < found.length; i++) {
      const index = found[i] as number;
      if (index >>> 0 !== index || index >= width)
        broken(`${indices.path} has ${index} at entry ${grouped(start + i + 1)}, outside its ${grouped(width)} places`);
    }
    return found instanceof Int32Array ? found : new Int32Array(found);
  }

  return function* (first, end) {
    for (; first < end; first += SLICE_LINES) {
      const starts = Array.from(numbersOf(pointers, first, Math.min(end, first + SLICE_LINES) + 1));
      const at = (line: number): number => starts[line] as number;
      const fault = starts.findIndex(
        (start, i) => !Number.isInteger(start) || start < (starts[i - 1] ?? 0) || start > size,
      );
      if (fault >= 0) broken(`${pointers.path} falls or leaves the matrix at its value ${grouped(first + fault + 1)}`);
      for (let from = 0, to = 1; from < starts.length - 1; from = to++) {
        while (to < starts.length - 1 && at(to + 1) - at(from) <= SLICE_ENTRIES) to++;
        if (at(to) - at(from) > Math.max(MAX_GENES, width))
          throw new ScitokError("limit", `a line of ${group.path} has over ${grouped(MAX_GENES)} entries`);
        yield {
          starts: starts.slice(from, to + 1).map((start) => start - at(from)),
          columns: indicesFrom(at(from), at(to)),
          counts: numbersOf(data, at(from), at(to)),
        };
      }
    }
  };
}

export const storedByCell = (group: Group, cells: number, genes: number): Matrix => ({
  isSeekable: true,
  read: lineReader(group, cells, genes),
});

export function storedByGene(group: Group, cellCount: number, genes: number): Matrix {
  const read = lineReader(group, genes, cellCount);
  return regrouped(function* (): Generator<Entries> {
    let gene = 0;
    for (const { starts, columns: cells, counts } of read(0, genes)) {
      const columns = new Int32Array(cells.length);
      for (let line = 1; line < starts.length; line++) columns.fill(gene++, starts[line - 1], starts[line]);
      yield { cells, columns, counts };
    }
  }, cellCount);
}

export function storedDensely(dataset: Dataset, genes: number): Matrix {
  // A chunk is unpacked whole for each slice that touches it, so a slice takes a chunk's rows if they are not too many.
  const chunkRows = Math.min(dataset.metadata.chunks?.[0] ?? 1, (32 * SLICE_ENTRIES) / genes);
  const step = Math.ceil(Math.max(chunkRows, (4 * SLICE_ENTRIES) / (genes + 1)));
  return {
    isSeekable: true,
    *read(first, end) {
      for (; first < end; first += step) {
        const rows = Math.min(step, end - first);
        yield sparseRows(numbersOf(dataset, first, first + rows), rows, genes);
      }
    },
  };
}
