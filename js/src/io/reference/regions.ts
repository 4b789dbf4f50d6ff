// The stretches of a reference that a BED file names. `bedtools getfasta -s` gives the same.
import { BOOLEAN, type Checks, checkOptions, FUNCTION } from "../../base/checks.js";
import { toText } from "../../base/utf8.js";
import { grouped, quoted } from "../../base/wording.js";
import { type Content, withContent } from "../bytes/content.js";
import { type ByteSource, openSource } from "../bytes/source.js";
import { type Place, reject } from "../faults.js";
import { EmptyRows, Notes } from "../notes.js";
import { isBedHeader, isTrackLine, rejectOtherFormats } from "../other-formats.js";
import { type FieldOptions, type FieldReader, fieldReader, type Fields, HEADERS } from "../text/fields.js";
import { isComment, type Lines, splitLines } from "../text/lines.js";
import type { Row } from "../text/rows.js";
import { columnsNamed } from "../text/table.js";
import type { FileSource, RecordOptions, RegionOptions, SequenceRecord } from "../types.js";
import { inGroups } from "./groups.js";
import { Reference } from "./reference.js";

/** As the BED specification names them. */
const BED_COLUMNS =
  "chrom chromStart chromEnd name score strand thickStart thickEnd itemRgb blockCount blockSizes blockStarts".split(
    " ",
  );

export interface Region {
  id: string;
  sequence: string;
  fields?: Fields;
}

let complements: Uint8Array | undefined;

function complementOf(byte: number): number {
  const found = "ACGTURYKMBDHVacgturykmbdhv".indexOf(String.fromCharCode(byte));
  return found < 0 ? byte : "TGCAAYRMKVHDBtgcaayrmkvhdb".charCodeAt(found);
}

function reverseComplement(letters: Uint8Array): Uint8Array {
  const table = (complements ??= Uint8Array.from({ length: 256 }, (_, byte) => complementOf(byte)));
  const result = new Uint8Array(letters.length);
  for (let i = 0, last = letters.length - 1; i <= last; i++) result[last - i] = table[letters[i] as number] as number;
  return result;
}

/** Tabs part the cells, so that a name may hold spaces, unless the first three are parted by spaces. */
function cellsOf(line: string): string[] {
  const cells = line
    .trim()
    .split("\t")
    .map((cell) => cell.trim());
  return cells.slice(0, 3).some((cell) => cell.includes(" ")) ? line.trim().split(/\s+/) : cells;
}

interface BedColumns {
  strand: number;
  /** Not if a header gives that column another name. */
  checksStrand: boolean;
  fieldsOf: FieldReader;
}

/** Reads a BED file a line at a time. */
class BedReader {
  readonly #file: string;
  readonly #reference: Reference;
  readonly #options: FieldOptions;
  readonly #notes: Notes;
  readonly #emptyRows: EmptyRows;
  #header: Row | undefined;
  /** Settled at the first region. */
  #columns: BedColumns | undefined;

  constructor(file: string, reference: Reference, options: FieldOptions, notes: Notes) {
    this.#file = file;
    this.#reference = reference;
    this.#options = options;
    this.#notes = notes;
    this.#emptyRows = new EmptyRows(notes);
  }

  *regionsIn({ first, texts }: Lines): Generator<Region> {
    for (const [i, text] of texts.entries()) {
      const row = { line: first + i, cells: cellsOf(text.replace(/^\s*#\s*/, "#")) };
      if (this.#columns ? this.#emptyRows.skips(row) : row.cells[0] === "") continue;
      if (isBedHeader(row.cells)) this.#header = { ...row, cells: row.cells.map((cell) => cell.replace(/^#/, "")) };
      else if (!isComment(text) && !isTrackLine(text)) yield this.#regionOf(row);
    }
  }

  #columnsFor({ line, cells }: Row): BedColumns {
    const header = this.#header ?? { line, cells: cells.map((_, i) => BED_COLUMNS[i] ?? "") };
    const [named] = columnsNamed(header.cells, "strand");
    const strand = named ?? BED_COLUMNS.indexOf("strand");
    const fieldsOf = fieldReader(this.#file, header, [], this.#options, this.#notes);
    return { strand, checksStrand: named !== undefined || !this.#header?.cells[strand], fieldsOf };
  }

  #regionOf(row: Row): Region {
    const { line, cells } = row;
    const place = { file: this.#file, line };
    const [name = "", , , label = ""] = cells;
    const [start, end] = rangeOf(place, cells);
    const { strand: strandColumn, checksStrand, fieldsOf } = (this.#columns ??= this.#columnsFor(row));
    const strand = cells[strandColumn] || ".";
    if (checksStrand && !/^[-+.]$/.test(strand))
      reject(place, `the strand must be "+", "-" or ".", not ${quoted(strand)}`);

    const contig = this.#reference.find(name, place, this.#notes);
    if (end > contig.length)
      reject(
        place,
        `the region ends at ${grouped(end)}, past the end of ${quoted(contig.name, 80)} at ${grouped(contig.length)}`,
      );
    const letters = this.#reference.letters(contig, start, end, place);
    return {
      id: label === "" || label === "." || strandColumn === 3 ? `${name}:${start}-${end}` : label,
      sequence: toText(strand === "-" ? reverseComplement(letters) : letters),
      ...fieldsOf(place, cells),
    };
  }
}

function rangeOf(place: Place, cells: readonly string[]): [start: number, end: number] {
  if (cells.length < 3) {
    const problem = `a region needs a record's name, a start and an end, but the line is ${quoted(cells.join(" "), 40)}`;
    reject(place, problem, { advice: 'part them by tabs, or begin a note with "#"' });
  }
  // R writes 100000 as "1e+05". With a fraction, digits may have been lost.
  const [start, end] = (["start", "end"] as const).map((name, i) => {
    const cell = cells[i + 1] ?? "";
    return /^(\d{1,15}|\de\+\d\d)$/.test(cell)
      ? Number(cell)
      : reject(place, `the ${name} must be a whole number from 0, not ${quoted(cell)}`);
  }) as [number, number];
  if (start > end) reject(place, `the start, ${grouped(start)}, is after the end, ${grouped(end)}`);
  return [start, end];
}

/** `referenceOptions` are for reading the reference. */
export function readRegionGroups(
  source: ByteSource,
  references: readonly ByteSource[],
  options: Pick<RegionOptions, "onNote"> & FieldOptions,
  referenceOptions: RecordOptions,
): AsyncGenerator<Region[]> {
  return withContent(source, (content: Content) => {
    rejectOtherFormats(content.file, content.head, "regions");
    return Reference.lend(references, referenceOptions, async function* (reference) {
      const notes = new Notes(options);
      const reader = new BedReader(content.file, reference, options, notes);
      for await (const lines of splitLines(content))
        yield* inGroups(reader.regionsIn(lines), ({ sequence }) => sequence.length);
      notes.end();
    });
  });
}

const CHECKS: Checks<RegionOptions> = { keep: HEADERS, keepCase: BOOLEAN, onNote: FUNCTION };

/** Streams the regions of a BED file as records, in its order. Those on the minus strand are reverse-complemented. */
export async function* readRegions(
  source: FileSource,
  reference: FileSource,
  options?: RegionOptions,
): AsyncIterableIterator<SequenceRecord> {
  const { keepCase, ...checked } = checkOptions(options, CHECKS);
  for await (const regions of readRegionGroups(openSource(source), [openSource(reference)], checked, { keepCase })) {
    for (const region of regions) yield region as SequenceRecord;
  }
}
