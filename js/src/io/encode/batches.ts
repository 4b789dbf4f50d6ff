// Groups the input into batches of about one size: many short records, or one part of a long record.
import { toBytes } from "../../base/utf8.js";
import { at } from "../../engine/protocol.js";
import type { PackedRecords } from "../../engine/sequence-reader.js";
import type { BatchRow } from "../../base/types.js";
import type { PackedInputs } from "../../engine/inputs.js";
import { type Refusal, refusalOf } from "./findings.js";
import { type Input, listedRecords, originOf, packedRecords, type Records } from "./records.js";

/** Whole inputs: back to back, or one by one with what their reader knows of them. */
export type Letters =
  PackedInputs | { listed: BatchRow<string | Float64Array>[]; origins: number[]; refusals: Map<number, Refusal> };

export const countOf = (letters: Letters): number => ("bytes" in letters ? letters.ends : letters.listed).length;

/** A view of the inputs from `first` to `end`. */
export function slicePacked({ bytes, ends }: PackedInputs, first: number, end: number): PackedInputs {
  const start = ends[first - 1] ?? 0;
  const sliced = ends.subarray(first, end);
  return {
    bytes: bytes.subarray(start, ends[end - 1]),
    ends: start > 0 ? sliced.map((place) => place - start) : sliced,
  };
}

export function textOf(letters: Letters, index: number): string | Uint8Array | Float64Array {
  if ("bytes" in letters) return letters.bytes.subarray(letters.ends[index - 1] ?? 0, letters.ends[index]);
  const row = letters.listed[index] ?? "";
  return typeof row === "object" && "input" in row ? row.input : row;
}

/** Of the one record in its batch. */
export interface Part {
  part: Uint8Array;
  isFirst: boolean;
  isLast: boolean;
}

export interface Batch {
  records: Records;
  letters: Letters | Part;
  /** How many letters or values those are. */
  size: number;
}

/** `groups` are those of the core's reader, in which the last record may go on in the next group. */
export async function* batchesOfFile(file: string, groups: AsyncIterable<PackedRecords>): AsyncGenerator<Batch> {
  let finished = 0;
  let wasOpen = false;
  for await (const { ids, idEnds, bytes, ends, isOpen } of groups) {
    const nameStarts = new Uint32Array(idEnds.length + 1);
    nameStarts.set(idEnds, 1);
    const first = wasOpen ? 1 : 0;
    const end = isOpen ? ends.length - 1 : ends.length;
    const startOf = (index: number): number => (index > 0 ? at(ends, index - 1) : 0);
    const recordsIn = (from: number, to: number): Records =>
      packedRecords(file, finished + from + 1, ids, nameStarts.subarray(from, to + 1));
    const partOf = (index: number, isFirst: boolean): Batch => ({
      records: recordsIn(index, index + 1),
      letters: { part: bytes.subarray(startOf(index), at(ends, index)), isFirst, isLast: index < end },
      size: at(ends, index) - startOf(index),
    });

    if (wasOpen) yield partOf(0, false);
    if (first < end) {
      const whole = slicePacked({ bytes, ends }, first, end);
      // They have their bytes to themselves, so that those can be moved to a worker.
      if (wasOpen || isOpen) whole.bytes = whole.bytes.slice();
      yield { records: recordsIn(first, end), letters: whole, size: whole.bytes.length };
    }
    if (isOpen && first <= end) yield partOf(end, true);
    finished += end;
    wasOpen = isOpen;
  }
}

/** Parts count positions in bytes, and a string counts them in UTF-16 units. In ASCII they are the same. */
const isLong = ({ sequence, pair }: Input, size: number): boolean =>
  typeof sequence === "string" && sequence.length > 2 * size && pair === undefined && !/[^\0-\x7f]/.test(sequence);

/** What a row costs in memory besides its tokens, in letters. */
const INPUT_WEIGHT = 16;

/** The inputs of one family stay in one batch. */
export function* batchesOfInputs(families: Iterable<Input[]>, size: number): Generator<Batch> {
  let waiting: Input[] = [];
  let weight = 0;
  function* flush(): Generator<Batch> {
    const [inputs, size] = [waiting, weight - INPUT_WEIGHT * waiting.length];
    [waiting, weight] = [[], 0];
    const listed = inputs.map(({ sequence, pair }) => (pair === undefined ? sequence : { input: sequence, pair }));
    const refusals = new Map<number, Refusal>();
    inputs.forEach(({ refusal }, index) => refusal && refusals.set(index, refusalOf(refusal)));
    if (inputs.length > 0)
      yield { records: listedRecords(inputs), letters: { listed, origins: inputs.map(originOf), refusals }, size };
  }

  for (const family of families) {
    const [input] = family;
    if (input && family.length === 1 && isLong(input, size)) {
      yield* flush();
      const [records, text] = [listedRecords(family), input.sequence as string];
      for (let start = 0; start < text.length; start += size) {
        const part = toBytes(text.slice(start, start + size));
        yield {
          records,
          letters: { part, isFirst: start === 0, isLast: start + size >= text.length },
          size: part.length,
        };
      }
      continue;
    }
    for (const member of family) {
      waiting.push(member);
      weight += member.sequence.length + (member.pair?.length ?? 0) + INPUT_WEIGHT;
    }
    if (weight >= size) yield* flush();
  }
  yield* flush();
}
