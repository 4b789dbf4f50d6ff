// `scitok/train`: learns a tokenizer from sequences, and writes any tokenizer for Hugging Face's libraries.
export { type ErrorCode, ScitokError } from "../base/errors.js";
export { type ExportedFiles, exportTokenizer } from "./export/export.js";
export { trainTokenizer } from "./train.js";
export type * from "./types.js";
