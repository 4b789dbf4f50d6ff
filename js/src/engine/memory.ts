import { toText } from "../base/utf8.js";

/** The glue replaces these views whenever the memory grows. */
export interface Heap {
  readonly HEAPU8: Uint8Array<ArrayBuffer>;
  readonly HEAP32: Int32Array<ArrayBuffer>;
  readonly HEAPU32: Uint32Array<ArrayBuffer>;
}

/** Reads the fields of a C++ struct, by their addresses. */
export class Memory {
  readonly #heap: Heap;

  constructor(heap: Heap) {
    this.#heap = heap;
  }

  byte(address: number): number {
    return this.#heap.HEAPU8[address] as number;
  }

  word(address: number): number {
    return this.#heap.HEAPU32[address >>> 2] as number;
  }

  /** The items of a `std::span`, which is their address and their count. */
  view<Items>(Type: new (buffer: ArrayBuffer, start: number, count: number) => Items, address: number): Items {
    return new Type(this.#heap.HEAPU8.buffer, this.word(address), this.word(address + 4));
  }

  /** A `std::string_view`. */
  text(address: number): string {
    return toText(this.view(Uint8Array, address));
  }
}
