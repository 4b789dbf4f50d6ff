import type { CellModelName } from "scitok/cells";
import type { FileRef } from "./file-ref.js";

/** What the user has opened and chosen in Cells. With no files, the example is on show. */
export interface CellsWork {
  files: FileRef[];
  /** Those of all the models. */
  dictionaries: FileRef[];
  model: CellModelName;
  layer: string | undefined;
  verbatim: boolean;
  cell: number;
}

export const NO_CELLS: CellsWork = {
  files: [],
  dictionaries: [],
  model: "geneformer-v1",
  layer: undefined,
  verbatim: false,
  cell: 0,
};
