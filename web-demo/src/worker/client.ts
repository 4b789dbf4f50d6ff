// The page's end of the worker.
import { explain } from "../base/failure.js";
import type { Answer, Call, Jobs } from "./main.js";

const worker = new Worker(new URL("./main.ts", import.meta.url), { type: "module" });
const listeners = new Map<number, (answer: Answer) => void>();
let lastId = 0;
let isBroken = false;

worker.addEventListener("message", ({ data }: MessageEvent<Answer>) => listeners.get(data.id)?.(data));
worker.addEventListener("error", () => {
  isBroken = true;
  failAll();
});

function failAll(): void {
  for (const [id, listener] of listeners)
    listener({ id, failure: { problem: ["the tokenizers could not start"], advice: ["reload the page"] } });
}

export function ask<Job extends keyof Jobs>(
  job: Job,
  ...values: Parameters<Jobs[Job]>
): Promise<Awaited<ReturnType<Jobs[Job]>>> {
  const id = ++lastId;
  const report = typeof values.at(-1) === "function" ? (values.pop() as (progress: unknown) => void) : undefined;
  return new Promise((resolve, reject) => {
    listeners.set(id, (answer) => {
      if ("progress" in answer) return report?.(answer.progress);
      listeners.delete(id);
      if ("failure" in answer) reject(Object.assign(new Error(explain(answer.failure)), answer.failure));
      else resolve(answer.result as Awaited<ReturnType<Jobs[Job]>>);
    });
    worker.postMessage({ id, job, values, reports: report !== undefined } satisfies Call);
    if (isBroken) failAll();
  });
}
