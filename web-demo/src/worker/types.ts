// What passes between the page and the worker.
import type { Kind, Notice, NoticeFix } from "scitok";
import type { SequenceRecord, TaggedRegion } from "scitok/io";
import type { Failure } from "../base/failure.js";
import type { Spans } from "../base/spans.js";
import type { Tab } from "../catalog/tabs.js";
import type { Choice } from "../catalog/tokenizers.js";
import type { Fixes, Hints } from "../work/work.js";
import type { FlagCounts } from "./flags.js";

export type Input = string | Float64Array;

/** Where the records come from. */
export interface Source {
  /** Differs between sources that give other records. */
  key: string;
  tab: Tab;
  content: string | File;
  /** Whether `content` was typed or pasted, and so may be one bare sequence. */
  isPasted: boolean;
  hints: Hints;
  verbatim: boolean;
  unit: Fixes["unit"];
  geneList: File | undefined;
}

/** A record or a sample. */
export interface Entry {
  id: string;
  input: Input;
  /** The whole title line, where that says more than the id. */
  title?: string | undefined;
  place?: SequenceRecord["place"];
  /** Why it has no input. */
  problem?: string;
}

/** The rows of an expression table, which all of its samples share. */
export interface Genes {
  names: readonly string[];
  /** For each gene, whatever else its file calls it, with tabs between: the page is slow to receive many arrays. */
  aliases: readonly string[];
  /** The positions of the gene list's genes that the table lacks, and of those that it has more than once. */
  missing: number[];
  repeated: number[];
}

/** What a file, or the editor, holds. */
export interface Contents {
  entries: Entry[];
  genes?: Genes;
  /** What the user said of the values, or else what they show. Counts and FPKM have been turned into TPM. */
  unit?: Fixes["unit"];
  /** Whether reading stopped at the page's limit. */
  isPartial?: boolean;
  /** Whether they are from FASTA or its kin. */
  hasTitles?: boolean;
  /** What the reader decided or left out. */
  notes: string[];
  /** The headers of the table that the records are from. */
  columns?: readonly string[];
  /** Why nothing could be read. */
  failure?: Failure;
}

/** A tokenizer's notice, or a reader's or a judge's verdict in that shape. */
export type Finding = Pick<Notice, "start" | "end" | "problem"> &
  Partial<Pick<Notice, "cause" | "verdict" | "isLoss" | "message" | "advice" | "fix">> & { code: string };

/** The findings that have one code and one fix. */
export interface NoticeGroup extends Pick<Finding, "code" | "cause" | "fix"> {
  spans: Spans;
  /** For the first of the spans only, since a genome can have millions. */
  problems: string[];
  /** For each equal part of the input, whether a span touches it. */
  overview: Uint8Array;
}

/** A tokenizer that gave no ids, and why. */
export interface Refusal {
  /** Its place among the chosen tokenizers. */
  slot: number;
  choice: Choice;
  notices: NoticeGroup[];
  /** Whether the meaning is in doubt, so that the input has ids if it is read as typed. */
  isDoubt: boolean;
}

export interface Tokens {
  ids: Int32Array;
  offsets: Spans;
  /** The strings of the ids in use. */
  vocabulary: Map<number, string>;
  unknownId: number | undefined;
}

/** How one tokenizer reads the input. */
export interface Lane extends Tokens, Omit<Refusal, "isDoubt"> {
  kind: Kind;
  maxLength: number;
  specials: Set<number>;
  binEdges: Float64Array | undefined;
  caseMatters: boolean;
  /** The case that the input was put in, and what `encode` then needs to give these ids. */
  letterCase: "upper" | "lower" | undefined;
  options: NoticeFix;
  /** What was read otherwise than it is written. */
  mends: string[];
  /** The tagged stretches that this model reads as such. */
  regions: TaggedRegion[];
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
