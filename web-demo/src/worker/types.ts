// What the worker gives to the page.
import type { Kind, NoticeCode } from "scitok";
import type { ExpressionOptions, RecordOptions } from "scitok/io";
import type { Tab } from "../catalog/tabs.js";
import type { Choice } from "../catalog/tokenizers.js";
import type { Spans } from "../spans.js";

export type Input = string | Float64Array;

/** A record or a sample. */
export interface Entry {
  id: string;
  input: Input;
  genes?: readonly string[];
  /** What the user should know about how it was read. */
  remarks?: string[];
  /** Why it has no input. */
  problem?: string;
}

/** What a file, or the editor, holds. */
export interface Contents {
  tab: Tab;
  entries: Entry[];
  /** Whether reading stopped at the page's limit. */
  isPartial: boolean;
}

export interface Settings {
  clean: boolean;
  isTpm: boolean;
}

/** The notices of one tokenizer that have one code and one fix. */
export interface Trouble {
  code: NoticeCode | "spacing";
  /** The setting that mends it. */
  fix: keyof Settings | undefined;
  spans: Spans;
  /** For the first of the spans only, since a genome can have millions. */
  messages: string[];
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
  options: { clean?: true; unit?: "tpm" };
  ids: Int32Array;
  offsets: Spans;
  /** The strings of the ids in use. */
  vocabulary: Map<number, string>;
  troubles: Trouble[];
}

export interface Failure {
  slot: number;
  choice: Choice;
  message: string;
  offset: number | undefined;
}

export interface HubAccess {
  hubUrl: string;
  token: string;
}

/** For a file that the readers cannot make out by themselves. */
export type Hints = Pick<RecordOptions, "format" | "column"> & Pick<ExpressionOptions, "samples">;
