// A notice is explained from the letters of its record, so those of a long record are kept until it ends.
import { firstIndex } from "../../base/search.js";

/** Small enough that few bases share a block with an N, and large enough that a block costs little besides them. */
const BLOCK_LETTERS = 2 ** 15;

/** Bits 1 and 2 of their ASCII codes number A, C, T and G from 0. This takes them from four letters at once. */
const codesOf = (letters: number): number => (letters >> 1) & 0x03030303;

/** A, C and G are 0x41 and twice their code, and T is 15 more. */
const basesOf = (codes: number): number =>
  (0x41414141 + (codes << 1) + Math.imul((codes >> 1) & ~codes & 0x01010101, 15)) | 0;

/** Sixteen letters to a number, or undefined unless all are bases. */
function packed({ buffer, byteOffset, length }: Uint8Array): Int32Array | undefined {
  if (length % 16 > 0) return undefined;
  const letters = new DataView(buffer, byteOffset, length);
  const numbers = new Int32Array(length / 16);
  for (let i = 0; i < numbers.length; i++) {
    const a = letters.getInt32(16 * i, true);
    const b = letters.getInt32(16 * i + 4, true);
    const c = letters.getInt32(16 * i + 8, true);
    const d = letters.getInt32(16 * i + 12, true);
    if ((a ^ basesOf(codesOf(a))) | (b ^ basesOf(codesOf(b))) | (c ^ basesOf(codesOf(c))) | (d ^ basesOf(codesOf(d))))
      return undefined;
    numbers[i] = codesOf(a) | (codesOf(b) << 2) | (codesOf(c) << 4) | (codesOf(d) << 6);
  }
  return numbers;
}

function unpacked(numbers: Int32Array, start: number, end: number): Uint8Array {
  const words = new Int32Array(((end + 3) >> 2) - (start >> 2));
  for (let i = 0, word = start >> 2; i < words.length; i++, word++)
    words[i] = basesOf(((numbers[word >> 2] as number) >> (2 * (word & 3))) & 0x03030303);
  return new Uint8Array(words.buffer, start & 3, end - start);
}

/** Letters that come in parts, read as one array. A block of nothing but A, C, G and T takes two bits a letter. */
export class KeptLetters {
  readonly #blocks: (Uint8Array | Int32Array)[] = [];
  /** Where each block starts, and where the last ends. */
  readonly #starts = [0];

  get length(): number {
    return this.#starts[this.#blocks.length] as number;
  }

  push(part: Uint8Array): void {
    while (part.length > 0) {
      const block = part.subarray(0, Math.min(BLOCK_LETTERS, part.length & ~15 || part.length));
      this.#starts.push(this.length + block.length);
      this.#blocks.push(packed(block) ?? block.slice());
      part = part.subarray(block.length);
    }
  }

  /** A copy of this range, which must lie within the letters. */
  subarray(start: number, end: number): Uint8Array {
    const starts = this.#starts;
    if (end <= start) return new Uint8Array();
    const letters = new Uint8Array(end - start);
    for (
      let i = firstIndex(starts.length, (index) => (starts[index] as number) > start) - 1;
      (starts[i] as number) < end;
      i++
    ) {
      const [block, origin] = [this.#blocks[i] as Uint8Array | Int32Array, starts[i] as number];
      const [from, to] = [Math.max(start, origin) - origin, Math.min(end, starts[i + 1] as number) - origin];
      letters.set(
        block instanceof Int32Array ? unpacked(block, from, to) : block.subarray(from, to),
        origin + from - start,
      );
    }
    return letters;
  }
}
