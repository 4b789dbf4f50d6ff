// What passes between the page and the worker.
import type { Kind, NoticeCode } from "scitok";
import type { ExpressionOptions, RecordOptions } from "scitok/io";
import type { Tab } from "../catalog/tabs.js";
import type { Choice } from "../catalog/tokenizers.js";
import type { Failure } from "../base/failure.js";
import type { FlagCounts } from "./flags.js";
import type { Spans } from "../base/spans.js";

export type Input = string | Float64Array;

/** For a file that the readers cannot make out by themselves. */
export type Hints = Pick<RecordOptions, "format" | "column" | "idColumn" | "header" | "kind"> &
  Pick<ExpressionOptions, "samples">;

/** Where the records come from. The worker reads it once for each `key`. */
export interface Source {
  key: string;
  tab: Tab;
  content: string | File;
  /** Whether `content` was typed or pasted, and so may be one bare sequence. */
  isPasted: boolean;
  hints: Hints;
  keepsSpacing: boolean;
  geneList: File | undefined;
}

/** A record or a sample. */
export interface Entry {
  id: string;
  input: Input;
  /** The whole title line, where that says more than the id. */
  title?: string | undefined;
  /** Why it has no input, or may not be what was meant. */
  problem?: string;
}

/** The rows of an expression table, which all of its samples share. */
export interface Genes {
  names: readonly string[];
  /** For each gene, whatever else its file calls it. */
  aliases: readonly (readonly string[])[];
  /** The positions of the gene list's genes that the table lacks, and of those that it has more than once. */
  missing: number[];
  repeated: number[];
}

/** What a file, or the editor, holds. */
export interface Contents {
  entries: Entry[];
  genes?: Genes;
  /** Whether reading stopped at the page's limit. */
  isPartial?: boolean;
  /** FASTA and its kin, where lower case is read as upper case unless it means something to the model. */
  foldsCase?: boolean;
  /** What the reader guessed or skipped. */
  notes?: string[];
  /** The headers of the table that the records are from. */
  columns?: readonly string[];
  /** Of one bare sequence: what stands between its letters, in words. */
  spacing?: string | undefined;
  /** Why nothing could be read. */
  failure?: Failure;
}

/** The encode options that the user can turn on. A notice's `fix` is some of them. */
export interface Fixes {
  clean?: true;
  truncation?: true;
  unit?: "tpm";
}

/** The notices of one tokenizer that have one code and one fix. */
export interface NoticeGroup {
  code: NoticeCode;
  fix: Fixes | undefined;
  spans: Spans;
  /** For the first of the spans only, since a genome can have millions. */
  problems: string[];
  /** For each equal part of the input, whether a span touches it. */
  overview: Uint8Array;
}

/** How one tokenizer reads the input. */
export interface Lane {
  /** Its place among the chosen tokenizers. */
  slot: number;
  choice: Choice;
  kind: Kind;
  maxLength: number;
  specials: Set<number>;
  unknownId: number | undefined;
  binEdges: Float64Array | undefined;
  /** What `encode` needs to give these ids. */
  options: Fixes;
  /** Whether it was given the input in upper case. */
  isCaseFolded: boolean;
  caseMatters: boolean;
  ids: Int32Array;
  offsets: Spans;
  /** The strings of the ids in use. */
  vocabulary: Map<number, string>;
  notices: NoticeGroup[];
}

/** A tokenizer that gave no ids. */
export interface Refusal {
  slot: number;
  choice: Choice;
  failure: Failure;
}

/** What every job on the input is given. */
export interface Query {
  source: Source;
  record: number;
  choices: Choice[];
  fixes: Fixes;
}

/** How one tokenizer reads each record. */
export interface Tally {
  slot: number;
  choice: Choice;
  maxLength: number;
  /** Before any truncation. */
  tokens: Uint32Array;
  flags: Uint8Array;
  counts: FlagCounts;
}
