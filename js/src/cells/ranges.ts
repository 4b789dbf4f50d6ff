// Encodes a range of a file's cells, on any thread. What goes in and what comes out is plain data.
import { ScitokError } from "../base/errors.js";
import { grouped, quoted } from "../base/wording.js";
import type { FinishedRow } from "../io/encode/finished-rows.js";
import type { Job, Message } from "../io/encode/types.js";
import { openCells } from "./read/cells.js";
import { SparseTokenizer } from "./tokenizer.js";
import type { CellFile, CellFileOptions, CellOptions, CellTokenizer, GeneTally } from "./types.js";

/** What befell some cells. `empty` and `filtered` hold the barcodes of those that get no row. */
export interface Batch {
  rows: FinishedRow[];
  tallies: Record<"all" | "unknown" | "cut", GeneTally>;
  cutCells: number;
  empty: string[];
  filtered: string[];
}

export interface CellJob extends Job {
  path: string;
  fileOptions: CellFileOptions;
  cellOptions: CellOptions;
  first: number;
  end: number;
}

export const BATCH_CELLS = 2 ** 7;

export function emptyBatch(): Batch {
  const none = (): GeneTally => ({ genes: 0, counts: 0 });
  return { rows: [], tallies: { all: none(), unknown: none(), cut: none() }, cutCells: 0, empty: [], filtered: [] };
}

export function addTallies(sums: Batch["tallies"], more: Batch["tallies"]): void {
  for (const name of ["all", "unknown", "cut"] as const) {
    sums[name].genes += more[name].genes;
    sums[name].counts += more[name].counts;
  }
}

export async function* encodeRange(
  tokenizer: CellTokenizer,
  file: CellFile,
  options: CellOptions,
  first: number,
  end: number,
): AsyncGenerator<Batch> {
  const { filters, keepsEmpty } = SparseTokenizer.policyOf(tokenizer);
  let batch = emptyBatch();
  for await (const cell of file.read(first, end)) {
    const { id, row, fields } = cell;
    if (filters && cell.failsFilter) batch.filtered.push(id);
    else {
      try {
        const { ids, values, text, ...tallies } = tokenizer.encode(cell, options);
        addTallies(batch.tallies, tallies);
        if (tallies.cut.genes > 0) batch.cutCells++;
        if (tallies.all.genes === tallies.unknown.genes && !keepsEmpty) batch.empty.push(id);
        else
          batch.rows.push({
            file: file.name,
            id,
            fields,
            ids,
            values,
            text,
            characters: tallies.all.genes,
            lost: tallies.unknown.genes,
          });
      } catch (error) {
        const isOfCell = error instanceof ScitokError && error.code !== "invalid-argument";
        throw isOfCell ? error.within(`${file.name}: cell ${grouped(row + 1)} (${quoted(id, 40)})`) : error;
      }
    }
    if ((row + 1) % BATCH_CELLS > 0 && row + 1 < end) continue;
    yield batch;
    batch = emptyBatch();
  }
}

let opened: { key: string; file: CellFile } | undefined;

/**
 * In a worker: does a job that `encodeCells` has offered, and gives the message to send back. Do one at a time. The
 * job's file stays open for the next.
 */
export async function runCellJob(tokenizer: CellTokenizer, job: Job): Promise<Message & { batches?: Batch[] }> {
  const { path, fileOptions, cellOptions, first, end } = job as CellJob;
  const key = JSON.stringify([path, fileOptions]);
  const batches: Batch[] = [];
  try {
    if (opened?.key !== key) {
      opened?.file.close();
      opened = undefined;
      opened = { key, file: await openCells(path, fileOptions) };
    }
    for await (const batch of encodeRange(tokenizer, opened.file, cellOptions, first, end)) batches.push(batch);
    return { batches, transfer: [] };
  } catch (error) {
    // The caller does the job again, and so meets the error itself, whole and in its turn.
    if (error instanceof ScitokError) return { transfer: [] };
    throw error;
  }
}
