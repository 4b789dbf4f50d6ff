// Which column of a file of regions is which: by its header, or else as the BED specification has them.
import { quoted } from "../../base/wording.js";
import { type Place, reject } from "../faults.js";
import { parseRows, type Row } from "../text/rows.js";

const BED6 = "chrom chromStart chromEnd name score strand";
const BED_COLUMNS = `${BED6} thickStart thickEnd itemRgb blockCount blockSizes blockStarts`.split(" ");
/** ENCODE's narrowPeak. broadPeak lacks the last. */
const PEAK_COLUMNS = `${BED6} signalValue pValue qValue peak`.split(" ");

const HEADERS = {
  chrom: /^(chr(om(osome)?)?|seq_?(names?|id)|contig|genoName)$/i,
  start: /start$/i,
  end: /(end|stop)$/i,
  name: /^(names?|id|geneid)$/i,
  strand: /^strand$/i,
  width: /^(width|length)$/i,
};

export interface Layout {
  header: Row;
  chrom: number;
  start: number;
  end: number;
  /** -1 if there is none, as for the next. */
  name: number;
  /** The column that a header calls the strand. */
  strand: number;
  /** Without such a header: the columns that may hold strands, the likeliest first. */
  strandCandidates: number[];
  /** The number of a record's first base. */
  origin: 0 | 1;
}

const unquoted = (cell: string): string => cell.trim().replace(/^"(.*)"$/s, "$1");

/** BED's separator is any run of blanks. But between tabs a name may hold spaces, unless a strand follows them. */
export function cellsOf(file: string, line: number, text: string): string[] {
  const trimmed = text.trim();
  const delimiter = !trimmed.includes("\t") && /^[^\s,;#]*([,;])[^\s,;]+\1/.exec(trimmed)?.[1];
  if (delimiter) {
    const [row] = parseRows(file, { first: line, texts: [trimmed] }, { delimiter, isSpaced: false }).rows;
    if (row) return row.cells;
  }
  const cells = trimmed.split("\t").map(unquoted);
  if (!trimmed.includes(" ")) return cells;
  const words = trimmed.match(/"[^"\t]*"(?!\S)|\S+/g)?.map(unquoted) ?? [];
  const hidesStrand =
    !/^[-+.*]$/.test(cells[5] ?? "") && /^(\S+ [-+]$|\S+ [\d.]+ [-+.]( |$))/.test(words.slice(3, 7).join(" "));
  return hidesStrand || cells.slice(0, 3).some((cell) => cell.includes(" ")) ? words : cells;
}

/** The columns of the start and the end, with -1 for one that is missing. */
function rangeColumns(names: readonly string[]): [start: number, end: number] {
  const start = names.findIndex((name) => HEADERS.start.test(name));
  const isNext = HEADERS.end.test(names[start + 1] ?? "");
  return [start, isNext ? start + 1 : names.findIndex((name) => /^(chrom)?(end|stop)$/i.test(name))];
}

export function isHeader(cells: readonly string[]): boolean {
  if (cells.slice(0, 3).some((cell) => /^\d+$/.test(cell))) return false;
  const [start, end] = rangeColumns(cells);
  return (start === 1 && end === 2) || (start >= 0 && end >= 0 && cells.some((cell) => HEADERS.chrom.test(cell)));
}

function withoutHeader({ line, cells }: Row, isPeaks: boolean): Layout {
  const names = cells.map((_, i) => (isPeaks ? PEAK_COLUMNS : BED_COLUMNS)[i] ?? "");
  const early = cells.length < 6 ? cells.findIndex((cell, i) => i > 2 && /^[-+]$/.test(cell)) : -1;
  if (early > 0) names[early] = "strand";
  return {
    header: { line, cells: names },
    chrom: 0,
    start: 1,
    end: 2,
    name: 3,
    strand: -1,
    strandCandidates: [5, 4, 3],
    origin: 0,
  };
}

/** R's GenomicRanges and featureCounts count from 1. A column of widths shows how any other program counts. */
function originOf(place: Place, names: readonly string[], cells: readonly string[]): 0 | 1 {
  const [start, end] = rangeColumns(names);
  const width = Number(cells[names.findIndex((name) => HEADERS.width.test(name))]);
  const excess = width - (Number(cells[end]) - Number(cells[start]));
  if (excess === 0 || excess === 1) return excess;
  if (names.includes("seqnames") || /^geneid$/i.test(names[0] ?? "")) return 1;
  if ((start === 1 && end === 2) || /^(chrom|tx|geno)Start$/.test(names[start] ?? "")) return 0;
  reject(place, `this is not BED, and its column ${quoted(names[start] ?? "")} may count from 0 or from 1`, {
    advice: 'name it "chromStart" if it counts from 0, or the column of records "seqnames" if from 1',
  });
}

/** `first` is the first region. `isPeaks` says whether a file without a header has narrowPeak's columns. */
export function layoutOf(file: string, header: Row | undefined, first: Row, isPeaks: boolean): Layout {
  if (!header) return withoutHeader(first, isPeaks);
  // R writes no header over its row names.
  const hasRowNames = header.cells[0] === "seqnames" && first.cells.length === header.cells.length + 1;
  const names = hasRowNames ? ["", ...header.cells] : header.cells;
  const find = (pattern: RegExp): number => names.findIndex((name) => pattern.test(name));
  const [start, end] = rangeColumns(names);
  const [chrom, name] = [find(HEADERS.chrom), find(HEADERS.name)];
  const hasFourthName = end === 2 && chrom < 3 && !/^(score|strand|width|length)$/i.test(names[3] ?? "");
  const mayHoldStrands = (i: number): boolean => i === 5 || !names[i] || /strand|^(dir|ori|sense)/i.test(names[i]);
  return {
    header: { line: header.line, cells: names },
    chrom: Math.max(0, chrom),
    start,
    end,
    name: name < 0 && hasFourthName ? 3 : name,
    strand: find(HEADERS.strand),
    strandCandidates: [5, 4, 3, ...names.keys()].filter((i, at) => (at < 3 || i > 5) && mayHoldStrands(i)),
    origin: originOf({ file, line: header.line }, names, first.cells),
  };
}

/** Finds each row's strand. A column that no header calls so holds strands in every row, or in none. */
export class StrandReader {
  readonly #layout: Layout;
  /** The column in which a strand has been seen. */
  #column: number;
  /** For a column, a cell that is no strand in any spelling. */
  readonly #others = new Map<number, string>();

  constructor(layout: Layout) {
    this.#layout = layout;
    this.#column = layout.strand;
  }

  /** The column of this row's strand, or -1 if it has none. */
  columnIn(place: Place, cells: readonly string[]): number {
    const refuse = (cell: string): never =>
      reject(place, `the strand must be "+", "-" or ".", not ${quoted(cell)}`, {
        advice: "correct it, or add a header that names the column of strands",
      });
    if (this.#column >= 0) {
      const cell =
        cells[this.#column] ??
        reject(place, "the line ends before its strand", { advice: 'it may be cut; write "." for none' });
      return /^[-+.*]?$/.test(cell) ? this.#column : refuse(cell);
    }
    for (const column of this.#layout.strandCandidates) {
      const cell = cells[column] ?? "";
      const other = this.#others.get(column);
      if (cell === "+" || cell === "-") return other === undefined ? (this.#column = column) : refuse(other);
      if (column === 5 && other === undefined) {
        if (cell === "." || cell === "*") return -1;
        if (/^(-1|[−–]|minus|rev(erse)?)$/i.test(cell)) refuse(cell);
      }
      if (!/^([.*]?|\+?1|plus|forward|fwd)$/i.test(cell)) this.#others.set(column, cell);
    }
    return -1;
  }
}
