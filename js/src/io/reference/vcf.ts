// The alleles of a VCF file. Section numbers are those of the specification, version 4.3.
import { option, phrase } from "../../base/phrase.js";
import { toText } from "../../base/utf8.js";
import { grouped, quoted } from "../../base/wording.js";
import { type Place, reject } from "../faults.js";
import { MAX_UNFLANKED } from "../limits.js";
import type { Notes } from "../notes.js";
import { type FieldOptions, type FieldReader, fieldReader, type Fields } from "../text/fields.js";
import { isBlankOrComment, type Lines } from "../text/lines.js";
import type { Row } from "../text/rows.js";
import type { VariantFileOptions, VariantRecord } from "../types.js";
import type { Contig, Reference } from "./reference.js";

export type FullVariant = Omit<VariantRecord, "fields"> & { fields?: Fields };
export type FullVariantOptions = Pick<VariantFileOptions, "flank" | "onNote"> & FieldOptions;

const FIXED_COLUMNS = ["CHROM", "POS", "ID", "REF", "ALT", "QUAL", "FILTER", "INFO"];

/** The specification has only A, C, G, T and N, but programs copy other codes from the reference. */
const BASES = /^[ACGTUNRYKMSWBDHV]+$/i;
/** Missing, removed by an overlapping deletion, symbolic, or a breakend with or without a mate (1.6.1, 5.4). */
const NO_SEQUENCE = /^[.*]$|<.+>|[[\]].+[[\]]|^\.[A-Z]+$|^[A-Z]+\.$/i;

/** An ambiguous base of the reference stands in REF as the first of its bases in the alphabet (1.6.1), or as N. */
const REDUCED: Readonly<Record<string, string>> = {
  R: "A",
  W: "A",
  M: "A",
  D: "A",
  H: "A",
  V: "A",
  Y: "C",
  S: "C",
  B: "C",
  K: "G",
};

export const isVcf = (head: string): boolean =>
  /^\s*##fileformat=VCF|^#?CHROM\s+POS\s+ID\s/im.test(head) || /^\s*[^\t\n]+\t\d+\t[^\t\n]+\t[ACGTN]+\t/i.test(head);

function agrees(ref: string, found: string): boolean {
  if (ref === found) return true;
  return Array.from(found).every(
    (base, i) => base === ref[i] || (base in REDUCED && [REDUCED[base], "N"].includes(ref[i])),
  );
}

/** Reads a VCF file a line at a time. */
export class VcfReader {
  readonly #file: string;
  readonly #reference: Reference;
  readonly #options: FullVariantOptions;
  readonly #notes: Notes;
  #header: Row | undefined;
  #fieldsOf: FieldReader | undefined;

  constructor(file: string, reference: Reference, options: FullVariantOptions, notes: Notes) {
    this.#file = file;
    this.#reference = reference;
    this.#options = options;
    this.#notes = notes;
  }

  *variantsIn({ first, texts }: Lines): Generator<FullVariant> {
    for (const [i, text] of texts.entries()) {
      // The genotypes of thousands of samples may follow.
      const row = { line: first + i, cells: text.split("\t", FIXED_COLUMNS.length).map((cell) => cell.trim()) };
      if (/^#?CHROM$/i.test(row.cells[0] ?? ""))
        this.#header ??= { ...row, cells: FIXED_COLUMNS.slice(0, row.cells.length) };
      else if (!isBlankOrComment(text)) yield* this.#allelesOf(row);
    }
  }

  *#allelesOf({ line, cells }: Row): Generator<FullVariant> {
    const place = { file: this.#file, line };
    // In a file with all the columns, a line with fewer was cut, perhaps within ALT.
    const needed = Math.max(5, this.#header?.cells.length ?? 0);
    if (cells.length < needed)
      reject(place, `the line has ${cells.length} of ${needed} columns`, {
        advice: "it may be cut, or have spaces where VCF has tabs",
      });
    const [name = "", pos = "", id = "", ref = "", alts = ""] = cells;
    if (!/^\d{1,15}$/.test(pos)) reject(place, `POS must be a whole number, not ${quoted(pos)}`);
    if (!BASES.test(ref)) reject(place, `REF must be one or more bases, not ${quoted(ref)}`);
    const alleles = alts.split(",");
    const kept = alleles.filter((alt) => BASES.test(alt));
    const bad = alleles.find((alt) => !BASES.test(alt) && !NO_SEQUENCE.test(alt));
    if (bad !== undefined)
      reject(place, `ALT must be bases, a symbolic allele, a breakend, "*" or ".", not ${quoted(bad)}`);
    this.#notes.count("skipped-alleles", line, alleles.length - kept.length);
    if (kept.length === 0) return;

    const contig = this.#reference.find(name, place, this.#notes);
    const { start, sequence, position, found } = this.#locate(place, contig, Number(pos), ref);
    this.#fieldsOf ??= fieldReader(
      this.#file,
      this.#header ?? { line, cells: FIXED_COLUMNS },
      [],
      this.#options,
      this.#notes,
    );
    const fields = this.#fieldsOf(place, cells);
    // In a soft-masked reference that keeps its case, the allele takes the case of its place, as in bcftools consensus.
    const isMasked = /^[a-z]/.test(found);
    for (const alt of kept) {
      const variant = { position, ref: found, alt: isMasked ? alt.toLowerCase() : alt.toUpperCase() };
      yield {
        id: id === "." || id === "" ? `${name}:${pos}:${ref}:${alt}` : id,
        line,
        start,
        sequence,
        variant,
        ...fields,
      };
    }
  }

  /** The stretch around REF, with REF's position in it, and REF as the reference spells it. */
  #locate(
    place: Place,
    contig: Contig,
    pos: number,
    ref: string,
  ): { start: number; sequence: string; position: number; found: string } {
    const [first, last] = [pos - 1, pos - 1 + ref.length];
    const name = quoted(contig.name, 80);
    if (pos === 0) reject(place, "POS is 0, but positions count from 1");
    if (last > contig.length)
      reject(place, `REF at ${grouped(pos)} goes past the end of ${name} at ${grouped(contig.length)}`);
    const { flank = Infinity } = this.#options;
    if (flank === Infinity && contig.length > MAX_UNFLANKED) {
      const advice = phrase`pass ${option("flank")} with the number of bases to take on each side`;
      reject(place, `${name} is too long to encode whole for each variant`, { code: "invalid-argument", advice });
    }
    const [start, end] = [Math.max(0, first - flank), Math.min(contig.length, last + flank)];
    const sequence = toText(this.#reference.letters(contig, start, end, place));
    const found = sequence.slice(first - start, last - start);
    if (!agrees(ref.toUpperCase(), found.toUpperCase())) {
      const problem = `REF is ${quoted(ref)}, but ${name} has ${quoted(found)} at ${grouped(pos)}`;
      reject(place, problem, { advice: "check that both files are of the same assembly" });
    }
    return { start, sequence, position: first - start, found };
  }
}
