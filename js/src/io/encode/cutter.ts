// From records to the inputs of the model: splits, windows of bases, alleles and strands.
import type { Kind } from "../../base/types.js";
import { otherStrand, shareOfN } from "./bases.js";
import type { Holdout } from "./holdout.js";
import { changed, type Input, listedRecords, type Records } from "./records.js";
import type { EncodeRecordsOptions } from "./types.js";

/** The inputs that come of one stretch are a family: they are kept or skipped together. */
export const familySize = ({ variants, bothStrands, windows }: EncodeRecordsOptions): number =>
  (variants === undefined ? 1 : 2) * (bothStrands && !windows ? 2 : 1);

const NO_REST = { letters: "", origin: 0, start: 0 };

export class Cutter {
  /** How many stretches had too many N. */
  leftOut = 0;
  readonly #options: EncodeRecordsOptions;
  readonly #kind: Kind;
  readonly #holdout: Holdout | undefined;
  /** Of a record that comes in parts: the letters that windows still need, their position, and the next window's. */
  #rest = NO_REST;

  constructor(options: EncodeRecordsOptions, kind: Kind, holdout: Holdout | undefined) {
    // Windows of tokens are known only to the encoder, which sees to their N and their strands.
    this.#options = options.windows ? {} : options;
    this.#kind = kind;
    this.#holdout = holdout;
  }

  /** Whether each record is an input as it stands, so that `withSplits` is all that it needs. */
  get isIdle(): boolean {
    const { windowBases, maxN, bothStrands } = this.#options;
    return windowBases === undefined && maxN === undefined && !bothStrands && !this.#holdout?.hasShares;
  }

  get takesParts(): boolean {
    return this.#options.windowBases !== undefined && !this.#holdout?.hasShares;
  }

  withSplits(records: Records): Records {
    const holdout = this.#holdout;
    if (!holdout) return records;
    const places = Array.from({ length: records.count }, (_, i) => records.at(i));
    for (const place of places) place.split = holdout.splitOf(place.id);
    return listedRecords(places);
  }

  *familiesOf(records: readonly Input[]): Generator<Input[]> {
    const { windowBases, stepBases, maxN, bothStrands } = this.#options;
    for (const record of records) {
      const name =
        record.chrom ?? (record.alt === undefined ? undefined : record.fields?.chrom?.toString()) ?? record.id;
      // All variants of one protein have the same reference.
      if (this.#holdout) record.split = this.#holdout.splitOf(name, record.alt ?? record.sequence);
      for (const stretch of windowBases ? this.#windowsOf(record, windowBases, stepBases) : [record]) {
        if (maxN !== undefined && shareOfN(stretch.sequence as string) > maxN) {
          this.leftOut++;
          continue;
        }
        const { alt } = stretch;
        const alleles: Input[] =
          alt === undefined
            ? [stretch]
            : [changed(stretch, { allele: "ref" }), changed(stretch, { allele: "alt", sequence: alt })];
        yield bothStrands ? this.#withMinusStrands(alleles) : alleles;
      }
    }
  }

  /** The last is the first that reaches the record's end, and may be shorter. */
  *#windowsOf(record: Input, size: number, step = size): Generator<Input> {
    const { origin } = this.#rest;
    const letters = this.#rest.letters + (record.sequence as string);
    const length = origin + letters.length;
    let { start } = this.#rest;
    for (; record.goesOn ? start + size < length : start === 0 || start < length; start += step) {
      const end = Math.min(length, start + size);
      yield changed(record, { sequence: letters.slice(start - origin, end - origin), start, end });
      if (end === length) break;
    }
    const kept = Math.min(start, length);
    this.#rest = record.goesOn ? { letters: letters.slice(kept - origin), origin: kept, start } : NO_REST;
  }

  #withMinusStrands(inputs: readonly Input[]): Input[] {
    const minus = ({ sequence }: Input): string => otherStrand(sequence as string, this.#kind);
    return [
      ...inputs.map((input) => changed(input, { strand: "+" })),
      ...inputs.map((input) => changed(input, { strand: "-", sequence: minus(input) })),
    ];
  }
}
