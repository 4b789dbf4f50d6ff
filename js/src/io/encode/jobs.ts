// The work that any thread can do, and its sharing out. Results come in the input's order.
import type { Tokenizer } from "../../base/types.js";
import type { Batch, Letters } from "./batches.js";
import { Encoder, type Settings } from "./encoder.js";
import type { Result } from "./rows.js";
import type { Job, Message, Workers } from "./types.js";

/** `stretch` is a part of a long record, after some of what came before it. */
type Task = Job & { settings: Settings } & ({ inputs: Letters } | { stretch: Uint8Array });

export interface Answer extends Message {
  result?: Result;
  /** What speeds up the encoding of a part. */
  ahead?: Uint8Array;
}

function answerTo(encoder: Encoder, task: Task): Answer {
  if ("stretch" in task) {
    const ahead = encoder.encodeAhead(task.stretch);
    return { ahead, transfer: [ahead.buffer] };
  }
  const result = encoder.encodeBatch(task.inputs);
  const large = [result.rows.ids, result.rows.offsets].filter((array) => array?.length);
  return { result, transfer: large.map((array) => array?.buffer as ArrayBuffer) };
}

/** In a worker: does a job that `encodeRecords` has offered, and gives the message to send back. */
export const runJob = (tokenizer: Tokenizer, job: Job): Message =>
  answerTo(new Encoder(tokenizer, (job as Task).settings), job as Task);

/** A part is a job only if there are workers, and the model gains from having it encoded ahead. */
function taskMaker(settings: Settings, overlap: number | undefined): (batch: Batch) => Task | undefined {
  let stretch = new Uint8Array();
  return ({ letters, size }) => {
    const job = { settings, letters: size };
    if (!("part" in letters))
      return { ...job, inputs: letters, transfer: "bytes" in letters ? [letters.bytes.buffer as ArrayBuffer] : [] };
    if (overlap === undefined) return undefined;
    const before = letters.isFirst ? [] : stretch.subarray(Math.max(0, stretch.length - overlap));
    stretch = new Uint8Array(before.length + letters.part.length);
    stretch.set(before);
    stretch.set(letters.part, before.length);
    return { ...job, stretch, transfer: [] };
  };
}

/** Lets messages, signals and events be heard. */
const pause = (): Promise<void> =>
  new Promise((resolve) => (typeof setImmediate === "function" ? setImmediate(resolve) : setTimeout(resolve)));

/**
 * Starts on each item as it comes, and gives the answers in the items' order. `start` gives a worker's promise, or
 * the answer itself. If the items end in an error, the answers before it still come first.
 */
export async function* inOrder<Item, Reply>(
  items: AsyncIterable<Item> | Iterable<Item>,
  workers: Workers | undefined,
  start: (item: Item) => Promise<Reply> | Reply,
): AsyncGenerator<[Item, Reply]> {
  let fault: { error: unknown } | undefined;
  async function* untilFault(): AsyncGenerator<Item> {
    try {
      yield* items;
    } catch (error) {
      fault = { error };
    }
  }

  const queue: { item: Item; reply: Promise<Reply> | Reply; isDone: boolean }[] = [];
  for await (const item of untilFault()) {
    await pause();
    const reply = start(item);
    const turn = { item, reply, isDone: !(reply instanceof Promise) };
    if (reply instanceof Promise) void Promise.allSettled([reply]).then(() => (turn.isDone = true));
    queue.push(turn);
    // The calling thread goes on with items of its own while it waits for an earlier one.
    const longest = workers ? 4 + 1.5 * workers.capacity : 0;
    for (let first; (first = queue[0]) && (first.isDone || queue.length > longest); queue.shift())
      yield [first.item, await first.reply];
  }
  for (const { item, reply } of queue) yield [item, await reply];
  if (fault) throw fault.error;
}

/** Each batch, with what a worker or this thread has made of it. */
export function answered(
  batches: AsyncIterable<Batch>,
  encoder: Encoder,
  workers: Workers | undefined,
): AsyncGenerator<[Batch, Answer | undefined]> {
  const taskOf = taskMaker(encoder.settings, workers && encoder.overlap);
  return inOrder<Batch, Answer | undefined>(batches, workers, (batch) => {
    const task = taskOf(batch);
    return task && (workers?.offer(task) ?? answerTo(encoder, task));
  });
}
