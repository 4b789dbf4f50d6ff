// The stretches of a reference that a BED file names. `bedtools getfasta -s` gives the same.
import { BOOLEAN, type Checks, checkOptions, FUNCTION } from "../../base/checks.js";
import { toText } from "../../base/utf8.js";
import { grouped, quoted } from "../../base/wording.js";
import { withContent } from "../bytes/content.js";
import { type ByteSource, openSource } from "../bytes/source.js";
import { type Place, reject } from "../faults.js";
import { gathered } from "../groups.js";
import { EmptyRows, Notes } from "../notes.js";
import { isTrackLine, rejectOtherFormats } from "../other-formats.js";
import { type Contig, lettersOf } from "../reference/contig.js";
import { Reference, SAME_ASSEMBLY } from "../reference/reference.js";
import { openReference, type ReferenceFile } from "../reference/source.js";
import { reverseComplement } from "../reference/strand.js";
import { fieldNames, type FieldOptions, fieldReader, type Fields, HEADERS } from "../text/fields.js";
import { isComment, openText, type Text } from "../text/lines.js";
import { positionIn } from "../text/numbers.js";
import { isEmpty, type Row } from "../text/rows.js";
import type { FileSource, RecordOptions, ReferenceSource, RegionOptions, SequenceRecord } from "../types.js";
import { cellsOf, isHeader, isMinus, type Layout, layoutOf } from "./layout.js";

interface Region {
  id: string;
  /** Its record, as the BED file names it. */
  chrom: string;
  sequence: string;
  fields: Fields | undefined;
}

function rangeOf(place: Place, cells: readonly string[], layout: Layout): [start: number, end: number] {
  if (cells.length <= layout.end) {
    const problem = `a region needs a record's name, a start and an end, but the line is ${quoted(cells.join(" "), 40)}`;
    reject(place, problem, { advice: 'part them by tabs, or begin a note with "#"' });
  }
  const start = positionIn(cells[layout.start] ?? "", place, "the start", layout.origin);
  const end = positionIn(cells[layout.end] ?? "", place, "the end", layout.origin);
  if (start < layout.origin) reject(place, "the start is 0, but a file with this header counts from 1");
  if (start - layout.origin > end) reject(place, `the start, ${grouped(start)}, is after the end, ${grouped(end)}`);
  return [start - layout.origin, end];
}

/** The layout, and the first regions. Undefined if the file has none. */
function sampleRegions({ file, sample }: Text, options: FieldOptions): [Layout, Row[]] | undefined {
  const rows = sample
    .map((text, i) => ({ line: i + 1, cells: cellsOf(file, i + 1, text.replace(/^\s*#[\s#]*/, "")), text }))
    .filter((row) => !isEmpty(row) && !isTrackLine(row.text));
  const data = rows.filter(({ text, cells }) => !isComment(text) && !isHeader(cells));
  const { line = Infinity, cells = [] } =
    data.find((row) => row.cells.filter((cell) => /^\d/.test(cell)).length > 1) ?? {};
  // A comment may speak of the columns without being their header.
  const header = rows.findLast(
    (row) => row.line < line && isHeader(row.cells) && (!isComment(row.text) || row.cells.length === cells.length),
  );
  const [first, ...others] = data.filter((row) => row.line > (header?.line ?? 0));
  if (!first) return undefined;
  const isBroad = cells.length === 9 && [file, ...sample].some((text) => /[.=]broadPeak/i.test(text));
  const isPeaks =
    (cells.length === 10 || isBroad) && !fieldNames(options).some((name) => /^(thick|item|block)/i.test(name));
  return [layoutOf(file, header, [first, ...others], isPeaks), [first, ...others]];
}

async function* regionsIn(
  text: Text,
  reference: Reference,
  options: FieldOptions & Pick<RecordOptions, "kind">,
  notes: Notes,
): AsyncGenerator<Region> {
  const { file } = text;
  const [layout, body = []] = sampleRegions(text, options) ?? [];
  if (!layout) return;
  const fieldsOf = fieldReader(file, layout.header, body, options, notes);
  const emptyRows = new EmptyRows(notes);
  let last: { chrom: string; contig: Contig } | undefined;
  for await (const { first, texts } of text.lines) {
    for (const [i, written] of texts.entries()) {
      const line = first + i;
      if (line < (body[0]?.line ?? 0) || isComment(written) || isTrackLine(written)) continue;
      const cells = cellsOf(file, line, written);
      if (emptyRows.skips({ line, cells }) || isHeader(cells)) continue;
      const place = { file, line };
      const [start, end] = rangeOf(place, cells, layout);
      const isReversed = isMinus(place, cells, layout);
      if (isReversed && options.kind === "protein") reject(place, "a protein has no minus strand");
      const chrom = cells[layout.chrom] ?? "";
      // Each `await` costs about as much as the rest of a short region.
      if (chrom !== last?.chrom) last = { chrom, contig: await reference.find(chrom, place) };
      const { contig } = last;
      if (end > contig.length) {
        const problem = `the region ends at ${grouped(end)}, past the end of ${quoted(contig.name, 80)} at ${grouped(contig.length)}`;
        reject(place, problem, { advice: SAME_ASSEMBLY });
      }
      const read = lettersOf(contig, start, end, place);
      const letters = read instanceof Promise ? await read : read;
      const name = cells[layout.name] ?? "";
      const id = /^[.*]?$/.test(name) ? `${chrom}:${start}-${end}` : name;
      const sequence = toText(isReversed ? reverseComplement(letters) : letters);
      yield { id, chrom, sequence, fields: fieldsOf(place, cells)?.fields };
    }
  }
}

/** `referenceOptions` are for reading the reference. */
export function readRegionGroups(
  source: ByteSource,
  references: readonly ReferenceFile[],
  options: Pick<RegionOptions, "onNote"> & FieldOptions,
  referenceOptions: RecordOptions,
): AsyncGenerator<Region[]> {
  return withContent(source, async function* (content) {
    rejectOtherFormats(content.file, content.head, "regions");
    const text = await openText(content);
    const notes = new Notes(options);
    yield* Reference.lend(references, referenceOptions, notes, (reference) =>
      gathered(regionsIn(text, reference, { ...options, kind: referenceOptions.kind }, notes)),
    );
    notes.end();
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
