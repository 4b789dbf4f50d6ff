import type { Tokenizer } from "../base/types.js";
import type { FileSource, RecordOptions } from "../io/types.js";
import type { SequenceKind } from "../judges/kind.js";

/** Files, or records that have been read already. A string is a path. */
export type TrainingSource =
  FileSource | Iterable<FileSource | { sequence: string }> | AsyncIterable<{ sequence: string }>;

export type TrainingMethod = "bpe" | "kmers" | "atoms";

export interface TrainOptions extends Pick<RecordOptions, "column" | "onNote"> {
  /** Default `"bpe"`. */
  method?: TrainingMethod | undefined;
  /** The most tokens, the five special ones included. `bpe` needs it. */
  vocabSize?: number | undefined;
  /** For `kmers`: the letters in a token. */
  k?: number | undefined;
  /** By default it is told from the records, and one of another kind is an error. If given, such records are skipped. */
  kind?: SequenceKind | undefined;
  /** Of a longer input, an even sample of this many letters is taken. Default 100 million. */
  maxLetters?: number | undefined;
  /** Chooses the sample. Default 0. */
  seed?: number | undefined;
  inputFormat?: RecordOptions["format"];
  noHeader?: boolean | undefined;
  onProgress?: ((progress: TrainingProgress) => void) | undefined;
  signal?: AbortSignal | undefined;
}

export interface TrainingProgress {
  phase: "reading" | "merging" | "measuring";
  /** Those read so far. */
  letters: number;
  /** The vocabulary so far, and its letters per token on the input that it is learned from. Both are 0 while reading. */
  vocabSize: number;
  lettersPerToken: number;
}

/** How the vocabulary does if it is cut to `vocabSize`. */
export interface CurvePoint {
  vocabSize: number;
  /** On held-out input. */
  lettersPerToken: number;
  /** The share of tokens that are used less than a tenth as often as the average one. */
  rareShare: number;
}

export interface TrainingReport {
  method: TrainingMethod;
  records: number;
  /** Records that were not of the `kind` that was asked for. */
  skipped: number;
  letters: number;
  /** Whether there were more than `maxLetters`. */
  sampled: boolean;
  /** The letters that it learned from: those of the sample, without N and gaps in DNA and RNA. */
  trainedLetters: number;
  /** If it is 0, the input was too short to hold any out, and `curve` is measured on the input itself. */
  heldOutLetters: number;
  /** For `bpe`, each power of two. The last point is the whole vocabulary. */
  curve: CurvePoint[];
  /** That of the last point. */
  rareShare: number;
}

export interface TrainedTokenizer extends Tokenizer {
  readonly training: TrainingReport;
}
