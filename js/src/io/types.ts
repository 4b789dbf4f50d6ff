import type { Phrase } from "../base/phrase.js";
import type { Kind } from "../base/types.js";

/** A file, plain or gzipped. A string or a `file:` URL is a path, which only Node can open. */
export type FileSource =
  | string
  | URL
  | Blob
  | Response
  | ReadableStream<Uint8Array>
  | AsyncIterable<Uint8Array | string>
  | Uint8Array
  | ArrayBuffer;

export type RecordFormat = "fasta" | "fastq" | "genbank" | "smi" | "lines" | "csv" | "tsv";

interface NoteText {
  /** What was found, and what was done about it. */
  problem: string;
  /** What to do if that is not wanted. It may be empty. */
  advice: Phrase;
  /** Both together. */
  message: string;
}

/** The columns that were taken. They count from 1, as the options `column` and `idColumn` do. */
export interface ColumnsNote extends NoteText {
  code: "columns";
  /** One for each column: empty strings if the table has no header. */
  headers: string[];
  hasHeader: boolean;
  column: number;
  idColumn: number | undefined;
}

/** Something that was left out, or read in a way that may surprise. Later releases may add codes. */
export interface CountNote extends NoteText {
  code:
    | "empty-rows"
    | "skipped-lines"
    | "skipped-columns"
    | "cxsmiles"
    | "missing-values"
    | "maybe-missing"
    | "missing-labels"
    | "insertions"
    | "skipped-alleles"
    | "other-name";
  count: number;
}

/** What a reader decided about a file. It is plain data, and does not name the file. */
export type ReadingNote = ColumnsNote | CountNote;

export interface NoteOptions {
  /** Told of a table's columns before its first record, and of each count when the file ends. */
  onNote?: ((note: ReadingNote) => void) | undefined;
}

export interface RecordOptions extends NoteOptions {
  /** By default it is told from the content. */
  format?: RecordFormat | undefined;
  /** What the model reads, by which a table's column is chosen. */
  kind?: Kind | undefined;
  /** A table's column of sequences: its header in any letter case, or its number from 1. */
  column?: string | number | undefined;
  /** A table's column of names, given in the same way. */
  idColumn?: string | number | undefined;
  /** Whether a table has a header. By default it is told from the cells. */
  header?: boolean | undefined;
  /** The headers of the columns to give in `fields`. */
  keep?: readonly string[] | undefined;
  /** Leave FASTA, FASTQ and GenBank sequences in their letter case. By default they are upper-cased. */
  keepCase?: boolean | undefined;
  /** Also give each FASTA, FASTQ or GenBank record's `title`. */
  titles?: boolean | undefined;
}

export interface SequenceRecord {
  /** Its name in the file. A line or a row without one has its number among the records, from 1. */
  id: string;
  sequence: string;
  /** With `keep`: the row's cells, by header. */
  fields?: Record<string, string>;
  /** With `titles`: the whole title line, or the first line of GenBank's DEFINITION. */
  title?: string;
}

/** `keep` is for the BED file, and `keepCase` for the reference. */
export type RegionOptions = Pick<RecordOptions, "keep" | "keepCase" | "onNote">;

export interface VariantFileOptions extends RegionOptions {
  /** How many letters of the reference to give on each side of a VCF file's allele. By default, all. */
  flank?: number | undefined;
}

/** `sequence` and `variant` are what `encodeVariant` takes. */
export interface VariantRecord {
  /** The VCF's ID, or else "chr:pos:ref:alt"; a table's mutant. */
  id: string;
  /** In the file of variants, from 1. */
  line: number;
  /** Where `sequence` begins in its record of the reference, from 0. */
  start: number;
  sequence: string;
  /** An allele, with its position in `sequence` from 0, or substitutions such as "K2A:A4G". */
  variant: { position: number; ref: string; alt: string } | string;
  /** With `keep`: the row's cells, by header. */
  fields?: Record<string, string>;
}

export interface ExpressionOptions extends NoteOptions {
  /** The model's genes, in its order. */
  genes?: readonly string[] | undefined;
  /** Whether each sample is a row or a column. By default it is told from the names in the table. */
  samples?: "rows" | "columns" | undefined;
  /** The header of the only column to read as a sample, in any letter case. */
  column?: string | undefined;
  /** Also give every name that the file has for each gene. */
  aliases?: boolean | undefined;
}

/** The samples of one file share their lists. */
export interface ExpressionSample {
  id: string;
  /** One for each of `genes`. An empty cell or an NA is `NaN`. */
  values: Float64Array;
  /** The option `genes`, or else the file's genes in the file's order. */
  genes: readonly string[];
  /** Those of the option `genes` that the file lacks. Their values are 0. */
  missing: readonly string[];
  /** Those of the option `genes` that the file has more than once. */
  repeated: readonly string[];
  /** With `aliases`: for each of `genes`, its names as the file writes them. */
  aliases?: readonly (readonly string[])[];
}
