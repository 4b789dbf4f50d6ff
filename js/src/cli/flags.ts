// Every flag of every command. One that has the name of a library option, in camel case, is passed on as that option.

export interface Flag {
  /** A "count" is a whole number, and a "number" any. */
  type: "string" | "boolean" | "count" | "number";
  short?: string;
  multiple?: boolean;
  /** What the help calls its value. */
  value?: string;
  choices?: readonly string[];
  help: string;
}

/** The flags that say how to read the files. */
const READING = {
  "keep-case": { type: "boolean", help: "do not upper-case FASTA, FASTQ and GenBank" },
  "input-format": {
    type: "string",
    choices: ["fasta", "fastq", "genbank", "smi", "lines", "csv", "tsv"],
    help: "by default it is told from the content",
  },
  column: {
    type: "string",
    value: "HEADER",
    help: "the column of sequences, or its number; or the one sample to read",
  },
  "id-column": { type: "string", value: "HEADER", help: "the column of names, or its number" },
  "no-header": { type: "boolean", help: "the table's first row is a record" },
  "pair-column": { type: "string", value: "HEADER", help: "the column of second sequences" },
  keep: { type: "string", multiple: true, value: "HEADER", help: "copy a column, as text; may be repeated" },
  label: { type: "string", multiple: true, value: "HEADER", help: "copy a column, as a number; may be repeated" },
  clean: { type: "boolean", help: "also drop digits, as in a numbered sequence" },
  regions: { type: "string", value: "FILE", help: "read only the regions that this BED file names" },
  "window-bases": { type: "count", help: "cut the input into windows of N letters" },
  "step-bases": { type: "count", help: "from one window's start to the next (default: its size)" },
  "max-n": { type: "number", value: "FRACTION", help: "leave out windows and regions with more N than this" },
  unit: { type: "string", choices: ["tpm", "counts", "fpkm", "log"], help: "of expression values" },
  layer: { type: "string", value: "NAME", help: "cells: the matrix of counts to read" },
  genes: { type: "string", value: "FILE", help: "expression: the model's genes, one a line" },
  samples: { type: "string", choices: ["rows", "columns"], help: "expression: where the samples are" },
} as const satisfies Record<string, Flag>;

const VARIANTS = {
  variants: { type: "string", value: "FILE", help: "a VCF file, or a table of variants" },
  flank: { type: "count", help: "how many letters to take on each side of a variant" },
  length: { type: "count", help: "give both alleles N letters, with the variant in the middle" },
  "first-position": {
    type: "number",
    value: "N",
    help: "the number that a table's notation gives to the first letter",
  },
  "skip-mismatches": { type: "boolean", help: "skip variants that the reference does not fit, up to a tenth" },
} as const satisfies Record<string, Flag>;

/** The flags that say which rows there are. */
const ROWS = {
  "max-length": { type: "count", help: "the most tokens in a row, special ones included" },
  pad: { type: "boolean", help: "pad each row to --max-length, and add attention_mask" },
  "both-strands": { type: "boolean", help: "after each row, write that of its reverse complement" },
  holdout: {
    type: "string",
    multiple: true,
    value: "NAME=WHAT",
    help: "add split: test=0.1 takes a share, test=chr8,chr9 records; may be repeated",
  },
  seed: { type: "count", help: "changes what is drawn (default: 0)" },
  strict: { type: "boolean", help: "fail on any notice other than a cut that was asked for" },
  "skip-lossy": { type: "boolean", help: "leave out the records that --strict would fail on" },
} as const satisfies Record<string, Flag>;

const TOKENS = {
  windows: { type: "boolean", help: "cut long records into windows, and lose nothing" },
  stride: { type: "count", help: "how many tokens neighbouring windows share" },
  offsets: { type: "boolean", help: "add offset_mapping: a [start, end] for each id" },
} as const satisfies Record<string, Flag>;

const MODEL = {
  model: { type: "string", short: "m", value: "NAME", help: "a preset, a folder, a URL or a hub id" },
  set: { type: "string", multiple: true, value: "KEY=VALUE", help: "a load option, such as k=6; may be repeated" },
  verbatim: { type: "boolean", help: "mend and refuse nothing: give Python's ids to the letter" },
} as const satisfies Record<string, Flag>;

const OUTPUT = {
  output: { type: "string", short: "o", value: "PATH", help: "the file, or for npy the folder (default: stdout)" },
  format: {
    type: "string",
    choices: ["jsonl", "npy", "parquet"],
    help: "by default jsonl, or parquet for NAME.parquet",
  },
  dtype: { type: "string", choices: ["uint8", "uint16", "int32"], help: "the type of the ids in npy and parquet" },
  notices: { type: "string", value: "FILE", help: "write every notice there, as JSON Lines" },
  threads: { type: "count", help: "how many threads tokenize (default: to suit machine and input)" },
} as const satisfies Record<string, Flag>;

export const FLAGS = {
  ...MODEL,
  ...OUTPUT,
  ...TOKENS,
  ...ROWS,
  ...READING,
  ...VARIANTS,
  "vocab-size": { type: "count", help: "the most tokens, the five special ones included" },
  method: { type: "string", choices: ["bpe", "kmers", "atoms"], help: "by default bpe" },
  k: { type: "count", help: "kmers: the letters in a token" },
  kind: {
    type: "string",
    choices: ["dna", "rna", "protein", "molecule", "text"],
    help: "train on this kind, and skip others",
  },
  "max-letters": { type: "count", help: "of a longer input, take an even sample of N (default: 100 million)" },
  json: { type: "boolean", help: "print JSON: an array with an object for each model" },
  help: { type: "boolean", short: "h", help: "print this help" },
} as const satisfies Record<string, Flag>;

export type FlagName = keyof typeof FLAGS;

const namesOf = <Group extends object>(group: Group): (keyof Group)[] => Object.keys(group) as (keyof Group)[];

export const MODEL_FLAGS = namesOf(MODEL);
export const OUTPUT_FLAGS = namesOf(OUTPUT);
export const TOKEN_FLAGS = namesOf(TOKENS);
export const ROW_FLAGS = namesOf(ROWS);
export const READING_FLAGS = namesOf(READING);
export const VARIANT_FLAGS = namesOf(VARIANTS);

type ValueOf<F> = F extends { type: "boolean" }
  ? boolean
  : F extends { type: "count" | "number" }
    ? number
    : F extends { choices: readonly (infer Choice)[] }
      ? Choice
      : F extends { multiple: true }
        ? string[]
        : string;

export type Flags = { [Name in FlagName]?: ValueOf<(typeof FLAGS)[Name]> };
