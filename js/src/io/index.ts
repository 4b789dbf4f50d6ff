// `scitok/io`: readers for sequence, molecule and expression files.
export { type ErrorCode, ScitokError } from "../errors.js";
export { readExpression } from "./expression/read.js";
export { readRecords } from "./records/read.js";
export type * from "./types.js";
