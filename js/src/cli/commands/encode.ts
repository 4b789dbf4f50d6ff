import type { Arguments, Command } from "../arguments.js";
import { MODEL_FLAGS, OUTPUT_FLAGS, READING_FLAGS, ROW_FLAGS, TOKEN_FLAGS } from "../flags.js";
import { InputFiles, optionsOf, sourceOf } from "../inputs.js";
import { descriptionOf, openAnyModel } from "../model.js";
import { checkReplacesNone, placesOf } from "../output/places.js";
import { NoticeFile, writeRows } from "../output/write.js";
import { Pool } from "../pool.js";
import { ProgressBar } from "../progress.js";
import { summaryLines } from "../summary.js";
import { tell } from "../terminal.js";

export async function encodeFiles(parsed: Arguments): Promise<void> {
  const { flags } = parsed;
  const places = placesOf(flags);
  const options = optionsOf(flags);
  const model = await openAnyModel(flags);
  const files = new InputFiles(parsed, model.reads === "cells");
  checkReplacesNone(places, [...files.paths, ...model.files]);

  const pool = new Pool([model], flags.threads);
  const bar = new ProgressBar((places.output !== "-" && places.notices !== "-") || !process.stdout.isTTY);
  const notices = new NoticeFile();
  const rows = model.rowsOf(files.operands.map(sourceOf), {
    ...options,
    workers: pool.workersFor(0),
    onProgress: files.progressTo(bar),
    onNotice: places.notices === undefined ? undefined : notices.add,
  });
  try {
    await writeRows(rows, places, notices, { dtype: flags.dtype, model: descriptionOf(flags) });
  } finally {
    pool.close();
    bar.clear();
  }
  for (const line of summaryLines(rows.summary, rows.schema)) tell(line);
}

export const encode: Command = {
  summary: "Write the token ids of each record",
  usage: "--model NAME [OPTION...] [FILE...]",
  flags: [...MODEL_FLAGS, ...OUTPUT_FLAGS, ...TOKEN_FLAGS, ...ROW_FLAGS, ...READING_FLAGS],
  details: [
    "Reads FASTA, FASTQ, GenBank, .smi, one sequence a line, CSV, TSV and GCT, plain or gzipped.",
    "A single-cell model reads .h5ad, Cell Ranger's .h5 and folders, and tables of counts.",
    "With no FILE, or with -, it reads standard input. A summary of notices goes to standard error.",
    'jsonl has a line {"id": ..., "input_ids": [...]} for each record or window, and parquet has the same columns.',
    "npy is a folder with ids.npy, offsets.npy and records.jsonl.",
  ],
  run: encodeFiles,
};
