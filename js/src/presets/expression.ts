import { BOOLEAN, NUMBER } from "../base/checks.js";
import type { PresetEntry } from "./rule.js";

const OPTIONS = { bins: NUMBER, minValue: NUMBER, maxValue: NUMBER, normalizationFactor: NUMBER, prependCls: BOOLEAN };

export const EXPRESSION = {
  /**
   * @trap Exactly 0 is id 0. NaN, or a value at or over the top edge, becomes `<pad>`
   * @checked Its class
   */
  binned: {
    title: "Binned values",
    summary: "expression or methylation values in bins of equal width",
    kind: "expression",
    options: OPTIONS,
    rule: { pythonClass: "BinnedOmicTokenizer" },
  },
  /**
   * @trap Takes log10(1 + TPM) of 19,062 genes in its own order: pass `unit: "tpm"` for TPM
   * @checked Its class, with the values of its config on the hub
   */
  bulkrnabert: {
    title: "BulkRNABert (TCGA)",
    summary: "log10(1 + TPM) of 19,062 genes in 64 bins",
    kind: "expression",
    options: OPTIONS,
    rule: {
      pythonClass: "BinnedOmicTokenizer",
      defaults: { normalizationFactor: 5.547176906585117 },
      valueCount: 19062,
    },
  },
} satisfies Record<string, PresetEntry>;
