import { BOOLEAN, type Check, type Checks, checkOptions, FUNCTION, oneOf } from "../../base/checks.js";
import { option, phrase } from "../../base/phrase.js";
import { toText } from "../../base/utf8.js";
import {
  type PackedRecords,
  parseSequences,
  SEQUENCE_FORMATS,
  type SequenceFormat,
} from "../../engine/sequence-reader.js";
import { type Content, withContent } from "../bytes/content.js";
import { openSource } from "../bytes/source.js";
import { borrowedCopy, givingBack } from "../bytes/spares.js";
import { reject } from "../faults.js";
import { Notes } from "../notes.js";
import { HEADERS } from "../text/fields.js";
import { openText } from "../text/lines.js";
import type { CountNote, FileSource, RecordOptions, SequenceRecord } from "../types.js";
import type { TextOptions } from "./columns.js";
import { alignmentColumns, checkIsSequences } from "./fasta-start.js";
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
  places: BOOLEAN,
  verbatim: BOOLEAN,
  onNote: FUNCTION,
};

/** The file's format, unless it is a table or has a record on each line. */
function coreFormatOf({ file, head }: Content, options: TextOptions): SequenceFormat | undefined {
  const { format: stated = sequenceFormatOf(file, head) } = options;
  const format = SEQUENCE_FORMATS.find((known) => known === stated);
  const asked = (["keep", "label", "pairColumn"] as const).find((name) => options[name]?.length);
  if (format && asked) reject({ file }, phrase`${option(asked)} needs a table, and this is ${format.toUpperCase()}`);
  return format;
}

async function* parsed<Group>(
  { file, head, chunks }: Content,
  format: SequenceFormat,
  options: TextOptions,
  take: (records: PackedRecords, lines: Uint32Array) => Group,
  groupBytes?: number,
): AsyncGenerator<Group> {
  const notes = new Notes(options);
  const isInterpreted = format === "fasta" && !options.verbatim;
  if (isInterpreted) checkIsSequences(file, head);
  const onOmission = (code: CountNote["code"], records: number): void => notes.count(code, "", records);
  const columns = isInterpreted ? alignmentColumns(head) : undefined;
  yield* parseSequences(
    givingBack(chunks),
    { ...options, file, format, alignmentColumns: columns, onOmission },
    take,
    groupBytes,
  );
  notes.end();
}

const copyOfPacked = ({ ids, idEnds, bytes, ends, isOpen }: PackedRecords): PackedRecords => ({
  ids: ids.slice(),
  idEnds: idEnds.slice(),
  // `slice` would clear its result first.
  bytes: isOpen && ends.length === 1 ? borrowedCopy(bytes) : new Uint8Array(bytes),
  ends: ends.slice(),
  isOpen,
});

/**
 * The records of a FASTA, FASTQ or GenBank file, in groups of about `groupBytes` letters. A record of over half
 * that may come in parts, and a group that is one such part may be given back. Undefined for any other file.
 */
export function packedRecordsIn(
  content: Content,
  options: TextOptions,
  groupBytes: number,
): AsyncGenerator<PackedRecords> | undefined {
  const format = coreFormatOf(content, options);
  return format && parsed(content, format, options, copyOfPacked, groupBytes);
}

/** With `goesOn`, it is a part of a record, and the next is the first of the next group. */
type RecordOrPart = FullRecord & { goesOn?: boolean };

function unpack({ ids, bytes, ends, isOpen }: PackedRecords, lines: Uint32Array | undefined): RecordOrPart[] {
  const [names, sequences] = [toText(ids).split("\n"), toText(bytes)];
  return Array.from(ends, (end, i) => {
    const [name = "", sequence] = [names[i], sequences.slice(i > 0 ? ends[i - 1] : 0, end)];
    const tab = name.indexOf("\t");
    const record: RecordOrPart =
      tab < 0 ? { id: name, sequence } : { id: name.slice(0, tab), sequence, title: name.slice(tab + 1) };
    if (lines) record.place = { line: lines[2 * i] ?? 0, sequenceLine: lines[2 * i + 1] ?? 0, sequenceOffset: 0 };
    if (isOpen && i === ends.length - 1) record.goesOn = true;
    return record;
  });
}

/**
 * The records of a file, in the groups in which they are finished. `options` must have passed their checks. With
 * `groupBytes`, a long record may come in parts.
 */
export async function* recordsIn(
  content: Content,
  options: TextOptions,
  groupBytes?: number,
): AsyncGenerator<RecordOrPart[]> {
  const format = coreFormatOf(content, options);
  if (format) {
    yield* parsed(
      content,
      format,
      options,
      (records, lines) => unpack(records, options.places ? lines : undefined),
      groupBytes,
    );
    return;
  }
  const notes = new Notes(options);
  const text = await openText(content);
  const layout = layoutOf(text, options);
  yield* layout.format === "table" ? readTable(text, layout, options, notes) : readLines(text, layout, options, notes);
  notes.end();
}

/** Streams the records of a FASTA, FASTQ, GenBank, `.smi`, CSV or TSV file, or of one with a sequence on each line. */
export async function* readRecords(source: FileSource, options?: RecordOptions): AsyncIterableIterator<SequenceRecord> {
  const checked = checkOptions(options, CHECKS);
  for await (const records of withContent(openSource(source), (content) => recordsIn(content, checked))) {
    // Only `label` makes a field anything but text.
    for (const record of records) yield record as SequenceRecord;
  }
}
