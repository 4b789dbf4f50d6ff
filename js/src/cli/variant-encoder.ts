import { ScitokError } from "../base/errors.js";
import { placeName } from "../io/faults.js";
import type { FullVariant } from "../io/reference/vcf.js";
import type { EncodedVariant, Notice, Tokenizer } from "../base/types.js";
import { counted, quoted } from "../base/wording.js";
import { countOf, type Flags } from "./arguments.js";
import { Summary } from "./summary.js";
import { errorInFlags, noticeInFlags } from "./terminal.js";

/** Here the way to fewer tokens is a shorter stretch. */
const withFlankAdvice = (notice: Notice): Notice =>
  notice.fix?.truncation ? { ...notice, fix: {}, advice: "take less of it with --flank" } : notice;

/** Encodes variants, and accounts for what they lose. */
export class VariantEncoder {
  readonly #tokenizer: Tokenizer;
  readonly #file: string;
  readonly #flags: Flags;
  readonly #options: { flank: number | undefined; clean: boolean | undefined };
  readonly #summary: Summary;
  readonly #totals = { read: 0, skipped: 0, lossyAlleles: 0 };
  #firstLossyAllele = "";

  constructor(tokenizer: Tokenizer, file: string, flags: Flags) {
    this.#tokenizer = tokenizer;
    this.#file = file;
    this.#flags = flags;
    this.#options = { flank: countOf(flags, "flank"), clean: flags.clean };
    this.#summary = new Summary(tokenizer.kind, "variant");
  }

  /** Undefined for one that is left out. */
  encode(record: FullVariant): EncodedVariant | undefined {
    this.#totals.read++;
    const place = (): string => `${placeName({ file: this.#file, line: record.line })} (${quoted(record.id, 40)})`;
    try {
      return this.#encode(record, place);
    } catch (error) {
      throw error instanceof ScitokError ? error.within(place()) : error;
    }
  }

  lines(notes: readonly string[]): string[] {
    const { read, skipped, lossyAlleles } = this.#totals;
    const all = [
      ...notes,
      ...(skipped > 0 ? [`skipped: ${counted(skipped, "variant")}, as --skip-lossy asks`] : []),
      ...this.#summary.lines(),
      ...(lossyAlleles > 0
        ? [
            `a notice for the alternative alone: ${counted(lossyAlleles, "variant")}`,
            `  first in ${this.#firstLossyAllele}`,
          ]
        : []),
    ];
    return [counted(read - skipped, "variant") + (all.length > 0 ? "" : ", no notices"), ...all];
  }

  #encode({ id, sequence, variant }: FullVariant, place: () => string): EncodedVariant | undefined {
    const tokenizer = this.#tokenizer;
    let loss: ScitokError;
    try {
      return tokenizer.encodeVariant(sequence, variant, { ...this.#options, strict: true });
    } catch (error) {
      if (!(error instanceof ScitokError) || error.code !== "lossy") throw error;
      loss = error;
    }
    const encoded = tokenizer.encodeVariant(sequence, variant, this.#options);
    const inspected = tokenizer.inspect(sequence.slice(encoded.start, encoded.end), { clean: this.#options.clean });
    const notices = inspected.notices.map(withFlankAdvice);
    if (this.#flags.strict)
      throw new ScitokError("lossy", `${notices[0] ? noticeInFlags(notices[0]) : errorInFlags(loss)} (--strict)`);

    const info = { file: this.#file, number: this.#totals.read, id };
    for (const notice of notices) this.#summary.add(notice, info);
    if (notices.length === 0 && this.#totals.lossyAlleles++ === 0)
      this.#firstLossyAllele = `${place()}: ${errorInFlags(loss)}`;
    if (!this.#flags["skip-lossy"]) return encoded;
    this.#totals.skipped++;
    return undefined;
  }
}
