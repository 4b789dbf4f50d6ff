// Tells a sample's unit from its values, and turns them into TPM.
import { allocating } from "../../base/errors.js";
import { option, phrase } from "../../base/phrase.js";
import { grouped, quoted } from "../../base/wording.js";
import { type Place, reject } from "../faults.js";
import type { Unit } from "../types.js";
import { measureOf, unitInHeader } from "./columns.js";

export const UNITS = ["tpm", "counts", "fpkm", "log"] as const satisfies readonly Unit[];

const NAMES: Record<Unit, string> = { tpm: "TPM", counts: "counts", fpkm: "FPKM", log: "log10(1 + TPM)" };

const MILLION = 1e6;
/** No TPM is over a million, so no log10(1 + TPM) is over this, and no log2 of a TPM or a count is over the next. */
const LARGEST_LOG10 = 6.001;
const LARGEST_LOG2 = 25;
/** So many genes always have one that is highly expressed, and in TPM one that is no whole number. */
const MANY_GENES = 500;
/** More than the genes of proteins. Such a table is whole, so its TPM add up to a million. */
const WHOLE_TABLE = 30_000;

/** One sample: the values of the genes that are wanted, and what those of all genes have in common. */
export class Profile {
  readonly id: string;
  /** That of its column, if it has one. */
  readonly header: string;
  #held = new Float64Array(8);
  #size = 0;
  count = 0;
  sum = 0;
  /** Of the values, each divided by its length. */
  rates = 0;
  fractions = 0;
  negatives = 0;
  overLog10 = 0;
  overLog2 = 0;

  constructor(id: string, header: string) {
    this.id = id;
    this.header = header;
  }

  /** `length` is 1 unless counts are turned into TPM. A transcript that is too short for any read has 0. */
  add(value: number, length: number, isWanted: boolean): void {
    const rate = length > 0 ? value / length : 0;
    if (isWanted) this.#hold(rate);
    if (Number.isNaN(value)) return;
    this.count++;
    this.sum += value;
    this.rates += rate;
    if (!Number.isInteger(value)) this.fractions++;
    if (value < 0) this.negatives++;
    if (value > LARGEST_LOG10) this.overLog10++;
    if (value > LARGEST_LOG2) this.overLog2++;
  }

  get held(): Float64Array {
    return this.#held;
  }

  #hold(value: number): void {
    if (this.#size === this.#held.length) {
      const grown = allocating(() => new Float64Array(2 * this.#size));
      grown.set(this.#held);
      this.#held = grown;
    }
    this.#held[this.#size++] = value;
  }
}

export interface UnitEvidence {
  /** Those that the values may be in, from the likeliest. */
  units: readonly Unit[];
  /** Why they are in no other. */
  reason: string;
}

/** The first rule that fits decides. */
export function unitEvidence(profile: Profile, hasLengths: boolean): UnitEvidence {
  const { header, count, sum, fractions, negatives, overLog10, overLog2 } = profile;
  // A few odd values are faults of their own, which a tokenizer reports.
  const some = (values: number): boolean => values > count / 1000;
  const hasMany = count >= MANY_GENES && sum > 0;
  const areWhole = fractions === 0 && sum > 0;
  const areLogs = hasMany && !areWhole && overLog2 <= count / 5000;
  const isMillion = Math.abs(sum - MILLION) < MILLION / 100;
  const stated = unitInHeader(header);
  const total = `they add up to ${grouped(Math.round(sum))}`;
  const unscaled: Unit[] = hasLengths ? ["counts", "fpkm"] : ["fpkm", "counts"];
  const rules: [fits: boolean, units: readonly Unit[], reason: string][] = [
    [some(negatives), [], "some are negative, as ratios and scaled values are"],
    [areLogs && some(overLog10), [], "they look like logarithms to base 2 or e"],
    [/(\b|_)log_?2/i.test(header), [], "the header says that they are logarithms to base 2"],
    [areLogs, ["log"], "they are all as small as logarithms"],
    [areWhole && hasLengths && !measureOf(header), ["counts"], "they are whole numbers beside lengths, as counts are"],
    [areWhole && hasMany && !isMillion, ["counts"], "they are whole numbers, as counts are"],
    [stated !== undefined, stated ? [stated] : [], `the header says ${NAMES[stated ?? "tpm"]}`],
    [
      sum > 1.05 * MILLION || (count > WHOLE_TABLE && sum > 0 && sum < 0.8 * MILLION),
      unscaled,
      `${total}, not to a million`,
    ],
    [isMillion && !areWhole, ["tpm", "fpkm"], `${total}, as TPM do`],
    [some(overLog10), ["tpm", "fpkm", "counts"], "some are over 6"],
  ];
  const [, units = UNITS, reason = ""] = rules.find(([fits]) => fits) ?? [];
  return { units, reason };
}

/** Undefined if the values are too few to tell. */
export const likelyUnit = ({ units }: UnitEvidence, { count, sum }: Profile): Unit | undefined =>
  units.length === 1 || (count >= MANY_GENES && sum > 0) ? units[0] : undefined;

export const NEEDS_LENGTHS = 'add a column "length" with the length of each gene, as featureCounts writes it';

export function checkUnit(place: Place, id: string, unit: Unit, evidence: UnitEvidence, hasLengths: boolean): void {
  const { units, reason } = evidence;
  if (units.includes(unit)) return;
  const [likely] = units;
  const pass = likely ? phrase`pass ${option("unit", likely)}` : phrase`turn them into TPM`;
  const advice = likely === "counts" && !hasLengths ? phrase`${NEEDS_LENGTHS}, and ${pass}` : pass;
  reject(place, `the values of ${quoted(id, 40)} are not ${NAMES[unit]}: ${reason}`, { advice });
}

/** What to multiply the held values by, so that those of all genes add up to a million. */
export const scaleToTpm = ({ rates }: Profile): number => (rates > 0 ? MILLION / rates : 1);
