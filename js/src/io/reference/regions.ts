// The stretches of a reference that a BED file names. `bedtools getfasta -s` gives the same.
import { BOOLEAN, type Checks, checkOptions, FUNCTION } from "../../base/checks.js";
import { toText } from "../../base/utf8.js";
import { grouped, quoted } from "../../base/wording.js";
import { type Content, withContent } from "../bytes/content.js";
import { type ByteSource, openSource } from "../bytes/source.js";
import { type Place, reject } from "../faults.js";
import { EmptyRows, Notes } from "../notes.js";
import { isTrackLine, rejectOtherFormats } from "../other-formats.js";
import { fieldNames, type FieldOptions, fieldReader, type Fields, HEADERS } from "../text/fields.js";
import { isComment, type Lines, splitLines } from "../text/lines.js";
import type { Row } from "../text/rows.js";
import type { FileSource, RecordOptions, SequenceRecord } from "../types.js";
import { cellsOf, isHeader, type Layout, layoutOf, StrandReader } from "./bed-layout.js";
import { gathered } from "./gather.js";
import { positionIn } from "./position.js";
import { lettersOf, Reference, SAME_ASSEMBLY } from "./reference.js";
import { openReference, type ReferenceFile } from "./source.js";
import { reverseComplement } from "./strand.js";
import type { ReferenceSource, RegionOptions } from "./types.js";

export interface Region {
  id: string;
  /** Its record, as the BED file names it. */
  chrom: string;
  sequence: string;
  fields?: Fields;
}

function rangeOf(place: Place, cells: readonly string[], layout: Layout): [start: number, end: number] {
  if (cells.length <= layout.end) {
    const problem = `a region needs a record's name, a start and an end, but the line is ${quoted(cells.join(" "), 40)}`;
    reject(place, problem, { advice: 'part them by tabs, or begin a note with "#"' });
  }
  const [start, end] = (["start", "end"] as const).map((name) =>
    positionIn(cells[layout[name]] ?? "", place, `the ${name} must be a whole number from ${layout.origin}`),
  ) as [number, number];
  if (start < layout.origin) reject(place, "the start is 0, but a file with this header counts from 1");
  if (start - layout.origin > end) reject(place, `the start, ${grouped(start)}, is after the end, ${grouped(end)}`);
  return [start - layout.origin, end];
}

/** Gives the function that reads the regions of each group of lines in turn. */
function bedReader(
  { file, head }: Content,
  reference: Reference,
  options: FieldOptions & Pick<RecordOptions, "kind">,
  notes: Notes,
): (lines: Lines) => AsyncGenerator<Region> {
  const emptyRows = new EmptyRows(notes);
  let header: (Row & { isComment: boolean }) | undefined;
  let regionOf: ((row: Row) => Promise<Region>) | undefined;

  function settle(first: Row): (row: Row) => Promise<Region> {
    const width = first.cells.length;
    const isBroad = width === 9 && (/\.broadPeak/i.test(file) || /type=broadPeak/.test(head));
    const isPeaks = (width === 10 || isBroad) && !fieldNames(options).some((name) => /^(thick|item|block)/i.test(name));
    // A comment may speak of the columns without being their header.
    const layout = layoutOf(
      file,
      header?.isComment && header.cells.length !== width ? undefined : header,
      first,
      isPeaks,
    );
    const strands = new StrandReader(layout);
    const fieldsOf = fieldReader(file, layout.header, [], options, notes);

    return async ({ line, cells }) => {
      const place = { file, line };
      const [start, end] = rangeOf(place, cells, layout);
      const strand = strands.columnIn(place, cells);
      if (cells[strand] === "-" && options.kind === "protein") reject(place, "a protein has no minus strand");
      const chrom = cells[layout.chrom] ?? "";
      const contig = await reference.find(chrom, place);
      if (end > contig.length) {
        const problem = `the region ends at ${grouped(end)}, past the end of ${quoted(contig.name, 80)} at ${grouped(contig.length)}`;
        reject(place, problem, { advice: SAME_ASSEMBLY });
      }
      const letters = await lettersOf(contig, start, end, place);
      const name = layout.name === strand ? "" : (cells[layout.name] ?? "");
      return {
        id: /^[.*]?$/.test(name) ? `${chrom}:${start}-${end}` : name,
        chrom,
        sequence: toText(cells[strand] === "-" ? reverseComplement(letters) : letters),
        ...fieldsOf(place, cells),
      };
    };
  }

  return async function* ({ first, texts }) {
    for (const [i, text] of texts.entries()) {
      const row = {
        line: first + i,
        cells: cellsOf(file, first + i, isComment(text) ? text.replace(/^[\s#]+/, "") : text),
      };
      if (regionOf ? emptyRows.skips(row) : row.cells.every((cell) => cell === "")) continue;
      if (isHeader(row.cells)) header = { ...row, isComment: isComment(text) };
      else if (!isComment(text) && !isTrackLine(text)) yield await (regionOf ??= settle(row))(row);
    }
  };
}

/** `referenceOptions` are for reading the reference. */
export function readRegionGroups(
  source: ByteSource,
  references: readonly ReferenceFile[],
  options: Pick<RegionOptions, "onNote"> & FieldOptions,
  referenceOptions: RecordOptions,
): AsyncGenerator<Region[]> {
  return withContent(source, (content) => {
    rejectOtherFormats(content.file, content.head, "regions");
    const notes = new Notes(options);
    return Reference.lend(references, referenceOptions, notes, async function* (reference) {
      const regionsIn = bedReader(content, reference, { ...options, kind: referenceOptions.kind }, notes);
      for await (const lines of splitLines(content)) yield* gathered(regionsIn(lines));
      notes.end();
    });
  });
}

const CHECKS: Checks<RegionOptions> = { keep: HEADERS, keepCase: BOOLEAN, onNote: FUNCTION };

/** Streams the regions of a BED file as records, in its order. Those on the minus strand are reverse-complemented. */
export async function* readRegions(
  source: FileSource,
  reference: ReferenceSource,
  options?: RegionOptions,
): AsyncIterableIterator<SequenceRecord> {
  const { keepCase, ...checked } = checkOptions(options, CHECKS);
  for await (const regions of readRegionGroups(openSource(source), [openReference(reference)], checked, { keepCase })) {
    for (const { id, sequence, fields } of regions) yield { id, sequence, ...(fields && { fields }) } as SequenceRecord;
  }
}
