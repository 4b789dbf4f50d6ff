import { invalidArgument } from "../../base/checks.js";
import { type BulkOptions, factsOf } from "../../tokenizer/bulk.js";
import { counted } from "../../base/wording.js";
import { type Arguments, type Command, countOf, type Flags, threadsOf } from "../arguments.js";
import { INPUT_FLAGS, Inputs } from "../inputs.js";
import { openModel } from "../model.js";
import type { ByteWriter } from "../output/byte-writer.js";
import { withFileWriter } from "../output/file-writer.js";
import { JsonLinesWriter } from "../output/json-lines.js";
import { withNpyFolder } from "../output/npy.js";
import { noticesPathOf, outputOf } from "../output/path.js";
import type { RowWriter } from "../output/rows.js";
import { ProgressBar } from "../progress.js";
import { RowFilter } from "../row-filter.js";
import { Summary } from "../summary.js";
import { tell } from "../terminal.js";
import { nounFor, Run, type Tuning } from "../tokenizing/tokenize.js";

function encodeOptionsOf(flags: Flags): BulkOptions {
  const { clean, unit, offsets, windows } = flags;
  const stride = countOf(flags, "stride");
  if (stride !== undefined && !windows) invalidArgument("--stride is for --windows");
  if (windows && flags["pair-column"] !== undefined)
    invalidArgument("a pair cannot be cut into --windows; pass --max-length alone to cut it");
  if (flags.strict && flags["skip-lossy"])
    invalidArgument("--strict fails on the records that --skip-lossy leaves out; pass one of them");
  const maxLength = countOf(flags, "max-length");
  return { clean, unit, offsets, maxLength, windows: windows ? { stride: stride ?? 0 } : undefined };
}

function filterLines({ totals: { skipped, refused }, firstRefusal }: RowFilter, noun: string): string[] {
  return [
    ...(skipped > 0 ? [`skipped: ${counted(skipped, noun)}, as --skip-lossy asks`] : []),
    ...(refused > 0 ? [`refused by the model: ${counted(refused, noun)}`, `  first in ${firstRefusal}`] : []),
  ];
}

/** Gives the lines of the summary. */
export async function encodeFiles(parsed: Arguments, tuning: Tuning): Promise<string[]> {
  const { flags } = parsed;
  const options = encodeOptionsOf(flags);
  const model = await openModel(flags);
  const { tokenizer } = model;
  const { caseMatters, takesTokenTypes } = factsOf(tokenizer);
  const tokenTypeIds = takesTokenTypes && flags["pair-column"] !== undefined;
  const run = new Run(
    [model],
    { ...options, tokenTypeIds },
    {
      wordsAll: flags.notices !== undefined,
      outlastsRefusals: flags["skip-lossy"] ?? false,
    },
  );
  const inputs = new Inputs(parsed, tokenizer.kind, caseMatters);
  const output = outputOf(flags, inputs.paths);
  const noticesPath = noticesPathOf(flags, inputs.paths);
  const noun = nounFor(flags);
  const summary = new Summary(tokenizer.kind, noun);
  const bar = new ProgressBar((output !== undefined && noticesPath !== "-") || !process.stdout.isTTY);
  const onLoss = flags.strict ? "fail" : flags["skip-lossy"] ? "skip" : "write";
  let lines: string[] = [];

  /** `pipe` is flushed as the records come, since someone may be waiting for them. */
  async function fill(writer: RowWriter, notices: ByteWriter | undefined, pipe?: ByteWriter): Promise<void> {
    const filter = new RowFilter(writer, { onLoss, isFinal: pipe !== undefined, summary, notices });
    for await (const block of run.tokenize(inputs, bar, tuning)) {
      await filter.add(block);
      await pipe?.flush();
    }
    // Neither file takes its place before both are whole.
    await notices?.end();

    const { rows, tokens, skipped } = filter.totals;
    const notes = [...inputs.notes, ...filterLines(filter, noun), ...summary.lines(run)];
    const counts = [
      counted(noun === "window" ? inputs.records : run.totals.records - skipped, "record"),
      ...(flags.windows || noun === "window" ? [counted(rows, "window")] : []),
      counted(tokens, "token"),
      ...(notes.length > 0 ? [] : ["no notices"]),
    ];
    lines = [...inputs.columns, counts.join(", "), ...notes];
  }

  function write(notices?: ByteWriter): Promise<void> {
    if (output === undefined) return withFileWriter("-", (pipe) => fill(new JsonLinesWriter(pipe), notices, pipe));
    if (flags.format !== "npy") return withFileWriter(output, (file) => fill(new JsonLinesWriter(file), notices));
    return withNpyFolder(output, { types: tokenTypeIds, offsets: flags.offsets ?? false }, (writer) =>
      fill(writer, notices),
    );
  }

  try {
    await (noticesPath === undefined ? write() : withFileWriter(noticesPath, write));
  } finally {
    bar.clear();
  }
  return lines;
}

export const encode: Command = {
  summary: "Write the token ids of each record",
  usage: "--model NAME [OPTION...] [FILE...]",
  flags: [
    ...(["model", "set", "output", "format", "max-length", "windows", "stride", "offsets"] as const),
    ...(["strict", "skip-lossy", "notices", "threads"] as const),
    ...INPUT_FLAGS,
  ],
  details: [
    "Reads FASTA, FASTQ, GenBank, .smi, one sequence a line, CSV, TSV and GCT, plain or gzipped.",
    "With no FILE, or with -, it reads standard input. A summary of notices goes to standard error.",
    'jsonl has a line {"id": ..., "input_ids": [...]} for each record or window.',
    "npy is a folder with ids.npy, offsets.npy and records.jsonl.",
  ],

  async run(parsed) {
    for (const line of await encodeFiles(parsed, { threads: threadsOf(parsed.flags) })) tell(line);
  },
};
