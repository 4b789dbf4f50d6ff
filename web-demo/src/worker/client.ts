// The page's end of the worker.
import type { Answer, Call, Jobs } from "./main.js";

export class JobError extends Error {
  /** That of a `ScitokError`, or "cancelled". */
  readonly code: string | undefined;

  constructor(message: string, code?: string) {
    super(message);
    this.code = code;
  }
}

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
    listener({ id, error: "the tokenizers could not start; reload the page", code: undefined });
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
      if ("error" in answer) reject(new JobError(answer.error, answer.code));
      else resolve(answer.result as Awaited<ReturnType<Jobs[Job]>>);
    });
    worker.postMessage({ id, job, values, reports: report !== undefined } satisfies Call);
    if (isBroken) failAll();
  });
}
