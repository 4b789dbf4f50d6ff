// An even sample of a stream of any length, in one pass and bounded memory.
//
// The stream is cut into blocks, and block i has the rank frac(offset + i·φ). The sample is the blocks of lowest rank.
// Multiples of the golden ratio fill the circle evenly, so those blocks are spread evenly too, wherever the cut falls.
import { toBytes } from "../base/utf8.js";
import type { SequenceKind } from "../judges/kind.js";
import { asWords, BOUNDARY, withoutSpecialTokens } from "./words.js";

const BLOCK_LETTERS = 2000;
const FEWEST_BLOCKS = 50;
/** φ − 1, in units of 2^-32. */
const GOLDEN_STEP = 0x9e3779b9;

export interface Block {
  index: number;
  rank: number;
  /** As read, with N and gaps. */
  letters: number;
  /** Its words as UTF-8. The last goes on in the next block, unless a boundary follows it. */
  text: Uint8Array;
}

/** The blocks of lowest rank that have at most `letters` together, in their order. */
export function thinned(blocks: readonly Block[], letters: number): Block[] {
  let left = letters;
  return blocks
    .toSorted((a, b) => a.rank - b.rank)
    .filter((block) => (left -= block.letters) >= 0)
    .sort((a, b) => a.index - b.index);
}

export class Sampler {
  letters = 0;
  readonly #kind: SequenceKind;
  readonly #maxLetters: number;
  readonly #blockLetters: number;
  readonly #offset: number;
  #blocks: Block[] = [];
  #keptLetters = 0;
  /** No block of a higher rank can be in the sample any more. */
  #highestRank = Infinity;
  #open = { index: 0, letters: 0, text: "" };

  constructor(kind: SequenceKind, maxLetters: number, seed: number) {
    this.#kind = kind;
    this.#maxLetters = maxLetters;
    this.#blockLetters = Math.min(BLOCK_LETTERS, Math.ceil(maxLetters / FEWEST_BLOCKS));
    // Squared, or seeds in a row would only shift the sample by a fixed number of blocks.
    this.#offset = Math.imul(Math.imul(seed, 2 * seed + 1), 0x85ebca6b);
  }

  add(sequence: string): void {
    const text = withoutSpecialTokens(sequence);
    // A part of a SMILES is no SMILES.
    const step = this.#kind === "molecule" ? Infinity : this.#blockLetters;
    for (let start = 0, end; start < text.length; start = end) {
      end = Math.min(text.length, start + step);
      if ((text.codePointAt(end - 1) ?? 0) > 0xffff) end++;
      this.#open.text += text.slice(start, end) + (end === text.length ? BOUNDARY : "");
      this.#open.letters += end - start;
      if (this.#open.letters >= this.#blockLetters) this.#closeBlock();
    }
    this.letters += text.length;
  }

  finish(): Block[] {
    if (this.#open.letters > 0) this.#closeBlock();
    return thinned(this.#blocks, this.#maxLetters);
  }

  #closeBlock(): void {
    const { index, letters, text } = this.#open;
    this.#open = { index: index + 1, letters: 0, text: "" };
    const rank = (this.#offset + Math.imul(index, GOLDEN_STEP)) >>> 0;
    if (rank > this.#highestRank) return;
    this.#blocks.push({ index, rank, letters, text: toBytes(asWords(text, this.#kind)) });
    this.#keptLetters += letters;
    if (this.#keptLetters <= 1.25 * this.#maxLetters) return;

    const kept = new Set(thinned(this.#blocks, this.#maxLetters));
    for (const block of this.#blocks) {
      if (kept.has(block)) continue;
      this.#highestRank = Math.min(this.#highestRank, block.rank);
      this.#keptLetters -= block.letters;
    }
    this.#blocks = [...kept];
  }
}
