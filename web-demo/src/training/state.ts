// One training at a time, in a worker of its own: to end that worker cancels it at once, and frees its memory.
import { computed, signal } from "@preact/signals";
import type { TrainingProgress } from "scitok/train";
import { failureOf, reasonOf } from "../base/failure.js";
import { range } from "../base/spans.js";
import { tabFor } from "../catalog/tabs.js";
import type { Choice } from "../catalog/tokenizers.js";
import { derived } from "../state/derived.js";
import { addedModelFor, addedModels, addModelFiles, choose, loadedKeys, restoreModels } from "../state/models.js";
import { queryFor } from "../state/reading.js";
import { problem, replace, view, workspace } from "../state/workspace.js";
import { stemOf } from "../ui/save.js";
import type { AddedModel } from "../work/added.js";
import { timeIn } from "../work/file-ref.js";
import { candidatesFor } from "../work/offers.js";
import { UNTOUCHED } from "../work/work.js";
import { ask, connect } from "../worker/client.js";
import type { Point } from "./Curve.js";

export const VOCAB_SIZES = [64, 128, 256, 512, 1024, 2048, 4096, 8192, 16_384, 32_768];

export const trainingFile = signal<File | undefined>(undefined);
export const vocabSize = signal(4096);
/** The last progress, and the curve so far. */
export const running = signal<{ progress?: TrainingProgress; curve: Point[]; stop: () => void } | undefined>(undefined);

const lastTrained = signal<Choice | undefined>(undefined);
/** What was trained last, on this visit or an earlier one. */
export const trained = computed(
  () =>
    (lastTrained.value && addedModelFor(lastTrained.value)) ??
    addedModels.value.filter(({ training }) => training).sort((a, b) => timeOf(b) - timeOf(a))[0],
);
const timeOf = ({ files }: AddedModel): number => timeIn(files?.[0]?.id ?? "0");

export function takeTrainingFiles(files: File[]): void {
  problem.value = files.length === 1 ? undefined : { message: "Train takes one file at a time." };
  if (files.length === 1) trainingFile.value = files[0];
}

export async function startTraining(file: File): Promise<void> {
  const worker = connect();
  const size = vocabSize.value;
  problem.value = undefined;
  let curve: Point[] = [];
  running.value = { curve, stop: worker.stop };
  try {
    const { files, training } = await worker.ask("train", file, size, (progress) => {
      if (progress.phase === "merging") curve = [...curve, progress];
      running.value = { progress, curve, stop: worker.stop };
    });
    const name = `${stemOf(file.name)}-bpe-${training.curve.at(-1)?.vocabSize ?? size}`;
    const folder = Object.entries(files).map(([fileName, text]) => new File([text], fileName));
    lastTrained.value = (await addModelFiles(folder, { name, training })).choice;
  } catch (error) {
    if (failureOf(error).code !== "cancelled") problem.value = { message: `Training failed: ${reasonOf(error)}.` };
  }
  worker.stop();
  running.value = undefined;
}

/** How many tokens the result and the other models for its kind make of a sample of its input, the fewest first. */
export const rivals = derived<{ choice: Choice; tokens: number }[]>(() => {
  const { choice: own, kind = "dna", training } = trained.value ?? {};
  if (!own || !training) return undefined;
  const choices = candidatesFor(tabFor(kind), [own], addedModels.value);
  return {
    key: JSON.stringify([choices, loadedKeys.value]),
    async run() {
      restoreModels(choices);
      const work = { ...workspace.value, ...UNTOUCHED, geneList: undefined, text: training.sample.text, choices };
      const tallies = await ask("survey", await queryFor(tabFor(kind), work), () => undefined);
      return tallies
        .filter(({ tokens }) => !tokens.includes(0))
        .map(({ choice, tokens }) => ({ choice, tokens: tokens.reduce((sum, count) => sum + count, 0) }))
        .sort((a, b) => a.tokens - b.tokens);
    },
  };
});

/** Opens the sample in its tab, with the result beside the models that are chosen there. */
export function showSample({ choice, kind, training }: AddedModel): void {
  replace({ ...UNTOUCHED, text: training?.sample.text ?? "" }, tabFor(kind));
  choose(choice);
  view.value = "tokens";
}

/** Repeats of a few motifs among random bases, so that there is something to learn. */
export function madeUpGenome(): File {
  let state = 1;
  const below = (limit: number): number => (state = (state * 48_271) % 2_147_483_647) % limit;
  const bases = (length: number): string => Array.from({ length }, () => "ACGT"[below(4)]).join("");
  const motifs = range(0, 40).map(() => bases(8 + below(40)));
  const parts = range(0, 8000).map(() => bases(below(40)) + motifs[below(motifs.length)]);
  return new File([`>made-up\n${parts.join("")}\n`], "made-up.fa");
}
