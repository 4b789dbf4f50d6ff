// Long jobs share the worker with typing, so they pause often, and end when a newer one of their kind starts.

const SLICE_MS = 20;

/** A timer would add 4 ms to each pause, and far more in a hidden window. */
function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(undefined);
  });
}

export type Pause = (report: () => void) => Promise<void>;

const latest = new Map<string, Pause>();

/** Await the result between steps. It reports and pauses once a slice of time has passed. */
export function pacer(job: string): Pause {
  let sliceStart = performance.now();
  const pause: Pause = async (report) => {
    if (performance.now() - sliceStart < SLICE_MS) return;
    report();
    await nextTask();
    if (latest.get(job) !== pause) throw new DOMException("a newer job took over", "AbortError");
    sliceStart = performance.now();
  };
  latest.set(job, pause);
  return pause;
}

export const cancel = (job: string): void => void latest.delete(job);
