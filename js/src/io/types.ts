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

export interface RecordOptions {
  /** By default it is told from the content. */
  format?: RecordFormat | undefined;
  /** The header of a table's column of sequences, in any letter case. */
  column?: string | undefined;
  /** Leave FASTA, FASTQ and GenBank sequences in their letter case. By default they are upper-cased. */
  keepCase?: boolean | undefined;
}

export interface SequenceRecord {
  /** Its name in the file. A line or a row without one has its number among the records, from 1. */
  id: string;
  sequence: string;
}

export interface ExpressionOptions {
  /** The model's genes, in its order. */
  genes?: readonly string[] | undefined;
  /** Whether each sample is a row or a column. By default it is told from the names in the table. */
  samples?: "rows" | "columns" | undefined;
  /** The header of the only column to read as a sample, in any letter case. */
  column?: string | undefined;
}

/** The samples of one file share their three lists. */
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
}
