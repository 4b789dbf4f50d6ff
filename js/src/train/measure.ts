// What a user needs to choose a size.
//
// The vocabulary is learned from all the input, so none is left to test it on. A trial vocabulary is therefore learned
// from nine tenths of a sample, and tested on the rest.
import type { Tokenizer } from "../base/types.js";
import type { Learn, Learned } from "./methods.js";
import type { Pacer } from "./pacer.js";
import { type Block, thinned } from "./sample.js";
import type { CurvePoint, TrainingReport } from "./types.js";
import { SPECIAL_TOKENS, wordsIn } from "./words.js";

const SAMPLE = { lettersPerToken: 250, least: 1_000_000, most: 20_000_000 };
const BLOCKS_PER_BATCH = 100;

export type Build = (learned: Learned) => Promise<Tokenizer>;

/** How often each token is used on a text. Undoing merges gives the same for every smaller vocabulary. */
class Usage {
  letters = 0;
  readonly #uses: Float64Array;
  readonly #merges: number[];
  #size: number;

  constructor({ tokens, model }: Learned) {
    this.#size = SPECIAL_TOKENS.length + tokens.length;
    this.#uses = new Float64Array(this.#size);
    this.#merges = model?.type === "Bpe" ? [...(model.merges ?? [])] : [];
  }

  static async of(learned: Learned, blocks: readonly Block[], build: Build, pacer: Pacer): Promise<Usage> {
    const usage = new Usage(learned);
    const tokenizer = await build(learned);
    try {
      for (let at = 0; at < blocks.length; at += BLOCKS_PER_BATCH) {
        const words = blocks.slice(at, at + BLOCKS_PER_BATCH).flatMap(({ text }) => wordsIn(text));
        for (const word of words) usage.letters += word.length;
        for (const row of tokenizer.encodeBatch(words, { addSpecialTokens: false }))
          for (const id of row) usage.#add(id, 1);
        await pacer.step();
      }
    } finally {
      tokenizer.dispose();
    }
    return usage;
  }

  /** The uses of each token in the first `size`. Sizes must be asked for from large to small. */
  at(size: number): Float64Array {
    for (; this.#size > size && this.#merges.length > 0; this.#size--) {
      const [left = 0, right = 0, merged = 0] = this.#merges.splice(-4);
      for (const half of [left, right]) this.#add(half, this.#uses[merged] ?? 0);
    }
    return this.#uses.subarray(0, this.#size);
  }

  #add(id: number, count: number): void {
    this.#uses[id] = (this.#uses[id] ?? 0) + count;
  }
}

const sumOf = (counts: Float64Array): number => counts.reduce((sum, count) => sum + count, 0);

function rareShareOf(uses: Float64Array): number {
  const ordinary = uses.subarray(SPECIAL_TOKENS.length);
  const mean = sumOf(ordinary) / ordinary.length;
  return ordinary.filter((count) => count < mean / 10).length / ordinary.length;
}

/** From large to small: the whole vocabulary, and each power of two that its merges pass. */
function sizesOf({ tokens, model }: Learned): number[] {
  const whole = SPECIAL_TOKENS.length + tokens.length;
  const unmerged = whole - (model?.type === "Bpe" ? (model.merges?.length ?? 0) / 4 : 0);
  const sizes = [whole];
  for (let size = 2 ** Math.floor(Math.log2(whole - 1)); size > unmerged; size /= 2) sizes.push(size);
  return sizes;
}

/** Whether it has more than boundaries. */
export const hasWords = ({ text }: Block): boolean => text.some(Boolean);

export async function measure(
  learned: Learned,
  blocks: readonly Block[],
  { learn, build, pacer }: { learn: Learn; build: Build; pacer: Pacer },
): Promise<Pick<TrainingReport, "curve" | "rareShare" | "heldOutLetters">> {
  const wanted = Math.min(SAMPLE.most, Math.max(SAMPLE.least, SAMPLE.lettersPerToken * learned.tokens.length));
  const usable = blocks.filter(hasWords);
  const thin = thinned(usable, wanted);
  const sample = thin.length > 0 ? thin : usable;
  const isHeldOut = (_: Block, at: number): boolean => at % 10 === 1;
  const heldOut = sample.filter(isHeldOut);
  const rest = sample.filter((block, at) => !isHeldOut(block, at));

  const own = await Usage.of(learned, sample, build, pacer);
  const trial = heldOut.length > 0 ? await Usage.of(await learn(rest, false), heldOut, build, pacer) : undefined;
  const tested = trial ?? own;
  const curve = sizesOf(learned).map((vocabSize): CurvePoint => ({
    vocabSize,
    lettersPerToken: tested.letters / sumOf(tested.at(vocabSize)),
    rareShare: rareShareOf(own.at(vocabSize)),
  }));
  return { rareShare: curve[0]?.rareShare ?? 0, curve: curve.reverse(), heldOutLetters: trial?.letters ?? 0 };
}
