// Variants as records with two sequences, ready to be encoded.
import { ScitokError } from "../../base/errors.js";
import type { Tokenizer } from "../../base/types.js";
import { allelesOf, readingOf } from "../../tokenizer/variant-alleles.js";
import { checkLength } from "../../tokenizer/variant-length.js";
import type { ByteSource } from "../bytes/source.js";
import type { Notes } from "../notes.js";
import type { ReferenceFile } from "../reference/source.js";
import type { Fields } from "../text/fields.js";
import type { RecordOptions } from "../types.js";
import { readVariantGroups } from "./read.js";
import type { FullVariant, FullVariantOptions } from "./sites.js";

interface AlleleRecord {
  id: string;
  line: number;
  /** Where the reference allele lies in its record. */
  start: number;
  end: number;
  /** The reference allele. */
  sequence: string;
  alt: string;
  /** Its site, if the file gives one, and the columns that were asked for. */
  fields: Fields | undefined;
  /** Why it has no alleles that the model could take. They are then empty. */
  refusal?: ScitokError;
}

/** `referenceOptions` are for reading the reference. A length that does not suit the model is refused at once. */
export function readAlleleGroups(
  tokenizer: Tokenizer,
  source: ByteSource,
  references: readonly ReferenceFile[],
  options: FullVariantOptions & { verbatim?: boolean | undefined },
  referenceOptions: RecordOptions,
): AsyncGenerator<AlleleRecord[]> {
  const { flank, length, verbatim = false } = options;
  checkLength(tokenizer, { flank, length }, verbatim);
  const reading = readingOf(tokenizer, verbatim);

  function finish(record: FullVariant, notes: Notes): AlleleRecord {
    const { id, line, start: origin, sequence, variant, firstPosition, chrom, pos = 0, ref = "", alt = "" } = record;
    const fields = chrom === undefined ? record.fields : { chrom, pos, ref, alt, ...record.fields };
    try {
      const alleles = allelesOf(sequence, variant, reading, { flank, length, firstPosition });
      if (alleles.ref === alleles.alt) notes.count("same-alleles", line);
      const [start, end] = [origin + alleles.start, origin + alleles.end];
      return { id, line, fields, start, end, sequence: alleles.ref as string, alt: alleles.alt as string };
    } catch (refusal) {
      if (!(refusal instanceof ScitokError) || (refusal.code !== "lossy" && refusal.code !== "unsupported"))
        throw refusal;
      return { id, line, fields, start: origin, end: origin, sequence: "", alt: "", refusal };
    }
  }
  return readVariantGroups(source, references, options, referenceOptions, finish);
}
