// Which column of a file of regions is which: by its header, or else as the BED specification has them.
import { quoted } from "../../base/wording.js";
import { type Place, reject } from "../faults.js";
import { parseRows, type Row, unquoted, wordsIn } from "../text/rows.js";
import { columnOf } from "../text/table.js";

const BED6 = "chrom chromStart chromEnd name score strand";
const BED_COLUMNS = `${BED6} thickStart thickEnd itemRgb blockCount blockSizes blockStarts`.split(" ");
/** ENCODE's narrowPeak. broadPeak lacks the last. */
const PEAK_COLUMNS = `${BED6} signalValue pValue qValue peak`.split(" ");

const HEADERS = {
  chrom: /^(chr(om(osome([ _]name|\/scaffold name)?)?)?|seq_?(names?|id)|sequence_name|contig|genoName)$/i,
  start: /start(_position| \(bp\))?$/i,
  end: /(end|stop)(_position| \(bp\))?$/i,
  name: /^(names?|id|geneid|peakid\b.*)$/i,
  strand: /^strand$/i,
  width: /^(width|length)$/i,
};

/** The header that a program writes, and the number that it gives to a record's first base. */
const ORIGINS: readonly (readonly [signature: RegExp, origin: 0 | 1])[] = [
  [/\b(chrom|tx|geno)Start\b/, 0], // UCSC
  [/\bseqnames\b/, 1], // R's GenomicRanges
  [/^(geneid|peakid|motif_id)\b/i, 1], // featureCounts, HOMER, FIMO
  [/start(_position| \(bp\))/i, 1], // BioMart
  [/^Chr\tStart\tEnd\tRef\tAlt\b/, 1], // ANNOVAR
  [/\bchrom\b/, 0], // bioframe
];

/** Columns count from 0, and are -1 if the file lacks them. */
export interface Layout {
  hasHeader: boolean;
  /** Without one, BED's names. */
  header: Row;
  chrom: number;
  start: number;
  end: number;
  name: number;
  strand: number;
  /** The number of a record's first base. */
  origin: 0 | 1;
}

/** BED's separator is any run of blanks. But between tabs a name may hold spaces, unless a strand follows them. */
export function cellsOf(file: string, line: number, text: string): string[] {
  const trimmed = text.trim();
  const delimiter = !trimmed.includes("\t") && /^[^\s,;#]*([,;])[^\s,;]+\1/.exec(trimmed)?.[1];
  if (delimiter) {
    const [row] = parseRows(file, { first: line, texts: [trimmed] }, { delimiter, isSpaced: false }).rows;
    if (row) return row.cells;
  }
  const cells = trimmed.split("\t").map(unquoted);
  if (!trimmed.includes(" ") || isHeader(cells)) return cells;
  const words = wordsIn(trimmed);
  const hidesStrand =
    !/^[-+.*]$/.test(cells[5] ?? "") && /^(\S+ [-+]$|\S+ [\d.]+ [-+.]( |$))/.test(words.slice(3, 7).join(" "));
  return hidesStrand || cells.slice(0, 3).some((cell) => cell.includes(" ")) ? words : cells;
}

function rangeColumns(names: readonly string[]): [start: number, end: number] {
  const start = names.findIndex((name) => HEADERS.start.test(name));
  const isNext = HEADERS.end.test(names[start + 1] ?? "");
  return [start, isNext ? start + 1 : names.findIndex((name) => /^(chrom)?(end|stop)$/i.test(name))];
}

export function isHeader(cells: readonly string[]): boolean {
  if (cells.some((cell, i) => i < 3 && /^\d+$/.test(cell))) return false;
  const [start, end] = rangeColumns(cells);
  return (start === 1 && end === 2) || (start >= 0 && end >= 0 && cells.some((cell) => HEADERS.chrom.test(cell)));
}

/** A column of widths shows how a table counts. Without one, its header must be a known one, or begin as BED does. */
function originOf(place: Place, names: readonly string[], cells: readonly string[]): 0 | 1 {
  const [start, end] = rangeColumns(names);
  const width = Number(cells[names.findIndex((name) => HEADERS.width.test(name))]);
  const excess = width - (Number(cells[end]) - Number(cells[start]));
  if (excess === 0 || excess === 1) return excess;
  const known = ORIGINS.find(([signature]) => signature.test(names.join("\t")));
  if (known || (start === 1 && end === 2)) return known?.[1] ?? 0;
  reject(place, `this is not BED, and its column ${quoted(names[start] ?? "")} may count from 0 or from 1`, {
    advice: 'name it "chromStart" if it counts from 0, or the column of records "seqnames" if from 1',
  });
}

const isSign = (cell: string | undefined): boolean => cell === "+" || cell === "-";

/** The column of strands, if no header calls it so: BED's sixth, or else the fifth or the fourth of a shorter line. */
function unnamedStrand(file: string, headers: readonly string[], body: readonly Row[]): number {
  const isUnnamed = (i: number): boolean => !headers[i] || /strand|^(dir|ori|sense)/i.test(headers[i]);
  const sixth = columnOf(body, 5);
  const triesStrand = (cell: string): boolean => /^([-+−–]|-1|minus|r(ev(erse)?)?)$/i.test(cell);
  if (sixth.some(isUnnamed(5) ? triesStrand : isSign) || sixth.every((cell) => cell === "." || cell === "*")) return 5;
  const { line = 0, cells = [] } = body[0] ?? {};
  const found = [4, 3, ...cells.keys()].find((i) => {
    const column = columnOf(body, i);
    return isUnnamed(i) && column.some(isSign) && (i < 5 || column.every((cell) => /^[-+.*]$/.test(cell)));
  });
  if (found === undefined || found < 5 || headers[found]) return found ?? -1;
  reject({ file, line }, `column ${found + 1} holds strands, which BED has in column 6`, {
    advice: 'add a header with "chrom", "start", "end" and "strand", or remove the column',
  });
}

/** `body` has the first regions. `isPeaks` says whether a file without a header has narrowPeak's columns. */
export function layoutOf(
  file: string,
  header: Row | undefined,
  body: readonly [Row, ...Row[]],
  isPeaks: boolean,
): Layout {
  const [first] = body;
  if (!header) {
    const strand = unnamedStrand(file, [], body);
    if (strand === 3 && first.cells.length === 5 && !/^[-+\d.e]+$/.test(first.cells[4] ?? ""))
      reject({ file, line: first.line }, "this is not BED, but may be a Picard interval list, which counts from 1", {
        advice:
          'add a header with "seqnames", "start", "end", "strand" and "name", or with "chrom" if it counts from 0',
      });
    const cells = first.cells.map((_, i) =>
      i === strand ? "strand" : ((isPeaks ? PEAK_COLUMNS : BED_COLUMNS)[i] ?? ""),
    );
    const columns = { chrom: 0, start: 1, end: 2, name: strand === 3 ? -1 : 3, strand };
    return { hasHeader: false, header: { line: first.line, cells }, ...columns, origin: 0 };
  }
  // R writes no header over its row names.
  const hasRowNames = header.cells[0] === "seqnames" && first.cells.length === header.cells.length + 1;
  const names = hasRowNames ? ["", ...header.cells] : header.cells;
  const find = (pattern: RegExp): number => names.findIndex((name) => pattern.test(name));
  const [start, end] = rangeColumns(names);
  const [chrom, name, named] = [find(HEADERS.chrom), find(HEADERS.name), find(HEADERS.strand)];
  const strand = named < 0 ? unnamedStrand(file, names, body) : named;
  const hasFourthName = end === 2 && chrom < 3 && strand !== 3 && !/^(score|width|length|ref)$/i.test(names[3] ?? "");
  return {
    hasHeader: true,
    header: { line: header.line, cells: names },
    chrom: Math.max(0, chrom),
    start,
    end,
    name: name < 0 && hasFourthName ? 3 : name,
    strand,
    origin: originOf({ file, line: header.line }, names, first.cells),
  };
}

/** Whether a region is on the minus strand. A column holds strands in every row, or in none. */
export function isMinus(place: Place, cells: readonly string[], { hasHeader, header, strand }: Layout): boolean {
  const advice = "correct it, or add a header that names the column of strands";
  if (strand < 0) {
    if (isSign(cells[hasHeader ? 5 : Math.min(5, cells.length - 1)]))
      reject(place, "the line has a strand, and the first lines have none", { advice });
    return false;
  }
  const cell = cells[strand];
  // A file of three columns may have had others joined on.
  if (cell === undefined && cells.length === 3 && header.cells.length === 3) return false;
  if (cell === undefined)
    reject(place, "the line ends before its strand", { advice: 'it may be cut; write "." for none' });
  // Without a header, 1 and -1 may be labels.
  if (!/^[-+.*]?$/.test(cell) && !(hasHeader && /^[-+]?1$/.test(cell)))
    reject(place, `the strand must be "+", "-" or ".", not ${quoted(cell)}`, { advice });
  return cell.startsWith("-");
}
