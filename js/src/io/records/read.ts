import { compileBundled } from "#bundled";
import { type Checks, checkOptions, BOOLEAN, oneOf, STRING } from "../../checks.js";
import { startEngine } from "../../engine/engine.js";
import { readSequences, SEQUENCE_FORMATS, type SequenceFormat } from "../../engine/sequence-reader.js";
import { type Content, withContent } from "../bytes/content.js";
import { type ByteSource, openSource } from "../bytes/source.js";
import { openText, type Text } from "../text/lines.js";
import { DELIMITERS, isComment, sampleTable } from "../text/table.js";
import type { FileSource, RecordFormat, RecordOptions, SequenceRecord } from "../types.js";
import { findHeader, rejectHeaderless } from "./columns.js";
import { headsSmi, lineFormatOf, sequenceFormatOf } from "./format.js";
import { readLines } from "./line-records.js";
import { readTable } from "./table-records.js";

export const RECORD_FORMATS = [...SEQUENCE_FORMATS, "smi", "lines", "csv", "tsv"] as const;

const CHECKS: Checks<RecordOptions> = { format: oneOf(...RECORD_FORMATS), column: STRING, keepCase: BOOLEAN };

const isSequenceFormat = (format: RecordFormat | undefined): format is SequenceFormat =>
  SEQUENCE_FORMATS.some((known) => known === format);

function readText(text: Text, { format, column }: RecordOptions): AsyncIterable<SequenceRecord[]> {
  if (format === "smi" || format === "lines") return readLines(text, format, format === "smi");
  const tables = sampleTable(text, format === "tsv" ? ["\t"] : DELIMITERS);
  const header = findHeader(tables, column);
  if (header) return !format && headsSmi(header) ? readLines(text, "smi", true) : readTable(text, header, column);
  const [table] = tables;
  if ((format ?? column) !== undefined && table && (table.stop || !table.rows.every(isComment)))
    rejectHeaderless(text.file, table, column);
  return readLines(text, lineFormatOf(text, table), true);
}

/** The records of a file, in the groups in which they are finished. `options` must have passed their checks. */
export function readRecordGroups(source: ByteSource, options: RecordOptions): AsyncGenerator<SequenceRecord[]> {
  return withContent(source, async function* (content: Content) {
    const { file, head, chunks } = content;
    const { format = sequenceFormatOf(file, head), keepCase = false } = options;
    if (isSequenceFormat(format)) {
      yield* readSequences(await startEngine(compileBundled), chunks, { format, keepCase, file });
    } else {
      yield* readText(await openText(content), options);
    }
  });
}

/** Streams the records of a FASTA, FASTQ, GenBank, `.smi`, CSV or TSV file, or of one with a sequence on each line. */
export async function* readRecords(source: FileSource, options?: RecordOptions): AsyncIterableIterator<SequenceRecord> {
  const checked = checkOptions(options, CHECKS);
  for await (const records of readRecordGroups(openSource(source), checked)) {
    for (const record of records) yield record;
  }
}
