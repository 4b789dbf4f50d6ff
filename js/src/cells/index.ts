// `scitok/cells`: the tokenizers of single-cell models, and readers for their files.
export { ScitokError } from "../base/errors.js";
export { encodeCells, type EncodeCellsOptions } from "./encode.js";
export { runCellJob } from "./ranges.js";
export { loadCellTokenizer } from "./load.js";
export { listCellPresets } from "./presets.js";
export { openCells, readCells } from "./read/cells.js";
export { cellFilesAmong } from "./recognize.js";
export type * from "./types.js";
