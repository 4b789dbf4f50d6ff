import { compileBundled } from "#bundled";
import { BOOLEAN, type Check, type Checks, checkOptions, FUNCTION, oneOf } from "../../base/checks.js";
import { startEngine } from "../../engine/engine.js";
import { readSequences, SEQUENCE_FORMATS, type SequenceFormat } from "../../engine/sequence-reader.js";
import { option, phrase } from "../../base/phrase.js";
import { type Content, withContent } from "../bytes/content.js";
import { type ByteSource, openSource } from "../bytes/source.js";
import { reject } from "../faults.js";
import { Notes } from "../notes.js";
import { HEADERS } from "../text/fields.js";
import { openText } from "../text/lines.js";
import type { FileSource, RecordOptions, SequenceRecord } from "../types.js";
import type { TextOptions } from "./columns.js";
import { sequenceFormatOf } from "./format.js";
import { layoutOf } from "./layout.js";
import { readLines } from "./line-records.js";
import { type FullRecord, readTable } from "./table-records.js";

export const RECORD_FORMATS = [...SEQUENCE_FORMATS, "smi", "lines", "csv", "tsv"] as const;

const COLUMN: Check = [
  "a header, or a whole number from 1",
  (value) => typeof value === "string" || (Number.isSafeInteger(value) && Number(value) > 0),
];

const CHECKS: Checks<RecordOptions> = {
  format: oneOf(...RECORD_FORMATS),
  kind: oneOf("dna", "rna", "protein", "molecule", "text", "expression"),
  column: COLUMN,
  idColumn: COLUMN,
  header: BOOLEAN,
  keep: HEADERS,
  keepCase: BOOLEAN,
  titles: BOOLEAN,
  onNote: FUNCTION,
};

/** The file's format, if it is one that the core reads. */
export function coreFormatOf({ file, head }: Content, options: TextOptions): SequenceFormat | undefined {
  const { format: stated = sequenceFormatOf(file, head) } = options;
  const format = SEQUENCE_FORMATS.find((known) => known === stated);
  const asked = (["keep", "label", "pairColumn"] as const).find((name) => options[name]?.length);
  if (format && asked) reject({ file }, phrase`${option(asked)} needs a table, and this is ${format.toUpperCase()}`);
  return format;
}

/** The records of a file, in the groups in which they are finished. `options` must have passed their checks. */
export async function* recordsIn(content: Content, options: TextOptions): AsyncGenerator<FullRecord[]> {
  const { file, chunks } = content;
  const { keepCase = false, titles } = options;
  const format = coreFormatOf(content, options);
  const notes = new Notes(options);
  if (format) {
    const onInsertions = options.onNote && ((records: number) => notes.count("insertions", "", records));
    yield* readSequences(await startEngine(compileBundled), chunks, { format, keepCase, file, titles, onInsertions });
  } else {
    const text = await openText(content);
    const layout = layoutOf(text, options);
    yield* layout.format === "table" ? readTable(text, layout, options, notes) : readLines(text, layout, notes);
  }
  notes.end();
}

export const readRecordGroups = (source: ByteSource, options: TextOptions): AsyncGenerator<FullRecord[]> =>
  withContent(source, (content) => recordsIn(content, options));

/** Streams the records of a FASTA, FASTQ, GenBank, `.smi`, CSV or TSV file, or of one with a sequence on each line. */
export async function* readRecords(source: FileSource, options?: RecordOptions): AsyncIterableIterator<SequenceRecord> {
  const checked = checkOptions(options, CHECKS);
  for await (const records of readRecordGroups(openSource(source), checked)) {
    // Only `label` makes a field anything but text.
    for (const record of records) yield record as SequenceRecord;
  }
}
