// The page's end of a worker.
import { explain, type Failure } from "../base/failure.js";
import type { Answer, Call, Jobs } from "./main.js";

export interface Connection {
  /** A function as the last value gets the job's progress. */
  ask: <Job extends keyof Jobs>(job: Job, ...values: Parameters<Jobs[Job]>) => Promise<Awaited<ReturnType<Jobs[Job]>>>;
  /** Ends the worker, and cancels its jobs. */
  stop: () => void;
}

export function connect(): Connection {
  const worker = new Worker(new URL("./main.ts", import.meta.url), { type: "module" });
  const listeners = new Map<number, (answer: Answer) => void>();
  let lastId = 0;
  let ending: Failure | undefined;

  function end(failure: Failure): void {
    ending = failure;
    worker.terminate();
    for (const [id, listener] of listeners) listener({ id, failure });
  }
  worker.addEventListener("message", ({ data }: MessageEvent<Answer>) => listeners.get(data.id)?.(data));
  worker.addEventListener("error", () =>
    end({ problem: ["the tokenizers could not start"], advice: ["reload the page"] }),
  );

  return {
    stop: () => end({ code: "cancelled", problem: ["it was cancelled"], advice: [] }),
    ask(job, ...values) {
      const id = ++lastId;
      const report = typeof values.at(-1) === "function" ? (values.pop() as (progress: unknown) => void) : undefined;
      return new Promise((resolve, reject) => {
        listeners.set(id, (answer) => {
          if ("progress" in answer) return report?.(answer.progress);
          listeners.delete(id);
          if ("failure" in answer) reject(Object.assign(new Error(explain(answer.failure)), answer.failure));
          else resolve(answer.result as never);
        });
        if (ending) end(ending);
        else worker.postMessage({ id, job, values, reports: report !== undefined } satisfies Call);
      });
    },
  };
}

export const ask = connect().ask;
