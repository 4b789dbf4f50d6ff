// Single-cell models. Only a command that names one loads this.
import { type CellModelName, encodeCells, loadCellTokenizer, runCellJob } from "../cells/index.js";
import type { FileSource, Job, Message } from "../io/index.js";
import type { LoadOptions } from "../slim.js";
import { flagFor, wrongUsage } from "./terminal.js";

const OPTIONS = ["layer", "keep", "label", "samples", "maxLength", "pad", "holdout", "seed", "workers", "onProgress"];

export async function loadCellModel(name: CellModelName, options: LoadOptions, reports: LoadOptions) {
  const tokenizer = await loadCellTokenizer(name, { ...reports, ...options });
  return {
    reads: "cells" as const,
    // The files are in the cache by now.
    recipe: () => ({ cells: name, options: { ...options, offline: true } }),
    rowsOf(sources: FileSource[], given: object) {
      const entries = Object.entries(given).filter(([, value]) => value !== undefined);
      const [unfit] = entries.find(([option]) => !OPTIONS.includes(option)) ?? [];
      if (unfit)
        wrongUsage(
          `${flagFor({ option: unfit === "onNotice" ? "notices" : unfit, text: "" })} is not for a single-cell model`,
        );
      const paths = sources.filter((source) => typeof source === "string");
      if (paths.length < sources.length && sources.length > 1) wrongUsage("a pipe of cells must be the only input");
      return encodeCells(tokenizer, paths.length > 0 ? paths : (sources[0] as Blob), Object.fromEntries(entries));
    },
  };
}

export async function cellWorker(name: CellModelName, options: LoadOptions): Promise<(job: Job) => Promise<Message>> {
  const tokenizer = await loadCellTokenizer(name, options);
  return (job) => runCellJob(tokenizer, job);
}
