// A worker thread: it builds the main thread's tokenizers in a module of its own, and runs jobs in the order given.
import { parentPort, workerData } from "node:worker_threads";
import { type Job, runJob } from "../io/index.js";
import { init, loadTokenizer, type Tokenizer } from "../slim.js";
import type { WorkerSetup } from "./pool.js";

const { module, recipes } = workerData as WorkerSetup;
await init(module);
const tokenizers = await Promise.all(
  recipes.map(({ source, options }) => loadTokenizer(source, { ...options, onWarning: () => undefined })),
);

parentPort?.on("message", ([model, job]: [number, Job]) => {
  const answer = runJob(tokenizers[model] as Tokenizer, job);
  parentPort?.postMessage(answer, answer.transfer);
});
parentPort?.postMessage("ready");
