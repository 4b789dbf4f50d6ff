import { RECORD_FORMATS } from "../io/records/read.js";
import type { Flag } from "./flag.js";

/** The flags that say how to read the files. */
export const READING_FLAGS = {
  "keep-case": { type: "boolean", help: "do not upper-case FASTA, FASTQ and GenBank" },
  "input-format": { type: "string", choices: RECORD_FORMATS, help: "by default it is told from the content" },
  column: { type: "string", value: "HEADER", help: "the column of sequences, or of the one sample to read" },
  unit: { type: "string", choices: ["tpm"], help: "expression: apply log10(1 + x) first" },
  genes: { type: "string", value: "FILE", help: "expression: the model's genes, one a line" },
  samples: { type: "string", choices: ["rows", "columns"], help: "expression: where the samples are" },
} as const satisfies Record<string, Flag>;
