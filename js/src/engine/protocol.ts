// What cpp/bindings exports. A call that can fail returns false, 0, null or undefined, and `takeFailure` then says why.
// A typed array that a call returns is a view of the module's memory, good until the next call.
// The enums and structs that these calls share with the core are in boundary.ts, which scripts/boundary.js generates.
import { Flag, RowField } from "./boundary.js";
import type { Host } from "./host.js";
import type { Heap } from "./memory.js";

export * from "./boundary.js";

export interface Core extends Heap {
  setHost(host: Partial<Host>): void;
  /** The address of a `Failure`, or 0 if memory has run out. */
  takeFailure(): number;
  /** The address of the `Facts`. */
  describe(tokenizer: CoreTokenizer): number;
  reserveInput(size: number): number;
  recycleInput(): void;
  resultsAddress(): number;
  recycleResults(): void;
  startLoading(): object | null;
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
  mayBeMiswritten(size: number, flags: number): boolean;
  decode(count: number, keepsSpecialTokens: boolean): Uint8Array | undefined;
  openDecodeStream(keepsSpecialTokens: boolean): CoreDecodeStream | null;
  findToken(size: number): number;
  listTokens(): Uint8Array | undefined;
  /** The tokenizer is freed once it and all its clones are deleted. */
  clone(): CoreTokenizer;
  delete(): void;
}

export interface CoreStream {
  append(size: number, aheadSize: number): boolean;
  drain(hasAllText: boolean): boolean;
  delete(): void;
}

export interface CoreDecodeStream {
  next(count: number, isLast: boolean): Uint8Array | undefined;
  delete(): void;
}

export const TRUNCATES = Flag.truncatesLongest | Flag.truncatesFirst;

/**
 * Reads a table, whose size the caller knows. It takes one type of array: V8 learns what a function is given for all
 * its callers at once, and a mix makes each read several times as slow.
 */
export const at = (table: Uint32Array, index: number): number => table[index] as number;

/** Reads the table of a call's rows. */
export const fieldOf = (rows: ArrayLike<number>, row: number, field: number): number =>
  rows[RowField.size * row + field] as number;
