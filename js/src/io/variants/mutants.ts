// Variants that are given by a notation, or by the whole changed sequence.
import { ScitokError } from "../../base/errors.js";
import { toText } from "../../base/utf8.js";
import { quoted } from "../../base/wording.js";
import { accessionOf, type Change, parseVariant } from "../../tokenizer/variant-notation.js";
import { type Place, reject } from "../faults.js";
import { MAX_UNFLANKED } from "../limits.js";
import { type Contig, lettersOf } from "../reference/contig.js";
import { type Reference, rejectMismatch } from "../reference/reference.js";
import { type FullVariant, type FullVariantOptions, stretchAround } from "./sites.js";

type Placed = Pick<FullVariant, "start" | "sequence" | "variant" | "firstPosition">;

const WORD_LETTERS = 5;

const wordsOf = (letters: string): string[] =>
  Array.from({ length: Math.max(0, letters.length - WORD_LETTERS + 1) }, (_, i) => letters.slice(i, i + WORD_LETTERS));

/** Whether a tenth of the short words of one sequence are in the other. One too short to tell passes. */
function areRelated(a: string, b: string): boolean {
  const [known, words] = [new Set(wordsOf(a)), wordsOf(b)];
  return (
    Math.min(a.length, b.length) < 30 ||
    10 * words.filter((word) => known.has(word)).length >= Math.min(known.size, words.length)
  );
}

/** Undefined for a notation that cannot be read. Its error comes when it is applied. */
function changesIn(notation: string, firstPosition: number): Change[] | undefined {
  try {
    return parseVariant(notation, undefined, firstPosition);
  } catch (error) {
    if (error instanceof ScitokError) return undefined;
    throw error;
  }
}

export class MutantPlacer {
  readonly #options: FullVariantOptions;
  #last: { contig: Contig; sequence: string } | undefined;

  constructor(options: FullVariantOptions) {
    this.#options = options;
  }

  async #whole(contig: Contig, place: Place): Promise<string> {
    if (this.#last?.contig !== contig)
      this.#last = { contig, sequence: toText(await lettersOf(contig, 0, contig.length, place)) };
    return this.#last.sequence;
  }

  async byNotation(written: string, reference: Reference, place: Place): Promise<Placed> {
    const variant = /^(_?wt|wild[-_ ]?type)$/i.test(written) ? "=" : written;
    const { firstPosition = 1 } = this.#options;
    const placed = (start: number, sequence: string): Placed => ({
      start,
      sequence,
      variant,
      ...(start + firstPosition !== 1 && { firstPosition: start + firstPosition }),
    });
    const accession = accessionOf(variant);
    const isGenomic = /(^|:)[gm]\./.test(variant);
    if (!isGenomic && reference.records === 1) return placed(0, await this.#whole(await reference.only(place), place));

    const changes = changesIn(variant, firstPosition);
    if (!changes) return placed(0, "");
    const contig = await (accession === undefined ? reference.only(place) : reference.find(accession, place));
    if (contig.length <= MAX_UNFLANKED) return placed(0, await this.#whole(contig, place));
    // An insertion names the letters on both sides, and a duplication copies those before it.
    const first = changes.reduce(
      (least, { start, alt }) => Math.min(least, start - 1, typeof alt === "number" ? alt : start),
      contig.length,
    );
    const last = changes.reduce((most, { end }) => Math.max(most, end + 1), 0);
    if (last > contig.length + 1)
      rejectMismatch(place, `${quoted(written, 40)} lies past the end of ${quoted(contig.name, 80)}`);
    const range: [number, number] = changes.length > 0 ? [first, last] : [0, contig.length];
    const { start, sequence } = await stretchAround(contig, range, this.#options, place);
    return placed(start, sequence);
  }

  /** The variant is the one stretch in which the two differ. */
  async bySequence(written: string, reference: Reference, place: Place): Promise<Placed> {
    if (!/^[a-z*]+$/i.test(written)) reject(place, `${quoted(written)} is not a sequence`);
    const sequence = await this.#whole(await reference.only(place), place);
    const [from, to] = [sequence, this.#options.keepCase ? written : written.toUpperCase()].map((letters) =>
      letters.replace(/\*$/, ""),
    ) as [string, string];
    const shorter = Math.min(from.length, to.length);
    let [head, tail] = [0, 0];
    while (head < shorter && from[head] === to[head]) head++;
    while (head + tail < shorter && from.at(-1 - tail) === to.at(-1 - tail)) tail++;
    if (10 * (head + tail) < shorter && !areRelated(from, to))
      rejectMismatch(
        place,
        "the mutated sequence has next to nothing in common with the reference",
        "check that both are of the same protein",
      );
    const variant = {
      position: head,
      ref: from.slice(head, from.length - tail),
      alt: to.slice(head, to.length - tail),
    };
    return { start: 0, sequence, variant };
  }
}
