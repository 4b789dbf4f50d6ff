// Variants that are given by record, position and alleles: the lines of a VCF file, or the rows of a table of
// positions. Section numbers are those of the VCF specification, version 4.3.
import { option, phrase } from "../../base/phrase.js";
import { toText } from "../../base/utf8.js";
import { grouped, quoted } from "../../base/wording.js";
import { type Place, reject } from "../faults.js";
import { MAX_UNFLANKED } from "../limits.js";
import type { Notes } from "../notes.js";
import { type Contig, lettersOf } from "../reference/contig.js";
import { type Reference, rejectMismatch, SAME_ASSEMBLY } from "../reference/reference.js";
import type { FieldOptions, Fields } from "../text/fields.js";
import { positionIn } from "../text/numbers.js";
import type { AlleleOptions, RecordOptions, VariantRecord } from "../types.js";

export type FullVariant = Omit<VariantRecord, "fields"> & { fields?: Fields };
export type FullVariantOptions = AlleleOptions & FieldOptions & Pick<RecordOptions, "kind" | "keepCase" | "onNote">;

/** What the readers of all files of variants are given. */
export interface Context {
  file: string;
  options: FullVariantOptions;
  notes: Notes;
}

/** A row of such a file. It has no variant if its alleles are all skipped. */
export interface VariantRow {
  line: number;
  variantsIn: (reference: Reference) => Promise<FullVariant[]>;
}

/** The specification has only A, C, G, T and N, but programs copy other codes from the reference. */
const BASES = /^[ACGTUNRYKMSWBDHV]+$/i;
/** Missing, removed by an overlapping deletion, symbolic, or a breakend with or without a mate (1.6.1, 5.4). */
const NO_SEQUENCE = /^([.*]|[A-Z]*<[^<>]+>[A-Z]*|[A-Z.]*[[\]][^[\]]+[[\]][A-Z.]*|\.[A-Z]+|[A-Z]+\.)$/i;

/** An ambiguous base of the reference stands in REF as the first of its bases in the alphabet (1.6.1), or as N. */
const AMBIGUOUS: Readonly<Record<string, RegExp>> = {
  A: /[RWMDHV]/,
  C: /[YSB]/,
  G: /K/,
  N: /[RWMDHVYSBK]/,
  T: /U/,
  U: /T/,
};

const agrees = (ref: string, found: string): boolean =>
  ref === found || Array.from(ref).every((base, i) => base === found[i] || AMBIGUOUS[base]?.test(found.charAt(i)));

/** As much of the record as the alleles of a change from `first` to `last` can need. */
export async function stretchAround(
  contig: Contig,
  [first, last]: [number, number],
  { flank, length }: AlleleOptions,
  place: Place,
): Promise<{ start: number; sequence: string }> {
  if ((flank ?? length) === undefined && contig.length > MAX_UNFLANKED) {
    const advice = phrase`pass ${option("flank")} with the number of bases to take on each side, or ${option("length")}`;
    reject(place, `${quoted(contig.name, 80)} is too long to encode whole for each variant`, {
      code: "invalid-argument",
      advice,
    });
  }
  let [start, end] = [first - (flank ?? Infinity), last + (flank ?? Infinity)];
  if (length !== undefined) {
    const needed = length + last - first;
    start = Math.max(0, Math.min(first - Math.floor(length / 2), contig.length - needed));
    end = Math.max(start, last - Math.floor(length / 2)) + needed;
  }
  [start, end] = [Math.max(0, start), Math.min(contig.length, end)];
  return { start, sequence: toText(await lettersOf(contig, start, end, place)) };
}

export interface SiteRow {
  line: number;
  /** In the order of VCF's first five columns. */
  cells: readonly string[];
  /** The length that the file says the record has. */
  recordLength?: number | undefined;
  fieldsOf: (allele: number, alleles: readonly string[]) => { fields: Fields } | undefined;
}

export async function variantsAt(
  row: SiteRow,
  reference: Reference,
  { file, options, notes }: Context,
): Promise<FullVariant[]> {
  const { line, recordLength } = row;
  const place = { file, line };
  const [chrom = "", written = "", id = "", ref = "", alts = ""] = row.cells;
  const pos = positionIn(written, place, "POS");
  if (!BASES.test(ref)) reject(place, `REF must be one or more bases, not ${quoted(ref)}`);
  const alleles = alts.split(",");
  const bad = alleles.find((alt) => !BASES.test(alt) && !NO_SEQUENCE.test(alt));
  if (bad !== undefined)
    reject(place, `ALT must be bases, a symbolic allele, a breakend, "*" or ".", not ${quoted(bad)}`);
  const { firstPosition = 1 } = options;
  // Position 0 is a telomere (1.6.1).
  const kept = [...alleles.keys()].filter((i) => BASES.test(alleles[i] ?? "") && (pos > 0 || firstPosition === 0));
  notes.count("skipped-alleles", line, alleles.length - kept.length);
  if (kept.length === 0) return [];

  const contig = await reference.find(chrom, place);
  const name = (): string => quoted(contig.name, 80);
  if (recordLength !== undefined && recordLength !== contig.length && firstPosition === 1) {
    const problem = `the header gives ${quoted(chrom, 80)} ${grouped(recordLength)} bases, but the reference's ${name()} has ${grouped(contig.length)}`;
    reject(place, problem, { advice: SAME_ASSEMBLY });
  }
  const [first, last] = [pos - firstPosition, pos - firstPosition + ref.length];
  if (first < 0) rejectMismatch(place, `POS is ${grouped(pos)}, but ${name()} starts at ${grouped(firstPosition)}`);
  if (last > contig.length)
    rejectMismatch(
      place,
      `REF at ${grouped(pos)} goes past the end of ${name()} at ${grouped(contig.length + firstPosition - 1)}`,
      SAME_ASSEMBLY,
    );
  const { start, sequence } = await stretchAround(contig, [first, last], options, place);
  const found = sequence.slice(first - start, last - start);
  if (!agrees(ref.toUpperCase(), found.toUpperCase()))
    rejectMismatch(
      place,
      `REF is ${quoted(ref)}, but ${name()} has ${quoted(found)} at ${grouped(pos)}`,
      SAME_ASSEMBLY,
    );

  // In a soft-masked reference that keeps its case, the allele takes the case of its place, as in bcftools consensus.
  const isMasked = /^[a-z]/.test(found);
  return kept.map((allele) => {
    const alt = alleles[allele] ?? "";
    return {
      id: id === "." || id === "" ? `${chrom}:${pos}:${ref}:${alt}` : id,
      line,
      chrom,
      pos,
      ref,
      alt,
      start,
      sequence,
      variant: { position: first - start, ref: found, alt: isMasked ? alt.toLowerCase() : alt.toUpperCase() },
      ...row.fieldsOf(allele, alleles),
    };
  });
}
