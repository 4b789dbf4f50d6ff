// Shares portions out between the main thread and the workers, and gives their outcomes in the input's order.
import { availableParallelism } from "node:os";
import { setImmediate, setTimeout } from "node:timers/promises";
import { type Job, lettersOf, type Outcome } from "./job.js";
import { JOBS_PER_WORKER, type Pool } from "./pool.js";

export interface ThreadOptions {
  /** The most threads that tokenize, the main one included. By default it suits the machine and the input. */
  threads?: number | undefined;
  /** In letters. */
  portionSize: number;
  /** Undefined for a pipe. */
  inputBytes: number | undefined;
  /** Holds the work back until the workers can take it, which tests need of a small input. */
  waitsForWorkers?: boolean;
}

/** With more, they would wait for the main thread, which reads and writes for all. */
const MOST_THREADS_BY_DEFAULT = 8;
/** Starting a worker takes about this long, so it cannot help with less work. */
const WORKER_START_MS = 150;
/** No model is so fast that it does this much before a worker has started. */
const LARGE_INPUT_BYTES = 2 ** 26;

interface Task<Item> {
  item: Item;
  isDone: boolean;
  outcome: Promise<Outcome> | Outcome | undefined;
}

export class Scheduler {
  readonly #pool: Pool;
  readonly #runHere: (job: Job) => Outcome;
  readonly #options: ThreadOptions;
  readonly #mostWorkers: number;
  #lettersHere = 0;
  #msHere = 0;

  constructor(pool: Pool, runHere: (job: Job) => Outcome, options: ThreadOptions) {
    this.#pool = pool;
    this.#runHere = runHere;
    this.#options = options;
    this.#mostWorkers = (options.threads ?? Math.min(availableParallelism(), MOST_THREADS_BY_DEFAULT)) - 1;
  }

  get mayUseWorkers(): boolean {
    return this.#mostWorkers > 0;
  }

  /** An item without a job just keeps its place. If reading fails, the items before the fault still come first. */
  async *run<Item>(
    items: AsyncIterable<Item>,
    jobOf: (item: Item) => Job | undefined,
  ): AsyncGenerator<[Item, Outcome | undefined]> {
    const queue: Task<Item>[] = [];
    let fault: { error: unknown } | undefined;
    async function* untilFault(): AsyncGenerator<Item> {
      try {
        yield* items;
      } catch (error) {
        fault = { error };
      }
    }

    for await (const item of untilFault()) {
      queue.push(await this.#start(item, jobOf(item)));
      const longest = (JOBS_PER_WORKER + 1) * (this.#pool.size + 1);
      for (let task; (task = queue[0]) && (task.isDone || queue.length > longest); queue.shift())
        yield [task.item, await task.outcome];
    }
    for (const task of queue) yield [task.item, await task.outcome];
    if (fault) throw fault.error;
  }

  async #start<Item>(item: Item, job: Job | undefined): Promise<Task<Item>> {
    // Replies and signals are heard only between tasks.
    await setImmediate();
    while (this.#options.waitsForWorkers && this.#pool.isStarting) await setTimeout(1);
    const reply = job && this.#pool.offer(job);
    if (!reply) return { item, isDone: true, outcome: job && this.#doHere(job) };
    const task = { item, isDone: false, outcome: reply };
    const settle = (): void => void (task.isDone = true);
    reply.then(settle, settle);
    return task;
  }

  /** A job that is left to the main thread is a sign that more workers would have something to do. */
  #doHere(job: Job): Outcome {
    const pool = this.#pool;
    const { threads, portionSize, inputBytes = 0 } = this.#options;
    const isWorthOne = pool.size === 0 && inputBytes > LARGE_INPUT_BYTES;
    if (threads !== undefined) {
      if (isWorthOne || (this.#lettersHere += lettersOf(job)) > 2 * portionSize) pool.growTo(this.#mostWorkers);
    } else if (isWorthOne || (this.#msHere > WORKER_START_MS && !pool.isStarting)) {
      pool.growTo(Math.min(this.#mostWorkers, 2 * pool.size + 1));
      this.#msHere = 0;
    }
    const start = performance.now();
    const outcome = this.#runHere(job);
    this.#msHere += performance.now() - start;
    return outcome;
  }
}
