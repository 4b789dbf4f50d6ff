import { compileBundled } from "#bundled";
import {
  BOOLEAN,
  type Check,
  type Checks,
  checkOptions,
  COUNT,
  FUNCTION,
  invalidArgument,
  oneOf,
} from "../base/checks.js";
import { ScitokError } from "../base/errors.js";
import { option, phrase } from "../base/phrase.js";
import type { Tokenizer } from "../base/types.js";
import { tagOf } from "../base/wording.js";
import { startMain } from "../engine/main.js";
import type { SequenceKind } from "../judges/kind.js";
import { load } from "../loading/load.js";
import { wholeNumber } from "../presets/parts.js";
import { type Spec, SPEC_FORMAT } from "../presets/spec.js";
import { DEFAULT_MAX_LETTERS, readInput } from "./input.js";
import { hasWords, measure } from "./measure.js";
import { type Learned, MAX_VOCAB_SIZE, METHODS } from "./methods.js";
import { Pacer } from "./pacer.js";
import type { Block } from "./sample.js";
import type { TrainedTokenizer, TrainingReport, TrainingSource, TrainOptions } from "./types.js";
import { SPECIAL_TOKENS } from "./words.js";

const CHECKED_BY_READER: Check = ["", () => true];

const CHECKS: Checks<TrainOptions> = {
  method: oneOf(...Object.keys(METHODS)),
  vocabSize: wholeNumber(1, MAX_VOCAB_SIZE),
  k: wholeNumber(1, 16),
  kind: oneOf("dna", "rna", "protein", "molecule", "text"),
  maxLetters: wholeNumber(1, Number.MAX_SAFE_INTEGER),
  seed: COUNT,
  inputFormat: CHECKED_BY_READER,
  column: CHECKED_BY_READER,
  noHeader: BOOLEAN,
  onNote: FUNCTION,
  onProgress: FUNCTION,
  signal: ["an AbortSignal", (value) => tagOf(value) === "AbortSignal"],
};

function checkMethod({ method = "bpe", vocabSize, k, kind = "molecule" }: TrainOptions): void {
  if (method === "bpe" && vocabSize === undefined) invalidArgument(phrase`BPE needs ${option("vocabSize")}`);
  if ((method === "kmers") !== (k !== undefined))
    invalidArgument(phrase`${option("method", "kmers")} and ${option("k")} go together`);
  if (method === "atoms" && kind !== "molecule")
    invalidArgument(phrase`${option("method", "atoms")} is for SMILES, not for ${option("kind", kind)}`);
}

function specOf({ tokens, ...stages }: Learned, kind: SequenceKind): Spec {
  return {
    format: SPEC_FORMAT,
    kind,
    tokens: [...SPECIAL_TOKENS, ...tokens],
    roles: { unk: "[UNK]", cls: "[CLS]", sep: "[SEP]", pad: "[PAD]", mask: "[MASK]" },
    ...stages,
    opening: ["[CLS]"],
    closing: ["[SEP]"],
    pair: {
      parts: [
        { source: "token", token: "[CLS]" },
        { source: "first" },
        { source: "token", token: "[SEP]" },
        { source: "second", type: 1 },
        { source: "token", token: "[SEP]", type: 1 },
      ],
    },
  };
}

/** Boundaries and the later bytes of a character do not count. */
function lettersIn(blocks: readonly Block[]): number {
  let letters = 0;
  for (const { text } of blocks) {
    for (let at = 0; at < text.length; at++) {
      const byte = text[at] ?? 0;
      if (byte !== 0 && byte >> 6 !== 2) letters++;
    }
  }
  return letters;
}

/** Learns a tokenizer from sequences. The same input and options give the same tokenizer. */
export async function trainTokenizer(source: TrainingSource, options?: TrainOptions): Promise<TrainedTokenizer> {
  const checked = checkOptions(options, CHECKS);
  checkMethod(checked);
  const { method = "bpe", maxLetters = DEFAULT_MAX_LETTERS } = checked;
  const pacer = new Pacer(checked);
  await pacer.step();

  const { kind, blocks, ...counts } = await readInput(source, checked, pacer);
  const sampled = counts.letters > maxLetters;
  if (!blocks.some(hasWords)) {
    const lacking = counts.letters === 0 ? "sequence" : kind === "dna" || kind === "rna" ? "bases" : "letters";
    throw new ScitokError("invalid-input", `the ${sampled ? "sample" : "input"} has no ${lacking} to train on`);
  }

  const learn = METHODS[method](kind, checked, pacer);
  const open = (learned: Learned, verbatim: boolean): Promise<Tokenizer> =>
    load(() => startMain(compileBundled), specOf(learned, kind), verbatim ? { verbatim, onWarning() {} } : {});
  const learned = await learn(blocks, true);
  await pacer.step({ phase: "measuring" });
  const measured = await measure(learned, blocks, { learn, build: (trial) => open(trial, true), pacer });
  const training: TrainingReport = { method, ...counts, sampled, trainedLetters: lettersIn(blocks), ...measured };
  return Object.assign(await open(learned, false), { training });
}
