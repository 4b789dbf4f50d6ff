// Cuts the input into portions of about one size: batches of short records, and chunks of long ones.
import { startEngine } from "../../engine/engine.js";
import { at } from "../../engine/protocol.js";
import { readSequenceBytes } from "../../engine/sequence-reader.js";
import { toBytes } from "../../base/utf8.js";
import type { Input, InputSource, RawSource } from "../inputs.js";
import { compileBundled } from "../package-files.js";
import type { BatchContent } from "./job.js";
import { listedRecords, NamedRecords, type Records } from "./records.js";

export interface Batch {
  records: Records;
  content: BatchContent;
}

/** Of the one record in `records`. */
export interface Chunk {
  records: Records;
  bytes: Uint8Array;
  isFirst: boolean;
  isLast: boolean;
}

export type Portion = Batch | Chunk;

async function* fromSequenceFile(file: string, raw: RawSource, size: number): AsyncGenerator<Portion> {
  const engine = await startEngine(compileBundled);
  let finished = 0;
  let wasOpen = false;
  for await (const { ids, bytes, ends, isOpen } of readSequenceBytes(engine, raw.chunks, { ...raw, file }, size)) {
    const records = NamedRecords.of(file, finished + 1, ids, ends.length);
    const first = wasOpen ? 1 : 0;
    const end = isOpen ? ends.length - 1 : ends.length;
    const startOf = (index: number): number => (index > 0 ? at(ends, index - 1) : 0);
    const chunk = (index: number, isFirst: boolean): Chunk => ({
      records: records.slice(index, index + 1),
      bytes: bytes.subarray(startOf(index), at(ends, index)),
      isFirst,
      isLast: index < end,
    });

    if (wasOpen) yield chunk(0, false);
    if (first < end) {
      // A batch has its bytes to itself, so that they can be moved to a worker.
      const start = startOf(first);
      const content =
        wasOpen || isOpen
          ? { bytes: bytes.slice(start, startOf(end)), ends: ends.slice(first, end).map((place) => place - start) }
          : { bytes, ends };
      yield { records: records.slice(first, end), content };
    }
    if (isOpen && first <= end) yield chunk(end, true);
    finished += end;
    wasOpen = isOpen;
  }
  raw.onEnd(finished);
}

/** A stream counts positions in bytes, and a string in UTF-16 units. In ASCII they are the same. */
const canStream = (input: Input, size: number): boolean =>
  typeof input.content === "string" &&
  input.content.length > 2 * size &&
  input.pair === undefined &&
  Buffer.byteLength(input.content) === input.content.length;

function* fromInputs(inputs: readonly Input[], size: number): Generator<Portion> {
  let waiting: Input[] = [];
  let length = 0;
  function* flush(): Generator<Batch> {
    const rows = waiting.map(({ content, pair }) => (pair === undefined ? content : { input: content, pair }));
    if (rows.length > 0) yield { records: listedRecords(waiting), content: { rows } };
    [waiting, length] = [[], 0];
  }

  for (const input of inputs) {
    if (canStream(input, size)) {
      yield* flush();
      const content = input.content as string;
      for (let start = 0; start < content.length; start += size) {
        const bytes = toBytes(content.slice(start, start + size));
        yield { records: listedRecords([input]), bytes, isFirst: start === 0, isLast: start + size >= content.length };
      }
    } else {
      waiting.push(input);
      if ((length += input.content.length + (input.pair?.length ?? 0)) >= size) yield* flush();
    }
  }
  yield* flush();
}

export async function* portionsOf(sources: AsyncIterable<InputSource>, size: number): AsyncGenerator<Portion> {
  for await (const source of sources) {
    if (source.raw) yield* fromSequenceFile(source.file, source.raw, size);
    else for await (const inputs of source.groups) yield* fromInputs(inputs, size);
  }
}
