// Variants with the part of the reference that they lie in: from a VCF file, or from a table.
import { BOOLEAN, type Checks, checkOptions, COUNT, FUNCTION, invalidArgument } from "../../base/checks.js";
import { ScitokError } from "../../base/errors.js";
import { option, phrase, textOf } from "../../base/phrase.js";
import { counted, grouped, quoted } from "../../base/wording.js";
import { allelesOf, MismatchError, type Reading } from "../../tokenizer/variant-alleles.js";
import { type Content, withContent } from "../bytes/content.js";
import { type ByteSource, openSource } from "../bytes/source.js";
import { placeName, reject } from "../faults.js";
import { gathered } from "../groups.js";
import { Notes } from "../notes.js";
import { sequenceFormatOf } from "../records/format.js";
import { Reference, SAME_ASSEMBLY } from "../reference/reference.js";
import { openReference, type ReferenceFile } from "../reference/source.js";
import { HEADERS } from "../text/fields.js";
import { openText } from "../text/lines.js";
import type { FileSource, RecordOptions, ReferenceSource, VariantFileOptions, VariantRecord } from "../types.js";
import type { Context, FullVariant, FullVariantOptions, VariantRow } from "./sites.js";
import { tableRows } from "./table.js";
import { isVcf, vcfRows } from "./vcf.js";

/** Makes of a variant what the caller wants. It may throw a `MismatchError`. */
type Finish<Item> = (variant: FullVariant, notes: Notes) => Item;

async function rowsOf(content: Content, context: Context): Promise<AsyncIterable<VariantRow>> {
  const { file, head } = content;
  if (isVcf(head)) return vcfRows(content, context);
  const format = sequenceFormatOf(file, head, "variants");
  if (format) reject({ file }, `this looks like ${format.toUpperCase()}, not like a file of variants`);
  return tableRows(await openText(content), context);
}

function withSkipAdvice({ code, problem, advice }: ScitokError): ScitokError {
  const check = advice.length > 0 ? advice : phrase`check the reference and ${option("firstPosition")}`;
  const skip = option("skipMismatches", true);
  return new ScitokError(code, problem, { advice: phrase`${check}, or skip a few such rows with ${skip}` });
}

async function* itemsOf<Item>(
  rows: AsyncIterable<VariantRow>,
  reference: Reference,
  { file, options, notes }: Context,
  finish: Finish<Item>,
): AsyncGenerator<Item> {
  let [fitting, mismatches] = [0, 0];
  let firstMismatch = "";
  for await (const { line, variantsIn } of rows) {
    let id: string | undefined;
    try {
      for (const variant of await variantsIn(reference)) {
        id = variant.id;
        yield finish(variant, notes);
      }
      if (id !== undefined) fitting++;
    } catch (cause) {
      if (!(cause instanceof ScitokError)) throw cause;
      // Only the errors of `finish` lack their place.
      const error = id === undefined ? cause : cause.within(`${placeName({ file, line })} (${quoted(id, 40)})`);
      if (!(cause instanceof MismatchError)) throw error;
      if (!options.skipMismatches) throw withSkipAdvice(error);
      if (mismatches++ === 0) firstMismatch = textOf(error.problem);
      notes.count("mismatches", line);
    }
  }
  if (9 * mismatches > fitting) {
    const share = `${grouped(mismatches)} of ${counted(fitting + mismatches, "row")}`;
    reject({ file }, `the reference does not fit ${share}, which is over a tenth (first ${firstMismatch})`, {
      advice: SAME_ASSEMBLY,
    });
  }
  notes.end();
}

/** `referenceOptions` are for reading the reference. */
export function readVariantGroups<Item extends { sequence: string }>(
  source: ByteSource,
  references: readonly ReferenceFile[],
  options: FullVariantOptions,
  referenceOptions: RecordOptions,
  finish: Finish<Item>,
): AsyncGenerator<Item[]> {
  return withContent(source, async function* (content) {
    const { kind, keepCase } = referenceOptions;
    const context = { file: content.file, options: { ...options, kind, keepCase }, notes: new Notes(options) };
    const rows = await rowsOf(content, context);
    yield* Reference.lend(references, referenceOptions, context.notes, (reference) =>
      gathered(itemsOf(rows, reference, context, finish)),
    );
  });
}

const CHECKS: Checks<VariantFileOptions> = {
  flank: COUNT,
  length: COUNT,
  firstPosition: COUNT,
  skipMismatches: BOOLEAN,
  keep: HEADERS,
  keepCase: BOOLEAN,
  onNote: FUNCTION,
};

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
  const groups = readVariantGroups(openSource(source), [openReference(reference)], checked, { keepCase }, finish);
  for await (const variants of groups) yield* variants;
}
