// Gives a matrix cell by cell, whatever order its entries are stored in.
import { allocating } from "../../base/errors.js";
import { broken, type Counts, type Matrix, SLICE_ENTRIES } from "./matrix.js";

/** Entries, each with its cell and its column, both within the matrix. */
export interface Entries {
  cells: Int32Array;
  columns: Int32Array;
  counts: Counts;
}

type Scan = () => AsyncIterableIterator<Entries> | IterableIterator<Entries>;

/** How many entries one pass over the file gathers. Tests make it tiny. */
export const band = { entries: 2 ** 25 };

interface Census {
  /** How many entries each cell has. */
  sizes: Uint32Array;
  isByCell: boolean;
  fitsFloat32: boolean;
}

async function censusOf(scan: Scan, cellCount: number): Promise<Census> {
  const sizes = allocating(() => new Uint32Array(cellCount));
  let [isByCell, fitsFloat32, previous] = [true, true, 0];
  const tally = ({ cells, counts }: Entries): void => {
    for (let i = 0; i < cells.length; i++) {
      const cell = cells[i] as number;
      (sizes[cell] as number)++;
      if (cell < previous) isByCell = false;
      if (Math.fround(counts[i] as number) !== counts[i]) fitsFloat32 = false;
      previous = cell;
    }
  };
  for await (const entries of scan()) tally(entries);
  return { sizes, isByCell, fitsFloat32 };
}

/** Moves the entries of the cells from `first` on to their places, which `next` gives for each. Returns how many. */
function scatter(from: Entries, first: number, next: Uint32Array, columns: Int32Array, counts: Counts): number {
  let moved = 0;
  for (let i = 0; i < from.cells.length; i++) {
    const cell = (from.cells[i] as number) - first;
    if (cell < 0 || cell >= next.length) continue;
    const place = (next[cell] as number)++;
    columns[place] = from.columns[i] as number;
    counts[place] = from.counts[i] as number;
    moved++;
  }
  return moved;
}

/** One pass counts each cell's entries. Then a file in the cells' order takes one more, and any other one for each band. */
export function regrouped(scan: Scan, cellCount: number): Matrix {
  let census: Promise<Census> | undefined;
  return {
    isSeekable: false,
    async *read(first, end) {
      const { sizes, isByCell, fitsFloat32 } = await (census ??= censusOf(scan, cellCount));
      const room = isByCell ? Math.min(SLICE_ENTRIES, band.entries) : band.entries;
      let pass: ReturnType<Scan> | undefined;
      // In a file in the cells' order, the last entries that one band read may begin the next.
      let latest: Entries | undefined;
      try {
        while (first < end) {
          const ends = [0];
          let size = 0;
          for (let cell = first; cell < end && (cell === first || size + (sizes[cell] as number) <= room); cell++)
            ends.push((size += sizes[cell] as number));
          const columns = allocating(() => new Int32Array(size));
          const counts = allocating(() => new (fitsFloat32 ? Float32Array : Float64Array)(size));
          const next = Uint32Array.from(ends.slice(0, -1));

          if (!isByCell) await pass?.return?.();
          if (!isByCell || !pass) [pass, latest] = [scan(), undefined];
          for (let missing = size; (missing -= latest ? scatter(latest, first, next, columns, counts) : 0) > 0;)
            latest = ((await pass.next()).value as Entries | undefined) ?? broken("it changed while it was read");
          yield { starts: ends, columns, counts };
          first += next.length;
        }
      } finally {
        await pass?.return?.();
      }
    },
  };
}
