import type { CellModel } from "./model.js";

/** Its authors write a gene whose stored count is zero, and their draws depend on it. */
export const cell2sentence = (isVerbatim: boolean): CellModel => ({
  rule: { ranks: true, shufflesTies: true, keepsZeros: isVerbatim, binCount: 0 },
  vocabulary: undefined,
  specialIds: {},
  opening: [],
  closing: [],
  maxLength: Infinity,
  reads: "symbols",
  // A name with a space would read as two genes.
  geneOf: (name) => (isVerbatim || /^\S+$/.test(name) ? name.toUpperCase() : undefined),
  merges: false,
  isHuman: false,
  needsRawCounts: false,
  obeysFilterPass: false,
  runningSeed: 42,
});
