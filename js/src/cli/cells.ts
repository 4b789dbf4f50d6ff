// Single-cell models. Only a command that names one loads this.
import { type CellTokenizer, encodeCells } from "../cells/index.js";
import type { FileSource, RowStream } from "../io/index.js";
import { flagFor, wrongUsage } from "./terminal.js";

export { loadCellTokenizer, runCellJob } from "../cells/index.js";

const OPTIONS = ["layer", "keep", "label", "samples", "maxLength", "pad", "holdout", "seed", "workers", "onProgress"];

export function rowsOfCells(tokenizer: CellTokenizer, sources: FileSource[], options: object): RowStream {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const [unfit] = given.find(([option]) => !OPTIONS.includes(option)) ?? [];
  if (unfit) wrongUsage(`${flagFor({ option: unfit, text: unfit })} is not for a single-cell model`);
  const paths = sources.filter((source) => typeof source === "string");
  if (paths.length < sources.length && sources.length > 1) wrongUsage("a pipe of cells must be the only input");
  return encodeCells(tokenizer, paths.length > 0 ? paths : (sources[0] as Blob), Object.fromEntries(given));
}
