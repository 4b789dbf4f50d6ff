import { invalidArgument } from "../../base/checks.js";
import { readVariantGroups } from "../../io/reference/variants.js";
import type { FullVariant } from "../../io/reference/vcf.js";
import type { ReadingNote } from "../../io/types.js";
import { factsOf } from "../../tokenizer/bulk.js";
import type { EncodedVariant } from "../../base/types.js";
import { type Command, countOf } from "../arguments.js";
import { fieldOptionsOf } from "../fields.js";
import { InputFiles } from "../input-files.js";
import { noteLine } from "../inputs.js";
import { loadModel } from "../model.js";
import type { ByteWriter } from "../output/byte-writer.js";
import { withFileWriter } from "../output/file-writer.js";
import { outputOf } from "../output/path.js";
import { ProgressBar } from "../progress.js";
import { tell } from "../terminal.js";
import { VariantEncoder } from "../variant-encoder.js";

function writeLine(writer: ByteWriter, { id, start, fields }: FullVariant, encoded: EncodedVariant): void {
  const { ref, alt } = encoded;
  const head = { id, start: start + encoded.start, end: start + encoded.end, ...fields };
  writer.text(`${JSON.stringify(head).slice(0, -1)},"ref_ids":[`);
  writer.numbers(ref.ids, 0, ref.ids.length, false);
  writer.text('],"alt_ids":[');
  writer.numbers(alt.ids, 0, alt.ids.length, false);
  writer.text(`],"ref_changed":[${ref.changed.join()}],"alt_changed":[${alt.changed.join()}]}\n`);
}

export const variants: Command = {
  summary: "Write the token ids of the reference and of each alternative allele",
  usage: "--model NAME --variants FILE [--flank N] [OPTION...] [REFERENCE...]",
  flags: ["model", "set", "output", "variants", "flank", "keep", "label", "keep-case", "clean", "strict", "skip-lossy"],
  details: [
    "FILE is a VCF file, plain or gzipped, and REFERENCE its genome.",
    'Or FILE is a table with a column "mutant", such as K2A:A4G, and REFERENCE the one protein.',
    "Each line of JSON has id, start, end, ref_ids, alt_ids, ref_changed and alt_changed.",
  ],

  async run({ flags, operands }) {
    if (!flags.variants) invalidArgument("--variants is needed: a VCF file, or a table of substitutions");
    if (flags.strict && flags["skip-lossy"]) invalidArgument("--strict fails where --skip-lossy goes on; pass one");
    const options = { ...fieldOptionsOf(flags), flank: countOf(flags, "flank") };
    const tokenizer = await loadModel(flags);
    const { kind } = tokenizer;
    if (kind === "expression") invalidArgument(`variants is not for a model of the kind "${kind}"`);
    const files = new InputFiles(operands, [flags.variants]);
    const output = outputOf(flags, files.paths);
    const bar = new ProgressBar(output !== undefined || !process.stdout.isTTY);

    const source = files.open(flags.variants, bar);
    const notes: string[] = [];
    const notesOn = (file: string) => (note: ReadingNote) => notes.push(noteLine(file, note));
    const keepCase = factsOf(tokenizer).caseMatters || flags["keep-case"];
    const groups = readVariantGroups(
      source,
      files.operands.map((path) => files.open(path, bar)),
      { ...options, onNote: notesOn(source.file) },
      { kind, keepCase, onNote: notesOn("the reference") },
    );
    const encoder = new VariantEncoder(tokenizer, source.file, flags);
    async function fill(writer: ByteWriter): Promise<void> {
      for await (const records of groups) {
        for (const record of records) {
          const encoded = encoder.encode(record);
          if (encoded) writeLine(writer, record, encoded);
          if (writer.isFull) await writer.flush();
        }
      }
    }

    try {
      await withFileWriter(output ?? "-", fill);
    } finally {
      bar.clear();
    }
    for (const line of encoder.lines(notes)) tell(line);
  },
};
