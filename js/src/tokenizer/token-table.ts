import { toText } from "../base/utf8.js";

/** The vocabulary's strings by id. It is a copy, so the `tokens` of a result outlive their tokenizer. */
export class TokenTable {
  readonly #bytes: Uint8Array;
  readonly #ends: Int32Array;
  readonly #texts = new Map<number, string>();

  constructor(listed: Uint8Array<ArrayBuffer>, idLimit: number) {
    this.#bytes = listed;
    this.#ends = new Int32Array(listed.buffer, 0, idLimit);
  }

  get(id: number): string | undefined {
    const end = this.#ends[id];
    if (end === undefined || end < 0) return undefined;
    let text = this.#texts.get(id);
    if (text === undefined) {
      const start = id > 0 ? (this.#ends[id - 1] as number) : this.#ends.byteLength;
      this.#texts.set(id, (text = toText(this.#bytes.subarray(start < 0 ? ~start : start, end))));
    }
    return text;
  }
}
