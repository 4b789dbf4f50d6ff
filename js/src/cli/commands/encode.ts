import { invalidArgument } from "../../checks.js";
import { type Command, countOf, type Flags } from "../arguments.js";
import { Encoder, type Row, type Settings } from "../encoder.js";
import { type Input, INPUT_FLAGS, Inputs } from "../inputs.js";
import { loadModel } from "../model.js";
import { writeJsonLines } from "../output/json-lines.js";
import { writeNpy } from "../output/npy.js";
import { outputOf } from "../output/path.js";
import { fileSink, standardOutput } from "../output/sink.js";
import { stageFile } from "../output/staging.js";
import { ProgressBar } from "../progress.js";
import { Summary } from "../summary.js";
import { counted, tell } from "../terminal.js";

function settingsOf(flags: Flags): Settings {
  const { clean, unit, strict, windows } = flags;
  const stride = countOf(flags, "stride");
  if (stride !== undefined && !windows) invalidArgument("--stride is for --windows");
  return {
    common: { clean, unit },
    maxLength: countOf(flags, "max-length"),
    windows: windows ? { stride: stride ?? 0 } : undefined,
    strict,
  };
}

export const encode: Command = {
  summary: "Write the token ids of each record",
  usage: "--model NAME [OPTION...] [FILE...]",
  flags: ["model", "set", "output", "format", "max-length", "windows", "stride", "strict", ...INPUT_FLAGS],
  details: [
    "Reads FASTA, FASTQ, GenBank, .smi, one sequence a line, CSV, TSV and GCT, plain or gzipped.",
    "With no FILE, or with -, it reads standard input. A summary of notices goes to standard error.",
    'jsonl has a line {"id": ..., "input_ids": [...]} for each record or window.',
    "npy is a folder with ids.npy, offsets.npy and records.jsonl.",
  ],

  async run(parsed) {
    const { flags } = parsed;
    const settings = settingsOf(flags);
    const tokenizer = await loadModel(flags);
    const summary = new Summary(tokenizer.kind === "expression");
    const encoder = new Encoder(tokenizer, settings, (notice, input) => summary.add(notice, input));
    const inputs = new Inputs(parsed, tokenizer.kind);
    const output = outputOf(flags, inputs.files);
    const bar = new ProgressBar(output !== undefined || !process.stdout.isTTY);

    const totals = { records: 0, rows: 0, tokens: 0 };
    function* rowsOf(group: Input[]): Generator<Row> {
      totals.records += group.length;
      summary.addEmpty(group);
      for (const row of encoder.encode(group)) {
        totals.rows++;
        totals.tokens += row.ids.length;
        yield row;
      }
    }
    async function* groups(): AsyncGenerator<Iterable<Row>> {
      for await (const group of inputs.read(bar)) yield rowsOf(group);
    }

    try {
      if (output === undefined) await writeJsonLines(groups(), standardOutput);
      else if (flags.format === "npy") await writeNpy(groups(), output);
      else await stageFile(output, (file) => writeJsonLines(groups(), fileSink(output, file)));
    } finally {
      bar.clear();
    }
    const windows = settings.windows ? `${counted(totals.rows, "window")}, ` : "";
    const notices = [...inputs.notes, ...summary.lines()];
    tell(
      `${counted(totals.records, "record")}, ${windows}${counted(totals.tokens, "token")}${notices.length > 0 ? "" : ", no notices"}`,
    );
    for (const line of notices) tell(line);
  },
};
