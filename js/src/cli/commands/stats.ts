import { invalidArgument } from "../../base/checks.js";
import { factsOf } from "../../tokenizer/bulk.js";
import { counted, grouped } from "../../base/wording.js";
import { type Arguments, type Command, countOf, threadsOf } from "../arguments.js";
import { INPUT_FLAGS, Inputs } from "../inputs.js";
import { type Model, openModel } from "../model.js";
import { ModelStats } from "../model-stats.js";
import { print } from "../output/sink.js";
import { ProgressBar } from "../progress.js";
import { aligned, printable, tell } from "../terminal.js";
import { errorOf, nounFor, Run, type Tuning } from "../tokenizing/tokenize.js";

/** A token is a secret, and tells no two models apart. */
const labelOf = ({ model = "", set = [] }: Arguments["models"][number]): string =>
  [model, ...set.filter((setting) => !setting.startsWith("token="))].join(" ");

function comparison(labels: readonly string[], all: readonly ModelStats[], run: Run, unit: string): string[] {
  const { characters } = run.totals;
  const rows = all.map(({ histogram: { tokens }, limit, overLimit, lost }, i) => [
    labels[i] ?? "",
    grouped(tokens),
    tokens > 0 ? (characters / tokens).toFixed(2) : "-",
    limit === Infinity ? "none" : grouped(limit),
    limit === Infinity ? "-" : grouped(overLimit),
    grouped(lost),
    lost > 0 ? `(${Number(((100 * lost) / characters).toPrecision(2))}%)` : "",
  ]);
  return aligned(
    [["Model", "Tokens", `${unit}s per token`, "Limit", "Over the limit", `${unit}s lost`, ""], ...rows],
    [1, 2, 3, 4, 5],
  );
}

/** The report, in sections. */
export async function statsOf(parsed: Arguments, tuning: Tuning): Promise<string[][]> {
  const { flags } = parsed;
  const isComparison = parsed.models.length > 1;
  const models: Model[] = [];
  for (const choice of isComparison ? parsed.models : [flags]) models.push(await openModel(choice));
  const tokenizers = models.map(({ tokenizer }) => tokenizer);
  const [kind = "text", ...otherKinds] = tokenizers.map((tokenizer) => tokenizer.kind);
  const isExpression = kind === "expression";
  if (otherKinds.some((other) => (other === "expression") !== isExpression))
    invalidArgument("a model of expression values cannot read the same file as a model of sequences");

  const labels = parsed.models.map(labelOf);
  const noun = nounFor(flags);
  const maxLength = countOf(flags, "max-length");
  const all = tokenizers.map((tokenizer) => new ModelStats(kind, maxLength ?? tokenizer.maxLength, noun));
  const run = new Run(models, { clean: flags.clean, unit: flags.unit }, { findsLost: true });
  const caseMatters = tokenizers.map((tokenizer) => factsOf(tokenizer).caseMatters);
  const inputs = new Inputs(parsed, kind, caseMatters.includes(true));
  const bar = new ProgressBar(true);
  try {
    for await (const block of run.tokenize(inputs, bar, tuning)) {
      if (block.refusal) {
        const error = errorOf(block, block.refusal);
        throw isComparison ? error.within(labels[block.model] ?? "") : error;
      }
      all[block.model]?.add(block);
    }
  } finally {
    bar.clear();
  }

  for (const line of inputs.columns) tell(line);
  const read = counted(run.totals.records, noun);
  const [only] = all;
  if (!isComparison && only) {
    return [
      [`${read}, ${counted(only.histogram.tokens, "token")}`],
      only.histogram.lines(),
      only.overLimitLines(),
      isExpression ? [] : only.losses.lines(),
      [...inputs.notes, ...only.summary.lines(run)],
    ];
  }
  const sharesCase = !flags["keep-case"] && caseMatters.includes(true) && caseMatters.includes(false);
  return [
    [`${read}, ${counted(run.totals.characters, isExpression ? "value" : "character")}`],
    comparison(labels, all, run, isExpression ? "Value" : "Character"),
    sharesCase ? ["Letter case has a meaning for some of these models, so all were given the file's own"] : [],
    inputs.notes,
    ...all.map(({ summary }, i) => {
      const lines = summary.lines(run).map((line) => `  ${line}`);
      return lines.length > 0 ? [`${labels[i] ?? ""}:`, ...lines] : [];
    }),
  ];
}

export const stats: Command = {
  summary: "Tell how long the records are in tokens, and what the model would lose",
  usage: "--model NAME [--model NAME...] [OPTION...] [FILE...]",
  flags: ["model", "set", "max-length", "threads", ...INPUT_FLAGS],
  details: [
    "It reads what encode reads. Here --max-length cuts nothing: it stands in for the model's limit.",
    "Several models are shown side by side. A --set is for the --model before it, or for all if there is none.",
  ],

  async run(parsed) {
    const sections = await statsOf(parsed, { threads: threadsOf(parsed.flags) });
    await print(sections.flatMap((lines) => (lines.length > 0 ? ["", ...lines.map(printable)] : [])).slice(1));
  },
};
