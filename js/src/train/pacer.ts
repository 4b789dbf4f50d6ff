import type { TrainingProgress, TrainOptions } from "./types.js";

const TURN_MS = 50;

/** Reports progress, and lets other tasks run now and then, so that an abort can arrive. */
export class Pacer {
  readonly #options: TrainOptions;
  readonly #progress: TrainingProgress = { phase: "reading", letters: 0, vocabSize: 0, lettersPerToken: 0 };
  #turnEnd = performance.now() + TURN_MS;

  constructor(options: TrainOptions) {
    this.#options = options;
  }

  async step(progress?: Partial<TrainingProgress>): Promise<void> {
    if (progress) this.#options.onProgress?.({ ...Object.assign(this.#progress, progress) });
    if (performance.now() > this.#turnEnd) {
      await new Promise((resolve) => setTimeout(resolve));
      this.#turnEnd = performance.now() + TURN_MS;
    }
    this.#options.signal?.throwIfAborted();
  }
}
