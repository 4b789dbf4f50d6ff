import { exportTokenizer, type TrainedTokenizer, type TrainingProgress, trainTokenizer } from "../../train/index.js";
import type { Command } from "../arguments.js";
import { InputFiles, sourceOf } from "../inputs.js";
import { startModule } from "../model.js";
import { print } from "../output/sink.js";
import { ProgressBar } from "../progress.js";
import { aligned, counted, errorInFlags, grouped, printable, tell } from "../terminal.js";
import { folderOf, writeFolder } from "./export.js";

const labelOf = ({ phase, vocabSize, lettersPerToken }: TrainingProgress): string =>
  phase === "merging" ? `${counted(vocabSize, "token")}, ${lettersPerToken.toFixed(2)} letters per token` : phase;

function report({ kind, vocabSize, training }: TrainedTokenizer, asked: number | undefined, folder: string): string[] {
  const { method, records, skipped, letters, sampled, trainedLetters, heldOutLetters, curve } = training;
  const rows = curve.map((point) => [
    grouped(point.vocabSize),
    point.lettersPerToken.toFixed(2),
    `${(100 * point.rareShare).toFixed(1)}%`,
  ]);
  return [
    `Read ${counted(records, "record")} with ${counted(letters, "letter")}, as ${kind}.`,
    ...(skipped > 0 ? [`Skipped ${counted(skipped, "record")} of another kind.`] : []),
    ...(sampled ? [`That is past --max-letters, so it trained on an even sample of ${grouped(trainedLetters)}.`] : []),
    ...(method === "bpe" && vocabSize !== asked
      ? ["It stopped early, as no pair of tokens occurs twice any more."]
      : []),
    `Wrote ${counted(vocabSize, "token")} to ${printable(folder)}.`,
    "",
    ...aligned([["Vocabulary", "Letters per token", "Hardly used"], ...rows], [0, 1, 2]),
    "",
    heldOutLetters > 0
      ? `Letters per token: of a trial vocabulary, on ${counted(heldOutLetters, "held-out letter")}.`
      : "Letters per token: on the input itself, which is too short for a held-out part.",
    "Hardly used: the tokens that occur less than a tenth as often as the average one.",
  ];
}

export const train: Command = {
  summary: "Learn a tokenizer from sequences",
  usage: "--vocab-size N -o FOLDER [OPTION...] [FILE...]",
  flags: ["output", "vocab-size", "method", "k", "kind", "max-letters", "seed", "input-format", "column", "no-header"],
  help: {
    output: "the folder to write",
    seed: "chooses the sample (default: 0)",
    column: "the column of sequences, or its number",
  },
  details: [
    "Writes tokenizer.json and tokenizer_config.json, which scitok and Python's transformers load.",
    "bpe learns what Hugging Face's BpeTrainer does. DNA and RNA are first cut at every letter but the four bases.",
    "kmers lists all k-mers, and atoms the symbols of SMILES. Neither needs --vocab-size.",
  ],

  async run(parsed) {
    const { flags } = parsed;
    const folder = folderOf(flags);
    const sources = new InputFiles(parsed).operands.map(sourceOf);
    const { method, k, kind, seed, column, "vocab-size": vocabSize } = flags;
    const bar = new ProgressBar(true);
    let lines: string[] = [];
    await startModule();
    await writeFolder(folder, async () => {
      const tokenizer = await trainTokenizer(sources, {
        ...{ method, vocabSize, k, kind, seed, column },
        maxLetters: flags["max-letters"],
        inputFormat: flags["input-format"],
        noHeader: flags["no-header"],
        onProgress: (progress) => bar.show(labelOf(progress), progress.letters, undefined),
        onNote({ problem, advice }) {
          bar.clear();
          tell(errorInFlags({ problem: [problem], advice }));
        },
      }).finally(() => bar.clear());
      lines = report(tokenizer, vocabSize, folder);
      return exportTokenizer(tokenizer);
    });
    await print(lines);
  },
};
