import { grouped } from "../../wording.js";
import { type Command, countOf } from "../arguments.js";
import { Encoder } from "../encoder.js";
import { Histogram } from "../histogram.js";
import { INPUT_FLAGS, Inputs, placeOf } from "../inputs.js";
import { LostCharacters } from "../lost-characters.js";
import { loadModel } from "../model.js";
import { print } from "../output/sink.js";
import { ProgressBar } from "../progress.js";
import { Summary } from "../summary.js";
import { counted, printable } from "../terminal.js";

const MOST_NAMED = 10;

function overLimitLines(limit: number, count: number, named: readonly string[]): string[] {
  if (limit === Infinity) return ["The model states no limit; pass --max-length to count the records over one"];
  return [
    `Over the limit of ${counted(limit, "token")}: ${count > 0 ? counted(count, "record") : "none"}`,
    ...named,
    ...(count > named.length ? [`  and ${grouped(count - named.length)} more`] : []),
  ];
}

export const stats: Command = {
  summary: "Tell how long the records are in tokens, and what the model would lose",
  usage: "--model NAME [OPTION...] [FILE...]",
  flags: ["model", "set", "max-length", ...INPUT_FLAGS],
  details: ["It reads what encode reads. Here --max-length cuts nothing: it stands in for the model's limit."],

  async run(parsed) {
    const { flags } = parsed;
    const common = { clean: flags.clean, unit: flags.unit };
    const tokenizer = await loadModel(flags);
    const limit = countOf(flags, "max-length") ?? tokenizer.maxLength;
    const isExpression = tokenizer.kind === "expression";
    const summary = new Summary(isExpression);
    const lost = new LostCharacters(tokenizer, common);
    const encoder = new Encoder(tokenizer, { common }, (notice, input) => {
      if (notice.code !== "too-long") summary.add(notice, input);
      lost.add(notice, input);
    });
    const inputs = new Inputs(parsed, tokenizer.kind);

    const histogram = new Histogram();
    const named: string[] = [];
    let overLimit = 0;
    const bar = new ProgressBar(true);
    try {
      for await (const group of inputs.read(bar)) {
        summary.addEmpty(group);
        for (const { input, ids } of encoder.encode(group)) {
          histogram.add(ids.length);
          if (ids.length > limit && ++overLimit <= MOST_NAMED)
            named.push(`  ${placeOf(input)}: ${counted(ids.length, "token")}`);
        }
      }
    } finally {
      bar.clear();
    }

    const sections = [
      [`${counted(histogram.records, "record")}, ${counted(histogram.tokens, "token")}`],
      histogram.lines(),
      overLimitLines(limit, overLimit, named),
      isExpression ? [] : lost.lines(),
      [...inputs.notes, ...summary.lines()],
    ].filter((lines) => lines.length > 0);
    await print(sections.flatMap((lines) => ["", ...lines.map(printable)]).slice(1));
  },
};
