import { Worker } from "node:worker_threads";
import { ScitokError } from "../../base/errors.js";
import type { BulkOptions } from "../../tokenizer/bulk.js";
import { messageOf } from "../../base/wording.js";
import type { Recipe } from "../model.js";
import { WORKER_SCRIPT } from "../package-files.js";
import type { Job, JobOptions, Outcome } from "./job.js";

export interface WorkerSetup {
  module: WebAssembly.Module;
  models: Recipe[];
  encodeOptions: BulkOptions;
  jobOptions: JobOptions;
}

/** Enough that a worker does not run dry while the main thread does a job of its own. */
export const JOBS_PER_WORKER = 3;

interface Member {
  worker: Worker;
  isReady: boolean;
  waiting: { resolve(outcome: Outcome): void; reject(error: Error): void }[];
}

/** Worker threads that take what jobs they have room for. The caller does the others itself. */
export class Pool {
  readonly #setup: WorkerSetup;
  readonly #members: Member[] = [];
  #failure: ScitokError | undefined;

  constructor(setup: WorkerSetup) {
    this.#setup = setup;
  }

  get size(): number {
    return this.#members.length;
  }

  get isStarting(): boolean {
    return this.#failure === undefined && this.#members.some(({ isReady }) => !isReady);
  }

  growTo(size: number): void {
    while (this.size < size) this.#members.push(this.#start());
  }

  /** Undefined if no worker has room. A batch's bytes go to the worker that takes it. Throws once any has died. */
  offer(job: Job): Promise<Outcome> | undefined {
    if (this.#failure) throw this.#failure;
    const [member] = this.#members.filter(({ isReady }) => isReady).sort((a, b) => a.waiting.length - b.waiting.length);
    if (!member || member.waiting.length >= JOBS_PER_WORKER) return undefined;
    member.worker.postMessage(job, "bytes" in job ? [job.bytes.buffer as ArrayBuffer] : []);
    return new Promise((resolve, reject) => member.waiting.push({ resolve, reject }));
  }

  async close(): Promise<void> {
    await Promise.all(this.#members.map(({ worker }) => worker.terminate()));
  }

  #start(): Member {
    const worker = new Worker(WORKER_SCRIPT, { workerData: this.#setup });
    const member: Member = { worker, isReady: false, waiting: [] };
    const fail = (cause: unknown): void => {
      this.#failure ??= new ScitokError("limit", `a worker thread stopped: ${messageOf(cause)}`, {
        advice: "--threads 1 needs no workers, and the least memory",
        cause,
      });
      for (const job of member.waiting.splice(0)) job.reject(this.#failure);
    };
    worker.on("message", (message: Outcome | "ready") => {
      if (message === "ready") member.isReady = true;
      else member.waiting.shift()?.resolve(message);
    });
    worker.on("error", fail);
    worker.on("messageerror", fail);
    worker.on("exit", (status) => fail(new Error(`its exit status was ${status}`)));
    return member;
  }
}
