// What the core exports, and the enums and structs that it shares: see boundary.ts, which scripts/boundary.js generates.
// A call that can fail returns 0, and `takeFailure` then says why. An address that it returns may be negative.
import { Flag, RowField } from "./boundary.js";

export * from "./boundary.js";

export const TRUNCATES = Flag.truncatesLongest | Flag.truncatesFirst;

/**
 * Reads a table, whose size the caller knows. It takes one type of array: V8 learns what a function is given for all
 * its callers at once, and a mix makes each read several times as slow.
 */
export const at = (table: Uint32Array, index: number): number => table[index] as number;

/** Reads the table of a call's rows. */
export const fieldOf = (rows: ArrayLike<number>, row: number, field: number): number =>
  rows[RowField.size * row + field] as number;
