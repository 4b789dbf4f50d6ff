import { computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import { failureOf, inSentence } from "../base/failure.js";

export interface Derived<Value, Progress> {
  /** While a new one is awaited, the last, with the key that it was made for. */
  value?: Value | undefined;
  key?: string | undefined;
  progress?: Progress;
  isBusy: boolean;
  failure?: string;
}

export interface Job<Value, Progress> {
  /** The job runs again when this changes. */
  key: string;
  run: (report: (progress: Progress) => void) => Promise<Value>;
  cancel?: () => void;
}

/** The result of a job in the worker. It is kept up to date only while something reads it. */
export function derived<Value, Progress = never>(
  plan: () => Job<Value, Progress> | undefined,
): ReadonlySignal<Derived<Value, Progress>> {
  const job = computed(plan);
  const key = computed(() => job.value?.key);
  let stop: (() => void) | undefined;

  function start(): (() => void) | undefined {
    const current = job.peek();
    const { value, key: lastKey } = result.peek();
    if (!current) return void (result.value = { isBusy: false });
    if (current.key === lastKey) return void (result.value = { value, key: lastKey, isBusy: false });
    let isRunning = true;
    const set = (next: Derived<Value, Progress>): void => {
      if (isRunning) result.value = next;
      isRunning &&= next.isBusy;
    };
    set({ value, key: lastKey, isBusy: true });
    current
      .run((progress) => set({ value, key: lastKey, progress, isBusy: true }))
      .then(
        (next) => set({ value: next, key: current.key, isBusy: false }),
        (error) => set({ failure: inSentence(failureOf(error)), isBusy: false }),
      );
    return () => {
      if (isRunning) current.cancel?.();
      isRunning = false;
    };
  }

  const result = signal<Derived<Value, Progress>>(
    { isBusy: true },
    {
      watched: () => void (stop = effect(() => (void key.value, untracked(start)))),
      unwatched: () => stop?.(),
    },
  );
  return result;
}
