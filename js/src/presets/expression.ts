import { BOOLEAN, invalidArgument, NUMBER } from "../base/checks.js";
import { option, phrase } from "../base/phrase.js";
import type { PresetEntry, PresetOptions } from "./entry.js";
import { wholeNumber } from "./parts.js";
import type { Spec } from "./spec.js";

const OPTIONS = {
  bins: wholeNumber(1, 2 ** 20),
  minValue: NUMBER,
  maxValue: NUMBER,
  normalizationFactor: ["a finite number over 0", (value) => NUMBER[1](value) && (value as number) > 0],
  prependCls: BOOLEAN,
} satisfies PresetEntry["options"];

function binned(options: PresetOptions, factor = 1): Spec {
  const { bins: count = 64, minValue: min = 0, maxValue: max = 1, normalizationFactor: divisor = factor } = options;
  if (!(min < max && Number.isFinite(max - min)))
    invalidArgument(phrase`${option("minValue")} must be under ${option("maxValue")}`);
  const spec: Spec = { bins: { count, min, max, divisor }, decoders: [{ type: "Spaces" }] };
  return options.prependCls ? { ...spec, opening: ["<cls>"] } : spec;
}

const TCGA_FACTOR = 5.547176906585117;
const GTEX_FACTOR = 5.873553674586928;
const GENES = { count: 19062, sha256: "ce44c2b58a3577878f43aa00fa4d940a090d678bd007f1dbd27ecb58c63d7ec5" };

export const EXPRESSION = {
  /**
   * @trap Exactly 0 is id 0, and NaN is `<pad>`
   * @checked Its class
   */
  binned: {
    kind: "expression",
    options: OPTIONS,
    spec: binned,
  },
  /**
   * @trap Takes log10(1 + TPM) of 19,062 genes in its own order: pass `unit: "tpm"` for TPM
   * @checked Its class, with the values of its config on the hub
   */
  bulkrnabert: {
    kind: "expression",
    options: OPTIONS,
    recognizes: ({ outline }) => [TCGA_FACTOR, GTEX_FACTOR].includes(outline.bins?.divisor ?? 0),
    spec: (options) => ({ ...binned(options, TCGA_FACTOR), valueCount: GENES.count, expects: { genes: GENES } }),
  },
} satisfies Record<string, PresetEntry>;
