// From the values that were read to a checked sample, in the order of the model's genes.
import { option, phrase } from "../../base/phrase.js";
import { quoted } from "../../base/wording.js";
import { type Place, reject } from "../faults.js";
import type { ExpressionOptions, ExpressionSample } from "../types.js";
import type { GeneOrder } from "./genes.js";
import { checkUnit, likelyUnit, type Profile, scaleToTpm, unitEvidence } from "./units.js";

/** A gene's parts are added up, unless the values may be logarithms. Any other repeat must be 0, or a copy. */
function mergeRepeats(place: Place, values: Float64Array, held: Float64Array, order: GeneOrder, canAdd: boolean): void {
  for (const [gene, repeats] of order.repeats) {
    let sum = values[gene] ?? 0;
    for (const { entry, isPart } of repeats) {
      const value = held[entry] ?? 0;
      if ((isPart && canAdd) || sum === 0 || value === 0) sum += value;
      else if (isPart || !Object.is(value, sum)) {
        const problem = `the gene ${quoted(order.genes[gene] ?? "", 40)} has more than one value`;
        const advice = phrase`keep one for each gene and sample, head the column that names the samples "sample", or pass ${option("verbatim", true)} to take the first`;
        reject(place, problem, { advice });
      }
    }
    values[gene] = sum;
  }
}

export function sampleOf(
  place: Place,
  profile: Profile,
  order: GeneOrder,
  hasLengths: boolean,
  { unit, expects, verbatim, findUnit }: ExpressionOptions,
): ExpressionSample {
  const { id, held } = profile;
  const { genes, entries, missing, repeated } = order;
  const evidence = unitEvidence(profile, hasLengths);
  // A model of certain genes takes log10(1 + TPM). Others take any values.
  const needed = unit ?? (expects?.genes && "log");
  if (needed && !verbatim) checkUnit(place, id, needed, evidence, hasLengths);

  const values = new Float64Array(entries.length);
  for (let i = 0; i < values.length; i++) values[i] = held[entries[i] ?? -1] ?? 0;
  const units = unit ? [unit] : evidence.units;
  if (!verbatim) mergeRepeats(place, values, held, order, units.length > 0 && !units.includes("log"));
  const isConverted = unit === "counts" || unit === "fpkm";
  const scale = scaleToTpm(profile);
  return {
    id,
    values: isConverted ? values.map((value) => value * scale) : values,
    genes,
    missing,
    repeated,
    ...(findUnit && { unit: isConverted ? "tpm" : (unit ?? likelyUnit(evidence, profile)) }),
  };
}
