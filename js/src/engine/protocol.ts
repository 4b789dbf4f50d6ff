// What cpp/bindings exports. A call that can fail returns false, 0, null or undefined, and `takeFailure` then says why.
// A typed array that a call returns is a view of the module's memory, good until the next call.
import type { Host } from "./host.js";

export interface Core {
  readonly HEAPU8: Uint8Array<ArrayBuffer>;
  readonly HEAP32: Int32Array<ArrayBuffer>;
  readonly HEAPU32: Uint32Array<ArrayBuffer>;
  setHost(host: Host): void;
  /** Null stands for running out of memory. */
  takeFailure(): Failure | null;
  reserveInput(size: number): number;
  recycleInput(): void;
  resultsAddress(): number;
  recycleResults(): void;
  startLoading(): CoreLoading | null;
  startReading(format: number, keepsCase: boolean): CoreReader | null;
}

export interface Failure {
  code: Uint8Array;
  message: Uint8Array;
  file: Uint8Array;
  offset?: number;
  row?: number;
  isInPair: boolean;
}

export interface CoreLoading {
  addFile(name: string, size: number): Uint8Array | undefined;
  addAbsent(name: string): boolean;
  attempt(rule: string, options: string): Uint8Array | undefined;
  warnings(): { code: Uint8Array; message: Uint8Array }[];
  take(): CoreTokenizer;
  delete(): void;
}

export interface CoreTokenizer {
  encode(count: number, masked: number, flags: number, maxLength: number, stride: number, padId: number): boolean;
  openStream(
    masked: number,
    flags: number,
    maxLength: number,
    stride: number,
    form: number,
    chunkSize: number,
  ): CoreStream | null;
  encodeAhead(size: number, flags: number): Uint8Array | undefined;
  decode(count: number, keepsSpecialTokens: boolean): Uint8Array | undefined;
  findToken(size: number): number;
  listTokens(): Uint8Array | undefined;
  describe(): Facts | undefined;
  /** The tokenizer is freed once it and all its clones are deleted. */
  clone(): CoreTokenizer;
  delete(): void;
}

export interface CoreStream {
  append(size: number, aheadSize: number): boolean;
  drain(hasAllText: boolean): boolean;
  delete(): void;
}

export interface CoreReader {
  listTitles(): void;
  feed(size: number): boolean;
  finish(): boolean;
  splitRecord(letters: number): boolean;
  dropFinished(): boolean;
  ids(): Uint8Array;
  sequences(): Uint8Array;
  ends(): Uint32Array;
  lowerCaseCounts(): Uint32Array;
  delete(): void;
}

/** `Tokenizer`, `Framing` and `Chunking` in cpp/pipeline say what these mean. The arrays are copies. */
export interface Facts {
  kind: Uint8Array;
  /** In the order of `ROLES`; -1 for none. */
  specialIds: Int32Array;
  spelling: Uint8Array;
  binEdges?: Float64Array;
  maxLength?: number;
  vocabSize: number;
  idLimit: number;
  /** How many special tokens go before a sequence, after it, and into a pair if the model has a rule for one. */
  openingSize: number;
  closingSize: number;
  pairFrameSize?: number;
  /** These three are there if a long input can be tokenized in chunks. */
  lookahead?: number;
  mayRefuse?: boolean;
  isSlow?: boolean;
  endsAreOptional: boolean;
  opensByDefault: boolean;
  closesByDefault: boolean;
  padsLeft: boolean;
  truncatesLeft: boolean;
  takesTokenTypes: boolean;
  needsSpaces: boolean;
  caseMatters: boolean;
}

export const ROLES = ["bos", "eos", "unk", "sep", "pad", "cls", "mask"] as const;

export const InputForm = { ascii: 0, string: 1, brokenString: 2, bytes: 3, float64: 4, float32: 5, tpm: 6 } as const;

export const InputRole = { first: 0, second: 1 << 8, mask: 2 << 8 } as const;

/** `Request` in cpp/pipeline/request.h says what these mean. */
export const Flag = {
  addsOpening: 1,
  addsClosing: 2,
  cleans: 4,
  givesOffsets: 8,
  givesNotices: 16,
  givesTypes: 32,
  truncatesLeft: 64,
  padsLeft: 128,
  // Both together pad to whichever is longer.
  padsToLongest: 256,
  padsToMaxLength: 512,
  // Both together stand for the second sequence alone.
  truncatesLongest: 1024,
  truncatesFirst: 2048,
} as const;
export const TRUNCATES = Flag.truncatesLongest | Flag.truncatesFirst;

export const NOTICE_CODES = [
  "unknown",
  "dropped",
  "replaced",
  "out-of-range",
  "extra-special",
  "mask-lost",
  "too-long",
  "truncated",
  "wrong-unit",
  "wrong-length",
  "already-split",
] as const;
export const STAGE_CAUSES = [undefined, "read-as-padding", "lower-cased", "not-sequence"] as const;

// Tables of 32-bit numbers: each field's place in a record, and the size of a record.
export const InputField = { start: 0, end: 1, formAndRole: 2, size: 3 } as const;
export const RowField = { end: 0, length: 1, lostSize: 2, secondStart: 3, secondEnd: 4, size: 5 } as const;
export const PlaceField = { input: 0, start: 1, end: 2, size: 3 } as const;
/** `kind` has a byte each for the code, the cause and whether the notice is of a pair's second sequence. */
export const NoticeField = { row: 0, kind: 1, start: 2, end: 3, count: 4, limit: 5, size: 6 } as const;
export const ResultField = {
  ids: 0,
  idCount: 1,
  spans: 2,
  types: 3,
  rows: 4,
  rowCount: 5,
  places: 6,
  notices: 7,
  noticeCount: 8,
  position: 9,
  narrowIds: 10,
  narrowIdCount: 11,
} as const;

/** Reads a table, whose size the caller knows. */
export const at = (table: ArrayLike<number>, index: number): number => table[index] as number;
