import type { SpecialIds } from "../../base/types.js";
import type { CellRule } from "../core.js";

/** All that tells one single-cell model from another, once its files are read. */
export interface CellModel {
  rule: CellRule;
  /** By gene or special token. A model without one writes text. */
  vocabulary: ReadonlyMap<string, number> | undefined;
  specialIds: SpecialIds;
  opening: readonly number[];
  closing: readonly number[];
  maxLength: number;

  /** Which of a file's names it prefers. */
  reads: "ensembl-ids" | "symbols";
  /** The gene that it takes a name for, if any. */
  geneOf(name: string): string | undefined;
  /** Whether the columns of one gene are summed. */
  merges: boolean;
  medians?: ReadonlyMap<string, number>;
  padValue?: number;

  isHuman: boolean;
  /** Otherwise any rising function of the counts will do, such as their logarithm. */
  needsRawCounts: boolean;
  obeysFilterPass: boolean;
  /** The seed of its authors' generator, if that runs on from cell to cell. */
  runningSeed?: number;
}
