// Variants with the part of the reference that they lie in: from a VCF file, or from a table.
import { BOOLEAN, type Checks, checkOptions, COUNT, FUNCTION, invalidArgument } from "../../base/checks.js";
import { ScitokError } from "../../base/errors.js";
import { option, phrase, textOf } from "../../base/phrase.js";
import { counted, grouped, quoted } from "../../base/wording.js";
import { allelesOf, MismatchError, type Reading } from "../../tokenizer/variant-alleles.js";
import { type Content, withContent } from "../bytes/content.js";
import { type ByteSource, openSource } from "../bytes/source.js";
import { placeName, reject } from "../faults.js";
import { Notes } from "../notes.js";
import { sequenceFormatOf } from "../records/format.js";
import { HEADERS } from "../text/fields.js";
import { openText } from "../text/lines.js";
import type { FileSource, RecordOptions } from "../types.js";
import { gathered } from "./gather.js";
import { Reference, SAME_ASSEMBLY } from "./reference.js";
import type { Context, FullVariant, FullVariantOptions, VariantReader } from "./sites.js";
import { openReference, type ReferenceFile } from "./source.js";
import type { AlleleOptions, ReferenceSource, VariantFileOptions, VariantRecord } from "./types.js";
import { tableReader } from "./variant-table.js";
import { isVcf, vcfReader } from "./vcf.js";

/** Makes of a variant what the caller wants. It may throw a `MismatchError`. */
type Finish<Item> = (variant: FullVariant, notes: Notes) => Item;

async function readerFor(content: Content, context: Context): Promise<VariantReader> {
  const { file, head } = content;
  if (isVcf(head)) return vcfReader(content, context);
  const format = sequenceFormatOf(file, head, "variants");
  if (format) reject({ file }, `this looks like ${format.toUpperCase()}, not like a file of variants`);
  return tableReader(await openText(content), context);
}

async function* itemsOf<Item>(
  reader: VariantReader,
  reference: Reference,
  { file, options, notes }: Context,
  finish: Finish<Item>,
): AsyncGenerator<Item> {
  let [fitting, mismatches] = [0, 0];
  let firstMismatch = "";
  for await (const rows of reader.rows) {
    for (const row of rows) {
      let id: string | undefined;
      try {
        for (const variant of await reader.variantsOf(row, reference)) {
          id = variant.id;
          yield finish(variant, notes);
        }
        if (id !== undefined) fitting++;
      } catch (cause) {
        if (!(cause instanceof ScitokError)) throw cause;
        const error =
          id === undefined ? cause : cause.within(`${placeName({ file, line: row.line })} (${quoted(id, 40)})`);
        if (!(cause instanceof MismatchError)) throw error;
        if (!options.skipMismatches) {
          const advice = phrase`${error.advice.length > 0 ? error.advice : phrase`check the reference and ${option("firstPosition")}`}, or skip a few such rows with ${option("skipMismatches", true)}`;
          throw new ScitokError(error.code, error.problem, { advice, cause });
        }
        if (mismatches++ === 0) firstMismatch = textOf(error.problem);
        notes.count("mismatches" as never, row.line);
      }
    }
  }
  reader.end?.();
  if (9 * mismatches > fitting) {
    const share = `${grouped(mismatches)} of ${counted(fitting + mismatches, "row")}`;
    reject({ file }, `the reference does not fit ${share}, which is over a tenth (first ${firstMismatch})`, {
      advice: SAME_ASSEMBLY,
    });
  }
  notes.end();
}

/** `referenceOptions` are for reading the reference. */
export function readVariantGroups<Item extends { sequence: string } = FullVariant>(
  source: ByteSource,
  references: readonly ReferenceFile[],
  options: FullVariantOptions,
  referenceOptions: RecordOptions,
  finish: Finish<Item> = (variant) => variant as never,
): AsyncGenerator<Item[]> {
  return withContent(source, async function* (content) {
    const { kind, keepCase } = referenceOptions;
    const context = { file: content.file, options: { ...options, kind, keepCase }, notes: new Notes(options) };
    const reader = await readerFor(content, context);
    yield* Reference.lend(references, referenceOptions, context.notes, (reference) =>
      gathered(itemsOf(reader, reference, context, finish)),
    );
  });
}

export const ALLELE_CHECKS: Checks<AlleleOptions> = {
  flank: COUNT,
  length: COUNT,
  firstPosition: COUNT,
  skipMismatches: BOOLEAN,
};
const CHECKS: Checks<VariantFileOptions> = { ...ALLELE_CHECKS, keep: HEADERS, keepCase: BOOLEAN, onNote: FUNCTION };

/** No model is known. */
const ANY_READING: Reading = {
  isProtein: undefined,
  hasGaps: true,
  ignoresCase: true,
  isVerbatim: true,
  refusesStops: false,
};

/** Streams each alternative allele of a VCF file, or each row of a table of variants, in the file's order. */
export async function* readVariants(
  source: FileSource,
  reference: ReferenceSource,
  options?: VariantFileOptions,
): AsyncIterableIterator<VariantRecord> {
  const { keepCase, ...checked } = checkOptions(options, CHECKS);
  if (checked.flank !== undefined && checked.length !== undefined)
    invalidArgument(phrase`pass ${option("flank")} or ${option("length")}, not both`);
  function finish(record: FullVariant): VariantRecord {
    const { sequence, variant, firstPosition } = record;
    // Otherwise `encodeVariant` is the first to read a notation.
    if (checked.skipMismatches) allelesOf(sequence, variant, ANY_READING, { flank: 0, firstPosition });
    return record as VariantRecord;
  }
  for await (const variants of readVariantGroups(
    openSource(source),
    [openReference(reference)],
    checked,
    { keepCase },
    finish,
  ))
    yield* variants;
}
