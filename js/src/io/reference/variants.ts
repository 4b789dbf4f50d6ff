// Variants with the part of the reference that they lie in: from a VCF file, or from a table of substitutions.
import { BOOLEAN, type Checks, checkOptions, COUNT, FUNCTION } from "../../base/checks.js";
import { toText } from "../../base/utf8.js";
import { quoted } from "../../base/wording.js";
import { type Content, withContent } from "../bytes/content.js";
import { type ByteSource, openSource } from "../bytes/source.js";
import { listed, reject, upToFault } from "../faults.js";
import { EmptyRows, Notes } from "../notes.js";
import { sequenceFormatOf } from "../records/format.js";
import { fieldReader, HEADERS } from "../text/fields.js";
import { openText, splitLines, type Text } from "../text/lines.js";
import { readRows, rejectQuote, type Row } from "../text/rows.js";
import {
  columnsNamed,
  DELIMITERS,
  findColumn,
  isCommentRow,
  isTotal,
  sampleTable,
  type TableSample,
  widthCheck,
} from "../text/table.js";
import type { FileSource, RecordOptions, VariantFileOptions, VariantRecord } from "../types.js";
import { inGroups } from "./groups.js";
import { Reference } from "./reference.js";
import { type FullVariant, type FullVariantOptions, isVcf, VcfReader } from "./vcf.js";

type Reader = (reference: Reference) => AsyncGenerator<FullVariant[]>;

function vcfReader(content: Content, options: FullVariantOptions, notes: Notes): Reader {
  return async function* (reference) {
    const reader = new VcfReader(content.file, reference, options, notes);
    for await (const lines of splitLines(content))
      yield* inGroups(reader.variantsIn(lines), ({ sequence }) => sequence.length);
  };
}

function findMutantTable(text: Text): [TableSample, header: Row] {
  const tables = sampleTable(text, DELIMITERS);
  for (const table of tables) {
    const header = table.rows.find(({ cells }) => columnsNamed(cells, "mutant").length > 0);
    if (header) return [table, header];
  }
  const { rows, stop } = tables[0] as TableSample;
  if (stop) rejectQuote(text.file, stop);
  const first = rows.find((row) => !isCommentRow(row));
  if (!first) reject({ file: text.file }, 'the file is empty: it has neither a VCF header nor a column "mutant"');
  const problem = `this is neither VCF nor a table with a column "mutant"; the columns are ${listed(first.cells, 20)}`;
  reject({ file: text.file, line: first.line }, problem);
}

/** For one protein, as ProteinGym's tables are. `encodeVariant` reads the substitutions. */
function mutantReader(text: Text, options: FullVariantOptions, notes: Notes): Reader {
  const { file } = text;
  const [{ rows: sample, dialect }, header] = findMutantTable(text);
  const column = findColumn({ file, line: header.line }, header.cells, "mutant");
  const fieldsOf = fieldReader(
    file,
    header,
    sample.filter(({ line }) => line > header.line),
    options,
    notes,
  );
  const checkWidth = widthCheck(header.cells);
  const emptyRows = new EmptyRows(notes);

  return async function* (reference) {
    const contig = reference.only({ file });
    const sequence = toText(reference.letters(contig, 0, contig.length, { file }));
    function take(row: Row, variants: FullVariant[]): void {
      const { line, cells } = row;
      const mutant = cells[column] ?? "";
      if (line === header.line || emptyRows.skips(row)) return;
      if ((isCommentRow(row) && (column === 0 || mutant === "")) || mutant === header.cells[column])
        return notes.count("skipped-lines", line);
      const place = { file, line };
      checkWidth(place, cells);
      if (mutant === "") reject(place, 'the row has no "mutant"', { advice: "remove it if it holds units or notes" });
      if (isTotal(mutant)) reject(place, `the row ${quoted(mutant)} sums up the table`, { advice: "remove it" });
      variants.push({ id: mutant, line, start: 0, sequence, variant: mutant, ...fieldsOf(place, cells) });
    }
    for await (const rows of readRows(text, dialect, header.line)) {
      yield* upToFault<FullVariant>((variants) => rows.forEach((row) => take(row, variants)));
    }
  };
}

/** `referenceOptions` are for reading the reference. */
export function readVariantGroups(
  source: ByteSource,
  references: readonly ByteSource[],
  options: FullVariantOptions,
  referenceOptions: RecordOptions,
): AsyncGenerator<FullVariant[]> {
  return withContent(source, async function* (content) {
    const { file, head } = content;
    const notes = new Notes(options);
    const format = isVcf(head) ? "vcf" : sequenceFormatOf(file, head, "variants");
    if (format && format !== "vcf")
      reject({ file }, `this looks like ${format.toUpperCase()}, not like a file of variants`);
    const read = format ? vcfReader(content, options, notes) : mutantReader(await openText(content), options, notes);
    yield* Reference.lend(references, referenceOptions, read);
    notes.end();
  });
}

const CHECKS: Checks<VariantFileOptions> = { flank: COUNT, keep: HEADERS, keepCase: BOOLEAN, onNote: FUNCTION };

/** Streams each alternative allele of a VCF file, or each row of a table with a column "mutant", in the file's order. */
export async function* readVariants(
  source: FileSource,
  reference: FileSource,
  options?: VariantFileOptions,
): AsyncIterableIterator<VariantRecord> {
  const { keepCase, ...checked } = checkOptions(options, CHECKS);
  for await (const variants of readVariantGroups(openSource(source), [openSource(reference)], checked, { keepCase })) {
    for (const variant of variants) yield variant as VariantRecord;
  }
}
