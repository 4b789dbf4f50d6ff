// The threads that the command lends to `encodeRecords`.
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { type Job, type Message, ScitokError, type Workers } from "../io/index.js";
import type { Model, Recipe } from "./model.js";
import { compileEngine, WORKER_SCRIPT } from "./package-files.js";
import { messageOf, wrongUsage } from "./terminal.js";

export interface WorkerSetup {
  module: WebAssembly.Module;
  recipes: Recipe[];
}

const MOST_THREADS = 256;
/** With more, they would wait for the main thread, which reads and writes for all. */
const MOST_THREADS_BY_DEFAULT = 8;
/** Enough that a worker does not run dry while the main thread does a job of its own. */
const JOBS_PER_WORKER = 3;
/** Each time the main thread has been left this many letters, more workers would have something to do. */
const LETTERS_PER_GROWTH = 2 ** 21;

interface Member {
  worker: Worker;
  isReady: boolean;
  waiting: { resolve(answer: Message): void; reject(error: Error): void }[];
}

export class Pool {
  readonly #models: readonly Model[];
  readonly #module = compileEngine();
  readonly #isAskedFor: boolean;
  readonly #members = new Set<Member>();
  #recipes: Recipe[] | undefined;
  #mostWorkers: number;
  #lettersLeft = 0;
  #failure: ScitokError | undefined;

  /** `threads` counts the main one. */
  constructor(models: readonly Model[], threads: number | undefined) {
    if (threads === 0 || (threads ?? 1) > MOST_THREADS)
      wrongUsage(`--threads must be from 1 to ${MOST_THREADS}, not ${threads}`);
    this.#models = models;
    this.#isAskedFor = threads !== undefined;
    // A worker for cells has its own dictionaries and HDF5 library, which take 150 MB and a second to load.
    const usual = models.some(({ reads }) => reads === "cells") ? 1 : MOST_THREADS_BY_DEFAULT;
    this.#mostWorkers = (threads ?? Math.min(availableParallelism(), usual)) - 1;
  }

  /** For the model with this index. Undefined if there is only the main thread. */
  workersFor(model: number): Workers | undefined {
    const members = this.#members;
    if (this.#mostWorkers === 0) return undefined;
    return {
      get capacity() {
        return JOBS_PER_WORKER * members.size;
      },
      offer: (job) => this.#offer(model, job),
    };
  }

  close(): void {
    for (const { worker } of this.#members) void worker.terminate();
  }

  #offer(model: number, job: Job): Promise<Message> | undefined {
    if (this.#failure) throw this.#failure;
    const ready = [...this.#members].filter(({ isReady }) => isReady);
    const [member] = ready.sort((a, b) => a.waiting.length - b.waiting.length);
    if (member && member.waiting.length < JOBS_PER_WORKER) {
      member.worker.postMessage([model, job], job.transfer);
      return new Promise((resolve, reject) => member.waiting.push({ resolve, reject }));
    }
    if (ready.length === this.#members.size && (this.#lettersLeft += job.letters) > LETTERS_PER_GROWTH) {
      this.#lettersLeft = 0;
      const wanted = this.#isAskedFor ? Infinity : 2 * ready.length + 1;
      while (this.#members.size < Math.min(wanted, this.#mostWorkers)) this.#start();
    }
    return undefined;
  }

  /** The run goes on without a worker that cannot start. One that stops later takes its jobs with it. */
  #start(): void {
    let worker: Worker;
    try {
      const workerData: WorkerSetup = {
        module: this.#module,
        recipes: (this.#recipes ??= this.#models.map((model) => model.recipe())),
      };
      worker = new Worker(WORKER_SCRIPT, { workerData });
    } catch {
      this.#mostWorkers = this.#members.size;
      return;
    }
    const member: Member = { worker, isReady: false, waiting: [] };
    const fail = (cause: unknown): void => {
      this.#members.delete(member);
      this.#mostWorkers = Math.min(this.#mostWorkers, this.#members.size);
      if (!member.isReady) return;
      this.#failure ??= new ScitokError("limit", `a worker thread stopped: ${messageOf(cause)}`, {
        advice: "--threads 1 needs no workers, and the least memory",
        cause,
      });
      for (const job of member.waiting.splice(0)) job.reject(this.#failure);
    };
    worker.on("message", (message: Message | "ready") => {
      if (message === "ready") member.isReady = true;
      else member.waiting.shift()?.resolve(message);
    });
    worker.on("error", fail);
    worker.on("messageerror", fail);
    worker.on("exit", (status) => fail(new Error(`its exit status was ${status}`)));
    this.#members.add(member);
  }
}
