// From files of cells to the stream of rows that `scitok/io` writes.
import { type Checks, checkOptions, FUNCTION } from "../base/checks.js";
import { ScitokError } from "../base/errors.js";
import { builtin } from "../base/node.js";
import { type FinishedRow, rowsFrom } from "../io/encode/finished-rows.js";
import { inOrder } from "../io/encode/jobs.js";
import { DATASET_CHECKS } from "../io/encode/options.js";
import type { DatasetOptions, RowStream, Workers } from "../io/encode/types.js";
import { CellNotes } from "./notes.js";
import { type Batch, BATCH_CELLS, type CellJob, encodeRange } from "./ranges.js";
import { FILE_CHECKS, openCells } from "./read/cells.js";
import { SparseTokenizer } from "./tokenizer.js";
import type { CellFile, CellFileOptions, CellSource, CellTokenizer } from "./types.js";

export interface EncodeCellsOptions
  extends CellFileOptions, Pick<DatasetOptions, "maxLength" | "pad" | "holdout" | "seed" | "signal"> {
  /** Told how many of a file's cells have been encoded. */
  onProgress?: ((progress: { file: string; loaded: number; total: number }) => void) | undefined;
  /** Threads that answer with `runCellJob`. They share the cells of a path whose matrix is stored by cell. */
  workers?: Workers | undefined;
}

const { maxLength, pad, holdout, seed, signal } = DATASET_CHECKS;
const CHECKS: Checks<EncodeCellsOptions> = {
  ...FILE_CHECKS,
  ...{ maxLength, pad, holdout, seed, signal },
  onProgress: FUNCTION,
  workers: ["an object with offer", (value) => typeof (value as Partial<Workers> | null)?.offer === "function"],
};

/** A usual cell's entries, by which a pool weighs a job. */
const ENTRIES_PER_CELL = 2 ** 11;

/** Offers each range to the workers, does those that they leave, and gives all in the file's order. */
async function* shared(
  { count }: CellFile,
  workers: Workers,
  job: Omit<CellJob, "first" | "end">,
  encodeHere: (first: number, end: number) => AsyncIterable<Batch>,
): AsyncGenerator<Batch> {
  type Answer = { batches?: Batch[] };
  async function* started(): AsyncGenerator<{ first: number; end: number; answer: Answer | Promise<Answer> }> {
    for (let first = 0; first < count; first += BATCH_CELLS) {
      const end = Math.min(count, first + BATCH_CELLS);
      const task: CellJob = { ...job, first, end };
      const reply = workers.offer(task) as Promise<Answer> | undefined;
      const batches: Batch[] = [];
      if (!reply) for await (const batch of encodeHere(first, end)) batches.push(batch);
      yield { first, end, answer: reply ?? { batches } };
    }
  }
  for await (const [{ first, end }, { batches }] of inOrder(started(), workers, ({ answer }) => answer))
    yield* batches ?? encodeHere(first, end);
}

/**
 * A row for each cell of these files or folders, named by its barcode. A cell that has no gene that the model knows
 * gets none, and the summary counts it.
 */
export function encodeCells(
  tokenizer: CellTokenizer,
  sources: CellSource | readonly (string | URL)[],
  options?: EncodeCellsOptions,
): RowStream {
  const { layer, keep, label, samples, onProgress, workers, ...dataset } = checkOptions(options, CHECKS);
  const { isSerial } = SparseTokenizer.policyOf(tokenizer);
  const [fileOptions, cellOptions] = [
    { layer, keep, label, samples },
    { maxLength: dataset.maxLength, seed: dataset.seed },
  ];
  const arePaths = Array.isArray(sources) && sources.every((source) => !(source instanceof Blob));

  async function* rowsOf(source: CellSource): AsyncGenerator<FinishedRow[]> {
    const file = await openCells(source, fileOptions);
    try {
      const notes = new CellNotes(file.name, matchOf(tokenizer, file));
      const encodeHere = (first: number, end: number): AsyncIterable<Batch> =>
        encodeRange(tokenizer, file, cellOptions, first, end);
      const job = { path: file.name, fileOptions, cellOptions, letters: BATCH_CELLS * ENTRIES_PER_CELL, transfer: [] };
      const mayShare = workers && file.isSeekable && !isSerial && isRegularFile(source);
      let loaded = 0;
      for await (const batch of mayShare ? shared(file, workers, job, encodeHere) : encodeHere(0, file.count)) {
        notes.add(batch);
        loaded += batch.rows.length + batch.empty.length + batch.filtered.length;
        onProgress?.({ file: file.name, loaded, total: file.count });
        yield batch.rows;
        // Reading HDF5 never waits, and an abort or a signal is heard only between tasks.
        if (!mayShare) await new Promise((resolve) => setTimeout(resolve));
      }
      stream.summary.notes.push(...notes.notes());
    } finally {
      file.close();
    }
  }

  async function* groups(): AsyncGenerator<FinishedRow[]> {
    for (const source of (arePaths ? sources : [sources]) as CellSource[]) yield* rowsOf(source);
  }

  const { output, vocabSize, specialIds, padValue } = tokenizer;
  const stream: RowStream = rowsFrom(
    {
      ...{ kind: "expression", noun: "cell", vocabSize, maxLength: tokenizer.maxLength, specialIds, padValue },
      content: output === "text" ? "text" : "ids",
      arrays: output === "ids-and-values" ? ["values"] : [],
      textFields: keep ?? [],
      numberFields: label ?? [],
    },
    groups(),
    dataset,
  );
  return stream;
}

const isRegularFile = (source: CellSource): boolean =>
  typeof source === "string" && (builtin("node:fs")?.statSync(source, { throwIfNoEntry: false })?.isFile() ?? false);

function matchOf(tokenizer: CellTokenizer, { name, genes }: CellFile): ReturnType<CellTokenizer["match"]> {
  try {
    return tokenizer.match(genes);
  } catch (error) {
    throw error instanceof ScitokError ? error.within(name) : error;
  }
}
