// `scitok/io`: readers for sequence, molecule and expression files.
export { type ErrorCode, ScitokError } from "../base/errors.js";
export { readGenes } from "./expression/gene-list.js";
export { readExpression } from "./expression/read.js";
export { ColumnError } from "./faults.js";
export { readRecords } from "./records/read.js";
export { readRegions } from "./reference/regions.js";
export { readVariants } from "./reference/variants.js";
export type * from "./types.js";
export * from "../judges/index.js";
