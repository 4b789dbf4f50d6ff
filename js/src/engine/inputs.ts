// Copies a call's inputs into the core, in the layout that `encodeRows` in cpp/bindings/tokenizer.cpp reads.
import { invalidArgument, isBytes, isNumberArray } from "../base/checks.js";
import { ScitokError } from "../base/errors.js";
import { MAX_BATCH_BYTES, MAX_INPUT_LENGTH } from "../base/limits.js";
import type { NumberArray, TextInput } from "../base/types.js";
import { writeBytes } from "../base/utf8.js";
import { described, grouped, tagOf } from "../base/wording.js";
import type { Engine } from "./engine.js";
import { at, InputField, InputForm, InputRole } from "./protocol.js";

/** Names an input of a batch in a message; gives "" for a lone input. */
export type Place = (row: number | undefined) => string;
export const ALONE: Place = () => "";
export const IN_BATCH: Place = (row) => (row === undefined ? "" : `inputs[${row}]: `);

/** The rows of one call. `pairs` and `masks` may have gaps, and masks are ascending. */
export interface RowInputs {
  inputs: readonly unknown[];
  pairs?: readonly (TextInput | undefined)[] | undefined;
  masks?: readonly (Uint32Array | undefined)[] | undefined;
}

/** ASCII texts that lie back to back: each ends where `ends` says. */
export interface PackedInputs {
  bytes: Uint8Array;
  ends: Uint32Array;
}

export type Values = Exclude<NumberArray, readonly number[]>;

function checkSize(size: number, limit: number, what: string): void {
  if (size > limit) throw new ScitokError("limit", `${what} ${grouped(size)}, over the limit of ${grouped(limit)}`);
}

/** Throws unless each input is text. */
export function checkTexts(inputs: readonly unknown[], place: Place): asserts inputs is readonly TextInput[] {
  for (let row = 0; row < inputs.length; row++) {
    const input = inputs[row];
    if (typeof input !== "string" && !isBytes(input)) {
      invalidArgument(`${place(row)}the input must be a string or UTF-8 bytes, not ${described(input)}`);
    }
    if (input.length > MAX_INPUT_LENGTH)
      checkSize(input.length, MAX_INPUT_LENGTH, `${place(row)}the input's length is`);
  }
}

/** Gives each input as a typed array, so that no getter of the caller's runs while the core's memory is in use. */
export function checkValues(inputs: readonly unknown[], place: Place): Values[] {
  return Array.from(inputs, (input, row) => {
    if (!isNumberArray(input))
      invalidArgument(`${place(row)}the input must be an array of numbers, not ${described(input)}`);
    checkSize(input.length, MAX_INPUT_LENGTH, `${place(row)}the input's length is`);
    if (ArrayBuffer.isView(input)) return input;
    const values = new Float64Array(input.length);
    for (let i = 0; i < values.length; i++) {
      const value: unknown = input[i];
      values[i] =
        typeof value === "number"
          ? value
          : invalidArgument(`${place(row)}the value at index ${i} is ${described(value)}, not a number`);
    }
    return values;
  });
}

export const formOfString = (text: string): number =>
  /\p{Surrogate}/u.test(text) ? InputForm.brokenString : InputForm.string;

/** A longer string would get fresh pages from the system, which costs more than copying it. */
const GROUP_LENGTH = 2 ** 15;

/** The end of the run of strings from `row` on that is worth joining. */
function endOfGroup(inputs: readonly TextInput[], row: number): number {
  for (let length = 0; row < inputs.length; row++) {
    const input = inputs[row];
    if (typeof input !== "string" || (length += input.length) > GROUP_LENGTH) break;
  }
  return row;
}

export class InputWriter {
  readonly #engine: Engine;
  /** Where the next input goes, from the start of the buffer. */
  #end: number;
  #address: number;
  #entries = 0;

  /** `count` is that of the entries: inputs, second sequences and masks of single rows. */
  constructor(engine: Engine, count: number, masked: Uint32Array | undefined) {
    this.#engine = engine;
    const tableSize = 4 * InputField.size * count;
    this.#end = tableSize + 4 * (masked?.length ?? 0);
    checkSize(this.#end, MAX_BATCH_BYTES, "the batch's size in bytes is");
    this.#address = engine.reserve(this.#end);
    if (masked) engine.memory.words.set(masked, (this.#address + tableSize) >>> 2);
  }

  /** With `findsSurrogates`, a string that has a lone one is told apart, so that it can get a notice. */
  texts(inputs: readonly TextInput[], findsSurrogates: boolean): void {
    let length = 0;
    for (const input of inputs) length += input.length;
    this.#reserve(length);
    for (let row = 0; row < inputs.length;) {
      const end = Math.max(row + 1, endOfGroup(inputs, row));
      if (end - row > 1 && this.#joinedAscii(inputs.slice(row, end) as string[])) row = end;
      for (; row < end; row++) {
        const input = inputs[row] ?? "";
        if (typeof input === "string") this.#string(input, findsSurrogates);
        else this.#bytes(input);
      }
    }
  }

  /** The second sequence of the row just written. */
  pair(text: TextInput, findsSurrogates: boolean): void {
    if (typeof text === "string") this.#string(text, findsSurrogates, InputRole.second);
    else this.#bytes(text, InputRole.second);
  }

  /** The mask of the row just written. */
  mask(positions: Uint32Array): void {
    this.#end = Math.ceil(this.#end / 4) * 4;
    this.#bytes(new Uint8Array(positions.buffer, positions.byteOffset, positions.byteLength), InputRole.mask);
  }

  /** All the rows of a call. */
  packed({ bytes, ends }: PackedInputs): void {
    this.#room(bytes.length).set(bytes);
    const table = this.#engine.memory.words;
    const base = this.#end;
    let entry = this.#address >>> 2;
    for (let row = 0, start = base; row < ends.length; row++, entry += InputField.size) {
      table[entry + InputField.start] = start;
      table[entry + InputField.end] = start = base + at(ends, row);
      table[entry + InputField.form] = InputForm.ascii;
    }
  }

  values(inputs: readonly Values[], isTpm: boolean): void {
    this.#reserve(inputs.reduce((size, input) => size + 8 * (input.length + 1), 0));
    const { buffer } = this.#engine.memory.bytes;
    for (const input of inputs) {
      this.#end = Math.ceil(this.#end / 8) * 8;
      const single = !isTpm && tagOf(input) === "Float32Array";
      const target = new (single ? Float32Array : Float64Array)(buffer, this.#address + this.#end, input.length);
      target.set(input);
      this.#addEntry(target.byteLength, single ? InputForm.float32 : isTpm ? InputForm.tpm : InputForm.float64);
    }
  }

  #reserve(size: number): void {
    checkSize(this.#end + size, MAX_BATCH_BYTES, "the batch's size in bytes is");
    this.#address = this.#engine.reserve(this.#end + size);
  }

  #room(size: number, skipped = 0): Uint8Array {
    this.#reserve(skipped + size);
    return this.#engine.memory.bytesAt(this.#address + this.#end + skipped, size);
  }

  #addEntry(size: number, form: number, role: number = InputRole.first): void {
    const table = this.#engine.memory.words;
    const row = (this.#address >>> 2) + InputField.size * this.#entries++;
    table[row + InputField.start] = this.#end;
    table[row + InputField.end] = this.#end += size;
    table[row + InputField.form] = form | (role << InputField.roleShift);
  }

  // A call of `encodeInto` costs as much as hundreds of letters. In ASCII the rows' sizes are known without one each.
  #joinedAscii(inputs: readonly string[]): boolean {
    const text = inputs.join("");
    if (writeBytes(text, this.#room(text.length)).read < text.length) return false;
    for (const input of inputs) this.#addEntry(input.length, InputForm.ascii);
    return true;
  }

  #string(text: string, findsSurrogates: boolean, role?: number): void {
    const { read, written } = writeBytes(text, this.#room(text.length));
    if (read === text.length) return this.#addEntry(written, InputForm.ascii, role);
    const rest = writeBytes(text.slice(read), this.#room(3 * (text.length - read), written));
    this.#addEntry(written + rest.written, findsSurrogates ? formOfString(text) : InputForm.string, role);
  }

  #bytes(bytes: Uint8Array, role?: number): void {
    if (bytes.length > 0) this.#room(bytes.length).set(bytes);
    this.#addEntry(bytes.length, InputForm.bytes, role);
  }
}
