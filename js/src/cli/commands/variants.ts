import type { Command } from "../arguments.js";
import { MODEL_FLAGS, OUTPUT_FLAGS, ROW_FLAGS, VARIANT_FLAGS } from "../flags.js";
import { wrongUsage } from "../terminal.js";
import { encodeFiles } from "./encode.js";

export const variants: Command = {
  summary: "Write the token ids of the reference and of each alternative allele",
  usage: "--model NAME --variants FILE [--length N | --flank N] [OPTION...] [REFERENCE...]",
  flags: [
    ...MODEL_FLAGS,
    ...VARIANT_FLAGS,
    ...OUTPUT_FLAGS,
    ...ROW_FLAGS,
    "keep",
    "label",
    "keep-case",
    "clean",
    "max-n",
  ],
  help: {
    "max-length": "the length that --pad gives; a longer allele is refused",
    "max-n": "leave out variants with more N than this around them",
  },
  details: [
    "FILE is a VCF file, plain or gzipped, and REFERENCE its genome.",
    'Or FILE is a table with a column "mutant", such as K2A:A4G, and REFERENCE the one protein.',
    "Each line of JSON has id, start, end, ref_ids, alt_ids, ref_changed and alt_changed.",
  ],

  run(parsed) {
    if (!parsed.flags.variants) wrongUsage("--variants is needed: a VCF file, or a table of variants");
    return encodeFiles(parsed);
  },
};
