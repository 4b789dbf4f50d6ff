import { toText } from "../base/utf8.js";

/** A module's memory. To grow empties all its views, so take one after the last call that may allocate. */
export class Memory {
  readonly #memory: { buffer: ArrayBuffer };
  #bytes = new Uint8Array();
  #words = new Uint32Array();
  #ints = new Int32Array();

  constructor(memory: { buffer: ArrayBuffer }) {
    this.#memory = memory;
  }

  get bytes(): Uint8Array<ArrayBuffer> {
    return this.#bytes.length > 0 ? this.#bytes : (this.#bytes = new Uint8Array(this.#memory.buffer));
  }

  get words(): Uint32Array<ArrayBuffer> {
    return this.#words.length > 0 ? this.#words : (this.#words = new Uint32Array(this.#memory.buffer));
  }

  get ints(): Int32Array<ArrayBuffer> {
    return this.#ints.length > 0 ? this.#ints : (this.#ints = new Int32Array(this.#memory.buffer));
  }

  bytesAt(address: number, size: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.bytes.buffer, address >>> 0, size);
  }

  // The rest read the fields of a C++ struct, by their addresses.

  byte(address: number): number {
    return this.bytes[address >>> 0] as number;
  }

  word(address: number): number {
    return this.words[address >>> 2] as number;
  }

  /** The items of a `std::span`, which is their address and their count. */
  view<Items>(Type: new (buffer: ArrayBuffer, start: number, count: number) => Items, address: number): Items {
    return new Type(this.bytes.buffer, this.word(address), this.word(address + 4));
  }

  /** A `std::string_view`. */
  text(address: number): string {
    return toText(this.view(Uint8Array, address));
  }
}
