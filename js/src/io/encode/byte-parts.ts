import { at } from "../../engine/protocol.js";
import { firstIndex } from "../../base/search.js";

/** Bytes that came in parts, read as one array without being joined. */
export class ByteParts {
  readonly parts: Uint8Array[] = [];
  readonly #ends: number[] = [];

  get length(): number {
    return this.#ends.at(-1) ?? 0;
  }

  push(part: Uint8Array): void {
    this.#ends.push(this.length + part.length);
    this.parts.push(part);
  }

  /** A copy of this range, which must lie within the bytes. */
  subarray(start: number, end: number): Uint8Array {
    const bytes = new Uint8Array(Math.max(0, end - start));
    let index = firstIndex(this.#ends.length, (part) => at(this.#ends, part) > start);
    for (let filled = 0; filled < bytes.length; index++) {
      const part = this.parts[index] as Uint8Array;
      const from = start + filled - (at(this.#ends, index) - part.length);
      const piece = part.subarray(from, from + bytes.length - filled);
      bytes.set(piece, filled);
      filled += piece.length;
    }
    return bytes;
  }
}
