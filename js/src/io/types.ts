import type { Expectations } from "../base/expectations.js";
import type { Phrase } from "../base/phrase.js";
import type { Kind } from "../base/types.js";

/** A stream with the name that messages give it. It must not fill a chunk again once it has given it. */
export interface NamedStream {
  name: string;
  stream: AsyncIterable<Uint8Array>;
}

/** A file, plain or gzipped. A string or a `file:` URL is a path, which only Node can open. */
export type FileSource =
  | string
  | URL
  | Blob
  | Response
  | ReadableStream<Uint8Array>
  | AsyncIterable<Uint8Array | string>
  | Uint8Array
  | ArrayBuffer
  | NamedStream;

/** Which reader a file is for. */
export type FileContents = "records" | "expression" | "genes";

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
    | "missing-labels"
    | "insertions"
    | "structures"
    | "numbering"
    | "lower-case"
    | "kmers"
    | "missing-genes"
    | "repeated-genes"
    | "mismatches"
    | "same-alleles"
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
  /** Also give each record's `place`. */
  places?: boolean | undefined;
  /** Read sequences as they are written: with insertions, structures, numbering, k-mers, and "NA" as letters. */
  verbatim?: boolean | undefined;
}

/** Where a record stands in its file. Lines count from 1. */
export interface TextPlace {
  line: number;
  /** The sequence's letters follow in order from this line on, with whatever the reader left out between them. */
  sequenceLine: number;
  /** Where in that line they begin, in UTF-16 units from 0. */
  sequenceOffset: number;
}

export interface SequenceRecord {
  /** Its name in the file. A line or a row without one has its number among the records, from 1. */
  id: string;
  sequence: string;
  /** With `keep`: the row's cells, by header. */
  fields?: Record<string, string>;
  /** With `titles`: the whole title line, or the first line of GenBank's DEFINITION. */
  title?: string;
  /** With `places`. */
  place?: TextPlace;
}

/** A FASTA file with the index of `samtools faidx`. A bgzipped one also needs its `gzi`. */
export interface IndexedFasta {
  fasta: string | URL | Blob | Uint8Array | ArrayBuffer;
  fai: FileSource;
  gzi?: FileSource | undefined;
}

/** A file of records or a `.2bit` file, which may also be an http(s) URL. An index beside a path or a URL is found. */
export type ReferenceSource = FileSource | IndexedFasta;

/** `keep` is for the BED file, and `keepCase` for the reference. */
export type RegionOptions = Pick<RecordOptions, "keep" | "keepCase" | "onNote">;

export interface AlleleOptions {
  /** How many letters of the reference to take on each side of a variant. By default, all. */
  flank?: number | undefined;
  /** In place of `flank`: how many letters each allele has, with the variant in the middle. */
  length?: number | undefined;
  /** The number that the file gives to a record's first letter. Default 1. */
  firstPosition?: number | undefined;
  /** Skip and count the rows that the reference does not fit. Over a tenth is still an error. */
  skipMismatches?: boolean | undefined;
}

export interface VariantFileOptions extends RegionOptions, AlleleOptions {}

/** An allele as a VCF file or a table of positions has it. */
export interface Site {
  chrom: string;
  /** From 1. */
  pos: number;
  ref: string;
  alt: string;
}

/** `sequence`, `variant` and `firstPosition` are what `encodeVariant` takes. */
export interface VariantRecord extends Partial<Site> {
  /** Its name in the file, or else "chr:pos:ref:alt", its notation, or its number among the rows. */
  id: string;
  /** In the file of variants, from 1. */
  line: number;
  /** Where `sequence` begins in its record of the reference, from 0. */
  start: number;
  sequence: string;
  /** An allele, with its position in `sequence` from 0, or a notation such as "K2A:A4G". */
  variant: { position: number; ref: string; alt: string } | string;
  /** The number that the notation gives to the first letter of `sequence`, if it is not 1. */
  firstPosition?: number;
  /** With `keep`: the row's cells, by header. An INFO key that the row lacks is `null`. */
  fields?: Record<string, string | null>;
}

/** "log" is log10(1 + TPM). */
export type Unit = "tpm" | "counts" | "fpkm" | "log";

export interface ExpressionOptions extends NoteOptions {
  /** The file's unit, which is checked against its values. Counts and FPKM are turned into TPM. */
  unit?: Unit | undefined;
  /** The tokenizer's `expects`. With it, a table is refused unless its genes and its unit are the model's. */
  expects?: Expectations | undefined;
  /** Check neither genes nor unit, and take the first value of a repeated gene. */
  verbatim?: boolean | undefined;
  /** With samples in rows: the headers of the columns to give in `fields`, as text. */
  keep?: readonly string[] | undefined;
  /** Those to give as numbers. */
  label?: readonly string[] | undefined;
  /** The model's genes, in its order. */
  genes?: readonly string[] | undefined;
  /** Whether each sample is a row or a column. By default it is told from the names in the table. */
  samples?: "rows" | "columns" | undefined;
  /** The header of the only column to read as a sample, in any letter case. */
  column?: string | undefined;
  /** Also give each sample's `unit`. */
  findUnit?: boolean | undefined;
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
  /** With `keep` or `label`: the row's cells, by header. */
  fields?: Record<string, string | number | null>;
  /** With `findUnit`: that of `values`, as the header or the values show it. Undefined in doubt. */
  unit?: Unit | undefined;
}
