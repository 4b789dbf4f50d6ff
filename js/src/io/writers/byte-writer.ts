import { toBytes, writeBytes } from "../../base/utf8.js";
import { at } from "../../engine/protocol.js";

/** Takes the next bytes of a file. They are overwritten once it has returned, or its promise has settled. */
export type Sink = (bytes: Uint8Array) => unknown;

const BUFFER_BYTES = 2 ** 20;
/** Ten digits, and the bytes that writing four at a time may touch after them. */
const LONGEST_NUMBER = 14;
const [COMMA, OPEN, CLOSE, QUOTE, BACKSLASH] = [0x2c, 0x5b, 0x5d, 0x22, 0x5c];

/** The four digits of each number under 10,000, as they lie in memory. The first writer fills it. */
const DIGITS = new Uint32Array(10_000);

function fillDigits(): void {
  for (let n = 0; n < DIGITS.length; n++)
    DIGITS[n] = 0x30303030 | (n / 1000) | (((n / 100) % 10) << 8) | (((n / 10) % 10) << 16) | ((n % 10) << 24);
}

/** A few characters that each row repeats, ready to be written four at a time. */
export interface Literal {
  words: Int32Array;
  length: number;
}

export function literal(ascii: string): Literal {
  const words = new Int32Array(Math.ceil(ascii.length / 4));
  new Uint8Array(words.buffer).set(toBytes(ascii));
  return { words, length: ascii.length };
}

/** Returns where the digits end. */
function writeNumber(view: DataView, start: number, number: number): number {
  if (number < 10_000) {
    const length = number < 100 ? (number < 10 ? 1 : 2) : number < 1000 ? 3 : 4;
    view.setUint32(start, at(DIGITS, number) >>> (32 - 8 * length), true);
    return start + length;
  }
  const high = Math.floor(number / 10_000);
  const end = writeNumber(view, start, high);
  view.setUint32(end, at(DIGITS, number - 10_000 * high), true);
  return end + 4;
}

/**
 * Gathers output in one buffer while another is being written. Nothing here waits, and the buffer grows if it must:
 * the caller flushes when it `isFull`.
 */
export class ByteWriter {
  readonly #sink: Sink;
  #buffer: Uint8Array = new Uint8Array();
  #spare: Uint8Array = new Uint8Array();
  #view: DataView = new DataView(new ArrayBuffer(0));
  #size = 0;
  #capacity = 0;
  #writing: Promise<unknown> = Promise.resolve();

  constructor(sink: Sink) {
    this.#sink = sink;
    if (DIGITS[0] === 0) fillDigits();
  }

  get isFull(): boolean {
    return this.#size >= BUFFER_BYTES;
  }

  /** Starts to write what has been gathered. A failure shows in the next flush, or in `end`. */
  async flush(): Promise<void> {
    await this.#writing;
    if (this.#size === 0) return;
    const full = this.#buffer;
    this.#writing = Promise.resolve(this.#sink(full.subarray(0, this.#size)));
    this.#writing.catch(() => undefined);
    this.#use(this.#spare);
    [this.#spare, this.#size] = [full, 0];
  }

  async end(): Promise<void> {
    await this.flush();
    await this.#writing;
  }

  bytes({ buffer, byteOffset, byteLength }: ArrayBufferView): void {
    this.#reserve(byteLength);
    this.#buffer.set(new Uint8Array(buffer, byteOffset, byteLength), this.#size);
    this.#size += byteLength;
  }

  text(text: string): void {
    this.#reserve(3 * text.length);
    this.#size += writeBytes(text, this.#buffer.subarray(this.#size)).written;
  }

  literal({ words, length }: Literal): void {
    this.#reserve(4 * words.length);
    for (let i = 0; i < words.length; i++) this.#view.setInt32(this.#size + 4 * i, at(words, i), true);
    this.#size += length;
  }

  /** Writes the bytes as a JSON string, unless any of them needs an escape or a check. Tells whether it did. */
  plainString(bytes: Uint8Array, start: number, end: number): boolean {
    this.#reserve(end - start + 2);
    const buffer = this.#buffer;
    let size = this.#size;
    buffer[size++] = QUOTE;
    for (let i = start; i < end; i++) {
      const byte = at(bytes, i);
      if (byte < 0x20 || byte > 0x7f || byte === QUOTE || byte === BACKSLASH) return false;
      buffer[size++] = byte;
    }
    buffer[size++] = QUOTE;
    this.#size = size;
    return true;
  }

  /** From 0 to under 2^32, as are those below. */
  number(number: number): void {
    this.#reserve(LONGEST_NUMBER);
    this.#size = writeNumber(this.#view, this.#size, number);
  }

  /** With commas between them, and one before the first if the list `goesOn`. */
  numbers(numbers: Int32Array | Uint32Array | Uint8Array, start: number, end: number, goesOn: boolean): void {
    this.#reserve(LONGEST_NUMBER * (end - start));
    const view = this.#view;
    let size = this.#size;
    for (let i = start; i < end; i++) {
      if (goesOn || i > start) view.setUint8(size++, COMMA);
      size = writeNumber(view, size, at(numbers, i));
    }
    this.#size = size;
  }

  /** As `numbers`, with each two in brackets. `start` and `end` count pairs. */
  pairs(numbers: Uint32Array, start: number, end: number, goesOn: boolean): void {
    this.#reserve(2 * LONGEST_NUMBER * (end - start));
    const view = this.#view;
    let size = this.#size;
    for (let i = start; i < end; i++) {
      if (goesOn || i > start) view.setUint8(size++, COMMA);
      view.setUint8(size++, OPEN);
      size = writeNumber(view, size, at(numbers, 2 * i));
      view.setUint8(size++, COMMA);
      size = writeNumber(view, size, at(numbers, 2 * i + 1));
      view.setUint8(size++, CLOSE);
    }
    this.#size = size;
  }

  /** Little-endian. */
  int64(number: number): void {
    this.#reserve(8);
    this.#view.setUint32(this.#size, number >>> 0, true);
    this.#view.setUint32(this.#size + 4, number / 2 ** 32, true);
    this.#size += 8;
  }

  #reserve(size: number): void {
    if (this.#size + size > this.#capacity) this.#grow(size);
  }

  #grow(size: number): void {
    const larger = new Uint8Array(Math.max(2 * BUFFER_BYTES, Math.ceil(1.5 * (this.#size + size))));
    larger.set(this.#buffer.subarray(0, this.#size));
    this.#use(larger);
  }

  #use(buffer: Uint8Array): void {
    this.#buffer = buffer;
    this.#capacity = buffer.length;
    this.#view = new DataView(buffer.buffer, buffer.byteOffset, buffer.length);
  }
}
