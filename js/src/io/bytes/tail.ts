/** Room for a bgzip block, or for a step of input. */
const KEPT_BYTES = 2 ** 16;

/** The last bytes of a stream, by their position in the whole of it. */
export class Tail {
  readonly #ring = new Uint8Array(KEPT_BYTES);
  /** Of the whole stream so far. */
  length = 0;

  /** `bytes` must fit in the ring. */
  append(bytes: Uint8Array): void {
    const start = this.length % KEPT_BYTES;
    this.#ring.set(bytes.subarray(0, KEPT_BYTES - start), start);
    this.#ring.set(bytes.subarray(KEPT_BYTES - start));
    this.length += bytes.length;
  }

  /** Four bytes, as a little-endian number. */
  wordAt(position: number): number {
    let word = 0;
    for (let i = 3; i >= 0; i--) word = 256 * word + (this.#ring[(position + i) % KEPT_BYTES] ?? 0);
    return word;
  }
}
