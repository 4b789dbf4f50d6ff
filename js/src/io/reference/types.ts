import type { FileSource, RecordOptions } from "../types.js";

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
