import { RECORD_FORMATS } from "../io/records/read.js";
import type { Flag } from "./flag.js";

/** The flags that say how to read the files. */
export const READING_FLAGS = {
  "keep-case": { type: "boolean", help: "do not upper-case FASTA, FASTQ and GenBank" },
  "input-format": { type: "string", choices: RECORD_FORMATS, help: "by default it is told from the content" },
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
  regions: { type: "string", value: "FILE", help: "read only the regions that this BED file names" },
  "window-bases": { type: "string", value: "N", help: "cut the input into windows of N letters" },
  "step-bases": { type: "string", value: "N", help: "from one window's start to the next (default: its size)" },
  "max-n": { type: "string", value: "FRACTION", help: "leave out windows and regions with more N than this" },
  unit: { type: "string", choices: ["tpm"], help: "expression: apply log10(1 + x) first" },
  genes: { type: "string", value: "FILE", help: "expression: the model's genes, one a line" },
  samples: { type: "string", choices: ["rows", "columns"], help: "expression: where the samples are" },
  variants: { type: "string", value: "FILE", help: 'a VCF file, or a table with a column "mutant"' },
  flank: { type: "string", value: "N", help: "how many letters to take on each side of a variant" },
} as const satisfies Record<string, Flag>;
