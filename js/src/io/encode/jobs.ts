// The work that any thread can do, and its sharing out. Results come in the input's order.
import type { Tokenizer } from "../../base/types.js";
import type { Batch, Letters } from "./batches.js";
import { Encoder, type Result, type Settings } from "./encoder.js";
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

/** Lets messages, signals and events be heard. */
const pause = (): Promise<void> =>
  new Promise((resolve) => (typeof setImmediate === "function" ? setImmediate(resolve) : setTimeout(resolve)));

interface Turn {
  batch: Batch;
  isDone: boolean;
  answer: Promise<Answer> | Answer | undefined;
}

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

/** If reading fails, the batches before the fault still come first. */
export async function* answered(
  batches: AsyncIterable<Batch>,
  encoder: Encoder,
  settings: Settings,
  workers: Workers | undefined,
): AsyncGenerator<[Batch, Answer | undefined]> {
  const taskOf = taskMaker(settings, workers && encoder.overlap);
  function start(batch: Batch): Turn {
    const task = taskOf(batch);
    const reply = task && workers?.offer(task);
    if (!reply) return { batch, isDone: true, answer: task && answerTo(encoder, task) };
    const turn = { batch, isDone: false, answer: reply };
    const settle = (): void => void (turn.isDone = true);
    reply.then(settle, settle);
    return turn;
  }

  let fault: { error: unknown } | undefined;
  async function* untilFault(): AsyncGenerator<Batch> {
    try {
      yield* batches;
    } catch (error) {
      fault = { error };
    }
  }

  const queue: Turn[] = [];
  for await (const batch of untilFault()) {
    await pause();
    queue.push(start(batch));
    // The calling thread goes on with batches of its own while it waits for an earlier one.
    const longest = 4 + 1.5 * (workers?.capacity ?? 0);
    for (let turn; (turn = queue[0]) && (turn.isDone || queue.length > longest); queue.shift())
      yield [turn.batch, await turn.answer];
  }
  for (const turn of queue) yield [turn.batch, await turn.answer];
  if (fault) throw fault.error;
}
