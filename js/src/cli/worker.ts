// A worker thread: it builds the main thread's tokenizers in a module of its own, and runs jobs in the order given.
import { parentPort } from "node:worker_threads";
import { type Job, type Message, runJob } from "../io/index.js";
import { init, loadTokenizer } from "../slim.js";
import type { Recipe } from "./model.js";
import type { WorkerSetup } from "./pool.js";

async function runnerFor(recipe: Recipe): Promise<(job: Job) => Message | Promise<Message>> {
  if ("cells" in recipe) {
    const { loadCellTokenizer, runCellJob } = await import("./cells.js");
    const tokenizer = await loadCellTokenizer(recipe.cells, recipe.options);
    return (job) => runCellJob(tokenizer, job);
  }
  const tokenizer = await loadTokenizer(recipe.spec, { verbatim: recipe.verbatim });
  return (job) => runJob(tokenizer, job);
}

export async function serve({ module, recipes }: WorkerSetup): Promise<void> {
  await init(module);
  const runners = await Promise.all(recipes.map(runnerFor));
  let latest = Promise.resolve();
  parentPort?.on("message", ([model, job]: [number, Job]) => {
    latest = latest.then(async () => {
      const answer = await runners[model]?.(job);
      parentPort?.postMessage(answer, answer?.transfer);
    });
  });
  parentPort?.postMessage("ready");
}
