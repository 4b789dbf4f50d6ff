import { toBytes, writeBytes } from "../../base/utf8.js";

/** Takes the next bytes of a file. They are overwritten once it has returned, or its promise has settled. */
export type Sink = (bytes: Uint8Array) => unknown;

const BUFFER_BYTES = 2 ** 20;
/** Ten digits, and the bytes that writing four at a time may touch after them. */
const LONGEST_NUMBER = 14;
const SHORT_TEXT = 128;
const [COMMA, OPEN, CLOSE, QUOTE, BACKSLASH] = [0x2c, 0x5b, 0x5d, 0x22, 0x5c];

const DIGITS = new Int32Array(10_000);

/** The four digits of a number under 10,000, as they lie in memory. */
const digitsOf = (n: number): number =>
  (DIGITS[n] ||= 0x30303030 | (n / 1000) | (((n / 100) % 10) << 8) | (((n / 10) % 10) << 16) | ((n % 10) << 24));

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
    // Ids come in no order, so a branch on their size would often be mispredicted.
    const length = 1 + ((9 - number) >>> 31) + ((99 - number) >>> 31) + ((999 - number) >>> 31);
    view.setUint32(start, digitsOf(number) >>> (32 - 8 * length), true);
    return start + length;
  }
  const high = Math.floor(number / 10_000);
  const end = writeNumber(view, start, high);
  view.setUint32(end, digitsOf(number - 10_000 * high), true);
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
    const buffer = this.#buffer;
    let size = this.#size;
    let i = 0;
    // Most texts are too short to pay for a call of the encoder.
    for (let code; i < text.length && i < SHORT_TEXT && (code = text.charCodeAt(i)) < 0x80; i++) buffer[size++] = code;
    this.#size = i === text.length ? size : size + writeBytes(text.slice(i), buffer.subarray(size)).written;
  }

  literal({ words, length }: Literal): void {
    this.#reserve(4 * words.length);
    for (let i = 0; i < words.length; i++) this.#view.setInt32(this.#size + 4 * i, words[i] as number, true);
    this.#size += length;
  }

  /** Writes the bytes as a JSON string, unless any of them needs an escape or a check. Tells whether it did. */
  plainString(bytes: Uint8Array, start: number, end: number): boolean {
    this.#reserve(end - start + 2);
    const buffer = this.#buffer;
    let size = this.#size;
    buffer[size++] = QUOTE;
    for (let i = start; i < end; i++) {
      const byte = bytes[i] as number;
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
    if (!goesOn && start < end) size = writeNumber(view, size, numbers[start++] as number);
    for (let i = start; i < end; i++) {
      view.setUint8(size++, COMMA);
      size = writeNumber(view, size, numbers[i] as number);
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
      size = writeNumber(view, size, numbers[2 * i] as number);
      view.setUint8(size++, COMMA);
      size = writeNumber(view, size, numbers[2 * i + 1] as number);
      view.setUint8(size++, CLOSE);
    }
    this.#size = size;
  }

  /** Each of the numbers plus `base`, little-endian. */
  int64s(numbers: Uint32Array, base: number): void {
    this.#reserve(8 * numbers.length);
    const view = this.#view;
    const start = this.#size;
    this.#size += 8 * numbers.length;
    for (let i = 0; i < numbers.length; i++) {
      const number = base + (numbers[i] as number);
      view.setUint32(start + 8 * i, number, true);
      view.setUint32(start + 8 * i + 4, number * 2 ** -32, true);
    }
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
