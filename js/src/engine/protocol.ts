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
  encode(count: number, masked: number, flags: number, maxLength: number, padId: number): boolean;
  decode(count: number, keepsSpecialTokens: boolean): Uint8Array | undefined;
  findToken(size: number): number;
  listTokens(): Uint8Array | undefined;
  describe(): Facts | undefined;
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

/** `Tokenizer` and `Framing` in cpp/pipeline/tokenizer.h say what these mean. The arrays are copies. */
export interface Facts {
  kind: Uint8Array;
  /** In the order of `ROLES`; -1 for none. */
  specialIds: Int32Array;
  opening: Int32Array;
  closing: Int32Array;
  types: Int32Array;
  binEdges?: Float64Array;
  maxLength?: number;
  vocabSize: number;
  idLimit: number;
  clsPerSegment: boolean;
  endsAreOptional: boolean;
  opensByDefault: boolean;
  closesByDefault: boolean;
  padsLeft: boolean;
  truncatesLeft: boolean;
  takesTokenTypes: boolean;
  needsSpaces: boolean;
}

export const ROLES = ["bos", "eos", "unk", "sep", "pad", "cls", "mask"] as const;

export const InputForm = { ascii: 0, string: 1, brokenString: 2, bytes: 3, float64: 4, float32: 5, tpm: 6 } as const;

export const Flag = {
  opens: 1,
  closes: 2,
  tracks: 4,
  cleans: 8,
  truncates: 16,
  truncatesLeft: 32,
  padsLeft: 64,
  unbounded: 128,
  // Both together pad to whichever is longer.
  padsToLongest: 256,
  padsToMaxLength: 512,
} as const;

// Tables of 32-bit numbers: each field's place in a record, and the size of a record.
export const InputField = { start: 0, end: 1, form: 2, size: 3 } as const;
export const RowField = { end: 0, length: 1, lossy: 2, size: 3 } as const;
export const NoticeField = { row: 0, code: 1, start: 2, end: 3, tokens: 4, limit: 5, size: 6 } as const;
export const ResultField = { ids: 0, spans: 1, rows: 2, notices: 3, noticeCount: 4 } as const;

/** Reads a table, whose size the caller knows. */
export const at = (table: ArrayLike<number>, index: number): number => table[index] as number;
