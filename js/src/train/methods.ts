// Each method makes a vocabulary, and the stages that use it, from blocks of words.
import { invalidArgument } from "../base/checks.js";
import { ScitokError } from "../base/errors.js";
import { option, phrase } from "../base/phrase.js";
import { counted, grouped } from "../base/wording.js";
import type { SequenceKind } from "../judges/kind.js";
import { kmers } from "../presets/parts.js";
import type { Spec } from "../presets/spec.js";
import { SMILES_PATTERNS } from "./export/patterns.js";
import { MergeLearner } from "./merges.js";
import type { Pacer } from "./pacer.js";
import type { Block } from "./sample.js";
import type { TrainingMethod, TrainOptions } from "./types.js";
import { BASES, SPECIAL_TOKENS, wordsIn } from "./words.js";

export const MAX_VOCAB_SIZE = 2 ** 20;
/** The trainer begins with a table of all pairs of letters. */
const MAX_ALPHABET = 4096;
/** The core loads no longer one. */
const MAX_TOKEN_LETTERS = 2 ** 20;

/** `tokens` leaves out the special ones. */
export type Learned = Pick<Spec, "splitters" | "model"> & { tokens: string[] };

/** `reports` is false for the trial by which the result is measured. */
export type Learn = (blocks: readonly Block[], reports: boolean) => Promise<Learned>;

type Method = (kind: SequenceKind, options: TrainOptions, pacer: Pacer) => Learn;

function requireRoom(tokens: number, what: string, { vocabSize }: TrainOptions): void {
  const needed = SPECIAL_TOKENS.length + tokens;
  const problem = `${what} and the special tokens need a vocabulary of ${grouped(needed)}`;
  if (needed > MAX_VOCAB_SIZE)
    throw new ScitokError("limit", `${problem}, over the limit of ${grouped(MAX_VOCAB_SIZE)}`);
  if (vocabSize !== undefined && vocabSize < needed)
    invalidArgument(phrase`${option("vocabSize")} is ${grouped(vocabSize)}, but ${problem}`);
}

const bpe: Method = (_, options, pacer) => {
  let learner: MergeLearner | undefined;
  return async (blocks, reports) => {
    learner ??= await MergeLearner.start();
    const tokens = await learner.read(blocks, pacer);
    const alphabet = `an alphabet of ${counted(tokens.length, "letter")}`;
    if (tokens.length > MAX_ALPHABET)
      throw new ScitokError("limit", `the input has ${alphabet}, over the limit of ${grouped(MAX_ALPHABET)}`);
    requireRoom(tokens.length, alphabet, options);

    const first = SPECIAL_TOKENS.length;
    const unmerged = first + tokens.length;
    const pairs = await learner.learn((options.vocabSize ?? 0) - unmerged, (merges, lettersPerToken) =>
      pacer.step(reports ? { phase: "merging", vocabSize: unmerged + merges, lettersPerToken } : undefined),
    );
    const merges: number[] = [];
    for (let rank = 0; 2 * rank < pairs.length; rank++) {
      const [left = 0, right = 0] = pairs.subarray(2 * rank);
      merges.push(first + left, first + right, unmerged + rank, rank);
      const token = `${tokens[left]}${tokens[right]}`;
      if (token.length > MAX_TOKEN_LETTERS) {
        const problem = `the input repeats so much that a token would have over ${grouped(MAX_TOKEN_LETTERS)} letters`;
        throw new ScitokError("limit", problem, {
          advice: phrase`pass ${option("vocabSize", unmerged + rank)} or less`,
        });
      }
      tokens.push(token);
    }
    return { tokens, model: { type: "Bpe", merges } };
  };
};

/** How often each piece occurs. */
async function tally(
  blocks: readonly Block[],
  pacer: Pacer,
  cut: (word: string) => Iterable<string>,
): Promise<Map<string, number>> {
  const counts = new Map<string, number>();
  for (const { text } of blocks) {
    for (const word of wordsIn(text)) for (const piece of cut(word)) counts.set(piece, (counts.get(piece) ?? 0) + 1);
    await pacer.step();
  }
  return counts;
}

const allKmers: Method = (kind, options, pacer) => async (blocks) => {
  const { k = 1 } = options;
  const letters = [...(BASES[kind] ?? (await tally(blocks, pacer, (word) => new Set(word))).keys())].sort();
  const count = letters.length + (k > 1 ? letters.length ** k : 0);
  requireRoom(count, `the ${k}-mers of ${counted(letters.length, "letter")}`, options);
  return { tokens: [...letters, ...(k > 1 ? kmers(letters.join(""), k) : [])], model: { type: "KmerOrSingle", k } };
};

const atoms: Method = (_, options, pacer) => async (blocks) => {
  const symbol = new RegExp(SMILES_PATTERNS.plain, "g");
  const counts = await tally(blocks, pacer, (word) => word.match(symbol) ?? []);
  const tokens = [...counts].sort(([a, m], [b, n]) => n - m || (a < b ? -1 : 1)).map(([token]) => token);
  // Rare bracket atoms may be left out, but without a bond or a ring label no molecule could be written.
  const essential = tokens.filter((token) => !token.startsWith("["));
  requireRoom(essential.length, `the ${counted(essential.length, "symbol")} outside brackets`, options);
  let room = (options.vocabSize ?? MAX_VOCAB_SIZE) - SPECIAL_TOKENS.length - essential.length;
  return {
    tokens: tokens.filter((token) => !token.startsWith("[") || room-- > 0),
    splitters: [{ type: "Split", pattern: { type: "Smiles" }, behaviour: "Isolated" }],
    model: { type: "WordLevel" },
  };
};

export const METHODS: Record<TrainingMethod, Method> = { bpe, kmers: allKmers, atoms };
