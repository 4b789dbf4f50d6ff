import type { Phrase } from "../../base/phrase.js";
import type { Kind, LostText, Notice, NoticeCode, SpecialIds } from "../../base/types.js";
import type { FileSource, RecordFormat } from "../types.js";

/** A table's cells that go along with a record, by header. */
export type Fields = Record<string, string | number | null>;

/** A record that has been read already. Those of `readRecords`, `readRegions` and `readExpression` will do. */
export type InputRecord = { id: string; fields?: Fields | undefined } & (
  { sequence: string; pair?: string | undefined } | { values: Float64Array }
);

export type RecordSource = FileSource | readonly FileSource[] | Iterable<InputRecord> | AsyncIterable<InputRecord>;

/** The options that shape rows, however their ids were made. */
export interface DatasetOptions {
  /** The most tokens in a row, special ones included. Longer records are cut. */
  maxLength?: number | undefined;
  /** Pads every row to `maxLength`, and adds an attention mask. */
  pad?: boolean | undefined;
  /** Adds `split`. Each split has a share of the records, or a list of their names. The rest is "train". */
  holdout?: Readonly<Record<string, number | readonly string[]>> | undefined;
  /** Changes which records a share takes. Default 0. */
  seed?: number | undefined;
  /** Fails on the first notice, other than that of a cut that was asked for. */
  strict?: boolean | undefined;
  /** Leaves out the records on which `strict` would fail, and those that are refused. */
  skipLossy?: boolean | undefined;
  /** Told of every notice in the input's order, those of skipped records too. A promise is waited for. */
  onNotice?: ((notice: Notice, record: RecordPlace) => unknown) | undefined;
  signal?: AbortSignal | undefined;
}

/** The flags of `scitok encode`, in camel case. docs/command.md explains them. */
export interface EncodeRecordsOptions extends DatasetOptions {
  inputFormat?: RecordFormat | undefined;
  column?: string | number | undefined;
  idColumn?: string | number | undefined;
  noHeader?: boolean | undefined;
  pairColumn?: string | undefined;
  keep?: readonly string[] | undefined;
  label?: readonly string[] | undefined;
  keepCase?: boolean | undefined;
  clean?: boolean | undefined;

  /** A BED file. The source is then its reference. */
  regions?: FileSource | undefined;
  /** A VCF file or a table of variants. The source is then its reference, and each variant has two rows. */
  variants?: FileSource | undefined;
  flank?: number | undefined;
  length?: number | undefined;
  firstPosition?: number | undefined;
  skipMismatches?: boolean | undefined;

  /** The model's genes in its order, or a file of them. */
  genes?: FileSource | readonly string[] | undefined;
  samples?: "rows" | "columns" | undefined;
  unit?: "tpm" | "counts" | "fpkm" | "log" | undefined;

  /** Cuts each record's tokens into rows of `maxLength`, of which neighbours share `stride`. */
  windows?: boolean | undefined;
  stride?: number | undefined;
  /** Cuts each record into stretches of this many letters, which are tokenized one by one. */
  windowBases?: number | undefined;
  stepBases?: number | undefined;
  /** Leaves out the windows, or else the records, in which a larger share of the letters is N. */
  maxN?: number | undefined;
  /** After each row comes that of its reverse complement. */
  bothStrands?: boolean | undefined;
  offsets?: boolean | undefined;

  /** A record that is refused gives an empty row with the notice, and the stream goes on. */
  keepRefused?: boolean | undefined;
  /** Told how many bytes of all files have been read, and which file is being read. */
  onProgress?: ((progress: { file: string; loaded: number }) => void) | undefined;
  workers?: Workers | undefined;
  /** About how many letters are tokenized at once. No row depends on it. */
  batchLetters?: number | undefined;
}

/** What a row says besides its tokens. */
export interface RowHead {
  id: string;
  /** Where a window or a variant's stretch lies in its record. */
  start?: number | undefined;
  end?: number | undefined;
  strand?: "+" | "-" | undefined;
  split?: string | undefined;
  allele?: "ref" | "alt" | undefined;
  /** Of an allele: the ids that differ from those of the other. */
  changed?: [start: number, end: number];
  fields?: Fields | undefined;
}

/** Where a record, a window of bases or an allele came from. */
export interface RecordPlace extends RowHead {
  file: string;
  /** That of its record within the file, from 1. */
  number: number;
  /** Of a variant: its line in that file. */
  line?: number | undefined;
}

/** Ids, and the arrays that run along with them if an option or the model asks for them. */
export interface TokenArrays {
  ids: Int32Array;
  tokenTypeIds?: Uint32Array | undefined;
  attentionMask?: Uint8Array | undefined;
  /** A start and an end in the record for each id, or 0 and 0 for a token that was added. */
  offsets?: Uint32Array | undefined;
  values?: Float32Array | undefined;
}

export interface Row extends RowHead, TokenArrays {
  /** For a model that takes text. There are no ids then. */
  text?: string;
  /** Their `start` and `end` count in the record. A window has those that touch it. */
  notices: Notice[];
}

/** Rows back to back, with no object for each. A block is good until the next block is asked for. */
export interface Block extends TokenArrays {
  /** Where each row ends in `ids`. Ids after the last end begin a row that goes on in the next block. */
  ends: Uint32Array;
  texts?: string[] | undefined;
  head(row: number): RecordPlace;
  /**
   * The heads as bytes, where they hold nothing else. Row `i` is of record `records[i]`, whose name lies in `names`
   * from `nameStarts[records[i]]` to a line feed. `spans` has a start and an end for each window.
   */
  packedHeads?:
    { names: Uint8Array; nameStarts: Uint32Array; records: Uint32Array; spans?: Uint32Array | undefined } | undefined;
}

export interface BlockOptions {
  /** The rows of a record with up to this many ids wait for its end, so that none comes before its error. */
  heldIds?: number | undefined;
  /** No row goes on in the next block, however long it is. */
  wholeRows?: boolean | undefined;
  /** Told which characters each record loses. */
  onLost?: ((lost: LostText[], record: RecordPlace) => void) | undefined;
}

/** What a writer must know before the first row. */
export interface Schema {
  kind: Kind;
  /** One more than the largest id. */
  idLimit: number;
  vocabSize: number;
  /** The model's limit in tokens, or `Infinity`. */
  maxLength: number;
  specialIds: SpecialIds;
  /** What one input of the model is called: "record", "window", "variant" or "cell". */
  noun: string;
  /** With "alleles", rows 2i and 2i + 1 are the reference and the alternative of one variant. */
  content: "ids" | "alleles" | "text";
  arrays: readonly Exclude<keyof TokenArrays, "ids">[];
  /** The keys of each head besides `id` and `fields`, and those of `fields` that hold text and numbers. */
  head: readonly ("start" | "end" | "strand" | "split")[];
  textFields: readonly string[];
  numberFields: readonly string[];
  /** The length of every row, if they are padded. */
  width?: number | undefined;
  /** Those of the stream's options that say how the rows were made. */
  options: Readonly<Record<string, unknown>>;
}

/** The notices of one code. What was mended has a tally for each cause. */
export interface Tally {
  code: NoticeCode;
  records: number;
  /** Characters or values. Undefined for a code that is about a record as a whole. */
  places: number | undefined;
  first: { notice: Notice; record: RecordPlace };
}

/** Something that was decided about a file, or about the whole input. */
export interface SummaryNote {
  code: string;
  file?: string;
  problem: string;
  advice: Phrase;
}

/** Plain data, which is whole once the last row has been taken. */
export interface Summary {
  /** Those that were read, less the ones that were left out whole. */
  records: number;
  rows: number;
  /** Without padding. */
  tokens: number;
  /** Or values: all that the model was given. */
  characters: number;
  /** How many of those it cannot see, with the sound letters of an unknown k-mer or word. */
  lost: number;
  /** What `skipLossy` left out, in the schema's `noun`. */
  skipped: number;
  empty: { count: number; first?: RecordPlace };
  /** With `holdout`: the rows of each split. */
  splits?: Record<string, number>;
  notices: Tally[];
  notes: SummaryNote[];
}

/** It can be read once: row by row, or in blocks. */
export interface RowStream extends AsyncIterable<Row> {
  readonly schema: Schema;
  readonly summary: Summary;
  blocks(options?: BlockOptions): AsyncIterable<Block>;
}

/** Plain data for `postMessage`, with the buffers that may be moved. Its other members are not public. */
export interface Message {
  transfer: ArrayBuffer[];
}

export interface Job extends Message {
  letters: number;
}

/** Other threads, each of which has the same tokenizer and answers a job with `runJob`. */
export interface Workers {
  /** How many jobs they can hold at present. */
  readonly capacity: number;
  /** Undefined leaves the job to the calling thread. */
  offer(job: Job): Promise<Message> | undefined;
}
