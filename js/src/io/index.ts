// `scitok/io`: from sequence, molecule and expression files to records, to rows of ids, and to files of those.
export { type ErrorCode, ScitokError } from "../base/errors.js";
export { readGenes } from "./expression/gene-list.js";
export { readExpression } from "./expression/read.js";
export { ColumnError } from "./faults.js";
export { readRecords } from "./records/read.js";
export { readRegions } from "./reference/regions.js";
export { readVariants } from "./reference/variants.js";
export type * from "./types.js";
export * from "../judges/index.js";
export { encodeRecords } from "./encode/encode-records.js";
export { type FinishedRow, type RowModel, rowsFrom } from "./encode/finished-rows.js";
export { runJob } from "./encode/jobs.js";
export { recordName } from "./encode/records.js";
export { type Stats, statsOf } from "./encode/stats.js";
export type * from "./encode/types.js";
export * as wording from "./wording.js";
export type { Sink } from "./writers/byte-writer.js";
export type { DatasetFileOptions } from "./writers/columns.js";
export { noticeLine, writeJsonLines } from "./writers/json-lines.js";
export { NPY_FILES, type NpyFile, writeNpy } from "./writers/npy.js";
export { writeParquet } from "./writers/parquet.js";
export type {
  AlleleOptions,
  IndexedFasta,
  ReferenceSource,
  RegionOptions,
  Site,
  VariantFileOptions,
  VariantRecord,
} from "./reference/types.js";
export { identify } from "./identify.js";
