// A worker thread: it builds the main thread's tokenizers in a module of its own, and runs jobs in the order given.
import { parentPort, workerData } from "node:worker_threads";
import { type Engine, startEngine } from "../engine/engine.js";
import { load } from "../loading/load.js";
import { BulkEncoder } from "../tokenizer/bulk.js";
import { type Job, type Outcome, runJob } from "./tokenizing/job.js";
import type { WorkerSetup } from "./tokenizing/pool.js";

const { module, models, encodeOptions, jobOptions } = workerData as WorkerSetup;
const start = (): Promise<Engine> => startEngine(() => Promise.resolve(module));
const encoders: BulkEncoder[] = [];
for (const { source, options } of models) {
  // The main thread has shown the warnings.
  const tokenizer = await load(start, source, { ...options, onWarning: () => undefined });
  encoders.push(new BulkEncoder(tokenizer, encodeOptions));
}

/** The large ones, which are moved and not copied. */
const buffersOf = (outcome: Outcome): ArrayBuffer[] =>
  outcome
    .flatMap<ArrayBufferView | undefined>((result) =>
      Array.isArray(result) ? result.flatMap(({ rows }) => [rows.ids, rows.offsets]) : result,
    )
    .flatMap((array) => (array?.byteLength ? [array.buffer as ArrayBuffer] : []));

parentPort?.on("message", (job: Job) => {
  const outcome = runJob(encoders, job, jobOptions);
  parentPort?.postMessage(outcome, buffersOf(outcome));
});
parentPort?.postMessage("ready");
