// What is known of the records of a batch, apart from their letters.
import { toText } from "../../base/utf8.js";
import { quoted } from "../../base/wording.js";
import { at } from "../../engine/protocol.js";
import type { ScitokError } from "../../base/errors.js";
import type { RecordPlace, RowHead } from "./types.js";

/** One input of the model: a record, a window of its bases, one of its strands or one of its alleles. */
export interface Input extends RecordPlace {
  sequence: string | Float64Array;
  pair?: string | undefined;
  /** The other allele, until each is an input of its own. */
  alt?: string | undefined;
  /** The record of the reference that a region or a variant lies in. */
  chrom?: string | undefined;
  /** It is a part of its record, and the next input is the next part. Only windows of bases are cut from parts. */
  goesOn?: boolean | undefined;
  /** Why its reader will not have it encoded. */
  refusal?: ScitokError | undefined;
}

/** A record as a reader gives it. */
export type Read = Omit<Input, "file" | "number">;

/** Every input has every key, in one order. Objects of many shapes, as spreading makes them, take twice the time. */
export function inputOf(read: Read, file: string, number: number): Input {
  const { line, id, start, end, strand, split, allele, fields, sequence, pair, alt, chrom, goesOn, refusal } = read;
  return {
    file,
    number,
    line,
    id,
    start,
    end,
    strand,
    split,
    allele,
    fields,
    sequence,
    pair,
    alt,
    chrom,
    goesOn,
    refusal,
  };
}

export const changed = (input: Input, changes: Partial<Input>): Input =>
  Object.assign(inputOf(input, input.file, input.number), changes);

export interface Records {
  readonly count: number;
  at(index: number): RecordPlace & Partial<Input>;
  /** Where the records are nothing but names: name `i` lies from `nameStarts[i]` to a line feed. */
  readonly packed?: { names: Uint8Array; nameStarts: Uint32Array };
}

export const listedRecords = (inputs: readonly RecordPlace[]): Records => ({
  count: inputs.length,
  at: (index) => inputs[index] as RecordPlace,
});

/** Records of a sequence file, for which no object is made until one is asked for. */
export const packedRecords = (
  file: string,
  firstNumber: number,
  names: Uint8Array,
  nameStarts: Uint32Array,
): Records => ({
  count: nameStarts.length - 1,
  at: (index) => ({
    file,
    number: firstNumber + index,
    id: toText(names.subarray(at(nameStarts, index), at(nameStarts, index + 1) - 1)),
  }),
  packed: { names, nameStarts },
});

/** Gives `head` those of a row's keys that apply to this input. */
export function withHeadOf<Head extends RowHead>(
  head: Head,
  { start, end, strand, split, allele, fields }: RowHead,
): Head {
  if (start !== undefined) [head.start, head.end] = [start, end];
  if (strand) head.strand = strand;
  if (split !== undefined) head.split = split;
  if (allele) head.allele = allele;
  if (fields) head.fields = fields;
  return head;
}

/** Without the letters, which whoever keeps a place should not keep alive. */
export function placeOf(input: RecordPlace): RecordPlace {
  const { file, number, line, id } = input;
  return withHeadOf(line === undefined ? { file, number, id } : { file, number, line, id }, input);
}

/** A record's place, as messages give it. */
export function recordName({ file, number, line, id, allele, strand }: RecordPlace): string {
  const part = `${allele === "alt" ? ", alternative allele" : ""}${strand === "-" ? ", minus strand" : ""}`;
  return `${file}: ${line === undefined ? `record ${number}` : `line ${line}`} (${quoted(id, 40)})${part}`;
}

/** What positions in an input count from. Those on the minus strand count from its own start. */
export const originOf = ({ start = 0, strand }: RecordPlace): number => (strand === "-" ? 0 : start);

/** Where a range that counts from an input's origin lies in its record. */
export function inRecord(input: RecordPlace & Partial<Input>, start: number, end: number): [number, number] {
  if (input.strand !== "-") return [start, end];
  const last = (input.start ?? 0) + (input.sequence?.length ?? 0);
  return [last - end, last - start];
}
