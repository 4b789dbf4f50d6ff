// From records to the inputs of the model: splits, windows of bases, alleles and strands.
import type { Kind } from "../../base/types.js";
import { otherStrand, shareOfN } from "./bases.js";
import type { Holdout } from "./holdout.js";
import { changed, type Input } from "./records.js";
import type { EncodeRecordsOptions } from "./types.js";

/** The last is the first that reaches the end, and may be shorter. */
function* windowsOf(record: Input, size: number, step = size): Generator<Input> {
  const { sequence } = record;
  for (let start = 0; ; start += step) {
    const end = Math.min(sequence.length, start + size);
    yield changed(record, { sequence: sequence.slice(start, end), start, end });
    if (end === sequence.length || start + step >= sequence.length) return;
  }
}

/** The inputs that come of one stretch are a family: they are kept or skipped together. */
export const familySize = ({ variants, bothStrands, windows }: EncodeRecordsOptions): number =>
  (variants === undefined ? 1 : 2) * (bothStrands && !windows ? 2 : 1);

export class Cutter {
  /** How many stretches had too many N. */
  leftOut = 0;
  readonly #options: EncodeRecordsOptions;
  readonly #kind: Kind;
  readonly #holdout: Holdout | undefined;

  constructor(options: EncodeRecordsOptions, kind: Kind, holdout: Holdout | undefined) {
    // Windows of tokens are known only to the encoder, which sees to their N and their strands.
    this.#options = options.windows ? {} : options;
    this.#kind = kind;
    this.#holdout = holdout;
  }

  /** Whether each record is an input as it stands. */
  get isIdle(): boolean {
    const { windowBases, maxN, bothStrands } = this.#options;
    return windowBases === undefined && maxN === undefined && !bothStrands && !this.#holdout;
  }

  *familiesOf(records: readonly Input[]): Generator<Input[]> {
    const { windowBases, stepBases, maxN, bothStrands } = this.#options;
    for (const record of records) {
      const name =
        record.chrom ?? (record.alt === undefined ? undefined : record.fields?.chrom?.toString()) ?? record.id;
      // All variants of one protein have the same reference.
      if (this.#holdout) record.split = this.#holdout.splitOf(name, record.alt ?? record.sequence);
      for (const stretch of windowBases ? windowsOf(record, windowBases, stepBases) : [record]) {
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

  #withMinusStrands(inputs: readonly Input[]): Input[] {
    const minus = ({ sequence }: Input): string => otherStrand(sequence as string, this.#kind);
    return [
      ...inputs.map((input) => changed(input, { strand: "+" })),
      ...inputs.map((input) => changed(input, { strand: "-", sequence: minus(input) })),
    ];
  }
}
