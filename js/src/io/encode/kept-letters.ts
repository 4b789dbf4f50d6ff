// A notice is explained from the letters of its record, so those of a long record are kept until it ends.

/** Small enough that few bases share a block with an N, and large enough that a block costs little besides them. */
const BLOCK_LETTERS = 2 ** 14;

/** Bits 1 and 2 of their ASCII codes tell the four bases apart. This gathers them from four letters into a byte. */
const byteOf = (word: number): number => Math.imul((word >>> 1) & 0x03030303, 0x01041040) >>> 24;

/** The four bases that each byte stands for, as they lie in memory. */
const WORDS = Int32Array.from({ length: 256 }, (_, byte) =>
  [6, 4, 2, 0].reduce((word, shift, i) => word | ("ACTG".charCodeAt((byte >> shift) & 3) << (8 * i)), 0),
);

/** Tells whether all the letters were bases. */
function pack(words: Int32Array, packed: Uint8Array): boolean {
  let differences = 0;
  for (let i = 0; i < words.length; i++) {
    const word = words[i] as number;
    differences |= word ^ (WORDS[(packed[i] = byteOf(word))] as number);
  }
  return differences === 0;
}

const unpacked = (packed: Uint8Array): Uint8Array => {
  const words = new Int32Array(packed.length);
  for (let i = 0; i < packed.length; i++) words[i] = WORDS[packed[i] as number] as number;
  return new Uint8Array(words.buffer);
};

/** Letters that come in parts, read as one array. A block of nothing but A, C, G and T takes two bits a letter. */
export class KeptLetters {
  length = 0;
  /** Those that are packed are shorter than `BLOCK_LETTERS`. */
  readonly #blocks: Uint8Array[] = [];
  /** The letters after the last whole block. */
  readonly #tail = new Uint8Array(BLOCK_LETTERS);

  push(part: Uint8Array): void {
    for (let taken = 0; taken < part.length;) {
      const filled = this.length % BLOCK_LETTERS;
      const piece = part.subarray(taken, taken + BLOCK_LETTERS - filled);
      this.#tail.set(piece, filled);
      taken += piece.length;
      if ((this.length += piece.length) % BLOCK_LETTERS > 0) return;
      const packed = new Uint8Array(BLOCK_LETTERS / 4);
      this.#blocks.push(pack(new Int32Array(this.#tail.buffer), packed) ? packed : this.#tail.slice());
    }
  }

  /** A copy of this range, which must lie within the letters. */
  subarray(start: number, end: number): Uint8Array {
    const letters = new Uint8Array(Math.max(0, end - start));
    for (let at = start; at < end;) {
      const block = this.#blocks[Math.floor(at / BLOCK_LETTERS)] ?? this.#tail;
      const from = at % BLOCK_LETTERS;
      const to = Math.min(BLOCK_LETTERS, from + end - at);
      const piece =
        block.length === BLOCK_LETTERS
          ? block.subarray(from, to)
          : unpacked(block.subarray(from >> 2, (to + 3) >> 2)).subarray(from % 4, (from % 4) + to - from);
      letters.set(piece, at - start);
      at += piece.length;
    }
    return letters;
  }
}
