// Reads a pickled dictionary of strings and numbers as data. A pickle is a program, and none of it is run: the only
// calls that it may name are the two with which NumPy writes a number, and these are worked out here.
import { ScitokError } from "../../base/errors.js";
import { toText } from "../../base/utf8.js";
import { grouped, quoted } from "../../base/wording.js";

/** NumPy's `dtype`, such as "f8". */
class NumberType {
  isLittleEndian = true;
  constructor(readonly code: string) {}
}

type NumberReader = (view: DataView, isLittleEndian: boolean) => number | bigint;

const NUMBER_READERS = new Map<string, NumberReader>([
  ["f8", (view, little) => view.getFloat64(0, little)],
  ["f4", (view, little) => view.getFloat32(0, little)],
  ["i8", (view, little) => view.getBigInt64(0, little)],
  ["i4", (view, little) => view.getInt32(0, little)],
  ["i2", (view, little) => view.getInt16(0, little)],
  ["u4", (view, little) => view.getUint32(0, little)],
  ["u2", (view, little) => view.getUint16(0, little)],
]);

const DTYPE = Symbol("numpy.dtype");
const SCALAR = Symbol("numpy scalar");
const CALLS = new Map([
  ["numpy.dtype", DTYPE],
  ["numpy.core.multiarray.scalar", SCALAR],
  ["numpy._core.multiarray.scalar", SCALAR],
]);

class Unpickler {
  readonly #bytes: Uint8Array;
  readonly #view: DataView;
  /** The same bytes with a character for each, from which an ASCII string is cut quicker than it is decoded. */
  readonly #text: string;
  readonly #stack: unknown[] = [];
  readonly #marks: number[] = [];
  readonly #memo: unknown[] = [];
  #at = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.#text = new TextDecoder("latin1").decode(bytes);
  }

  run(): Map<string, string | number> {
    if (this.#bytes[0] !== 0x80) this.#fail("it is not a pickle of protocol 3 or later");
    for (let opcode; (opcode = this.#whole(1)) !== 0x2e;) this.#step(opcode);
    const result = this.#pop();
    return result instanceof Map ? (result as Map<string, string | number>) : this.#fail("it holds no dictionary");
  }

  /** The comments are the names in Python's `pickletools`. */
  // prettier-ignore
  #step(opcode: number): unknown {
    const stack = this.#stack;
    switch (opcode) {
      case 0x80: return this.#skip(1); // PROTO
      case 0x95: return this.#skip(8); // FRAME
      case 0x28: return this.#marks.push(stack.length); // MARK
      case 0x4e: case 0x88: case 0x89: return stack.push(null); // NONE, NEWTRUE, NEWFALSE: only a dtype has them
      case 0x4b: return stack.push(this.#whole(1)); // BININT1
      case 0x4d: return stack.push(this.#whole(2)); // BININT2
      case 0x4a: return stack.push(this.#whole(4) | 0); // BININT
      case 0x47: return stack.push(this.#view.getFloat64(this.#skip(8))); // BINFLOAT
      case 0x8c: return stack.push(this.#string(this.#whole(1))); // SHORT_BINUNICODE
      case 0x58: return stack.push(this.#string(this.#whole(4))); // BINUNICODE
      case 0x43: return stack.push(this.#slice(this.#whole(1))); // SHORT_BINBYTES
      case 0x7d: return stack.push(new Map()); // EMPTY_DICT
      case 0x73: return this.#setItems(this.#popFrom(stack.length - 2)); // SETITEM
      case 0x75: return this.#setItems(this.#popFrom(this.#marks.pop())); // SETITEMS
      case 0x74: return stack.push(this.#popFrom(this.#marks.pop())); // TUPLE
      case 0x85: case 0x86: case 0x87: return stack.push(this.#popFrom(stack.length - (opcode - 0x84))); // TUPLE1 to 3
      case 0x94: return this.#remember(this.#memo.length); // MEMOIZE
      case 0x71: return this.#remember(this.#whole(1)); // BINPUT
      case 0x72: return this.#remember(this.#whole(4)); // LONG_BINPUT
      case 0x68: return stack.push(this.#recall(this.#whole(1))); // BINGET
      case 0x6a: return stack.push(this.#recall(this.#whole(4))); // LONG_BINGET
      case 0x63: return stack.push(this.#callNamed([this.#line(), this.#line()])); // GLOBAL
      case 0x93: return stack.push(this.#callNamed(this.#popFrom(stack.length - 2))); // STACK_GLOBAL
      case 0x52: return stack.push(this.#call(this.#popFrom(stack.length - 2))); // REDUCE
      case 0x62: return this.#setByteOrder(this.#pop()); // BUILD
      default: return this.#fail(`it has the opcode 0x${opcode.toString(16)}, which no dictionary of genes needs`);
    }
  }

  #fail(problem: string): never {
    throw new ScitokError("invalid-model", `${problem} (at byte ${grouped(this.#at)})`);
  }

  /** Gives where the skipped bytes start. */
  #skip(size: number): number {
    if (size > this.#bytes.length - this.#at) this.#fail("it is cut short");
    return (this.#at += size) - size;
  }

  #whole(size: 1 | 2 | 4): number {
    const [view, at] = [this.#view, this.#skip(size)];
    return size === 1 ? view.getUint8(at) : size === 2 ? view.getUint16(at, true) : view.getUint32(at, true);
  }

  #slice(size: number): Uint8Array {
    return this.#bytes.subarray(this.#skip(size), this.#at);
  }

  #string(size: number): string {
    const text = this.#text.slice(this.#skip(size), this.#at);
    return /^[ -~]*$/.test(text) ? text : toText(this.#bytes.subarray(this.#at - size, this.#at));
  }

  #line(): string {
    const end = this.#bytes.indexOf(10, this.#at);
    return this.#string(end < 0 ? Infinity : end + 1 - this.#at).trim();
  }

  #popFrom(start = -1): unknown[] {
    if (start < 0 || start > this.#stack.length) this.#fail("it takes more from its stack than it put there");
    return this.#stack.splice(start);
  }

  #pop(): unknown {
    return this.#popFrom(this.#stack.length - 1)[0];
  }

  #remember(key: number): void {
    if (key > this.#memo.length) this.#fail("it numbers its objects out of order");
    this.#memo[key] = this.#stack.at(-1);
  }

  #recall(key: number): unknown {
    return key < this.#memo.length ? this.#memo[key] : this.#fail("it refers to an object that it has not made");
  }

  #setItems(items: unknown[]): void {
    const target = this.#stack.at(-1);
    if (!(target instanceof Map)) this.#fail("it puts items into what is no dictionary");
    for (let i = 0; i < items.length; i += 2) {
      const [key, value] = [items[i], items[i + 1]];
      if (typeof key !== "string" || (typeof value !== "string" && typeof value !== "number"))
        this.#fail("it is not a dictionary from strings to strings or numbers");
      target.set(key, value);
    }
  }

  #callNamed(parts: unknown[]): symbol {
    const name = parts.map((part) => (typeof part === "string" ? part.slice(0, 80) : "?")).join(".");
    return CALLS.get(name) ?? this.#fail(`it asks to run ${quoted(name, 80)}, and scitok runs nothing from a pickle`);
  }

  #call([callee, given]: unknown[]): NumberType | number {
    const [first, second] = Array.isArray(given) ? (given as unknown[]) : [];
    if (callee === DTYPE && typeof first === "string") return new NumberType(first);
    if (callee === SCALAR && first instanceof NumberType && second instanceof Uint8Array) {
      const read = second.length === Number(first.code[1]) ? NUMBER_READERS.get(first.code) : undefined;
      if (read) return Number(read(new DataView(second.buffer, second.byteOffset), first.isLittleEndian));
    }
    return this.#fail("it makes an object other than a NumPy number");
  }

  #setByteOrder(state: unknown): void {
    const type = this.#stack.at(-1);
    if (!(type instanceof NumberType) || !Array.isArray(state)) this.#fail("it builds an object other than a dtype");
    type.isLittleEndian = state[1] !== ">";
  }
}

export const readPickle = (bytes: Uint8Array): Map<string, string | number> => new Unpickler(bytes).run();
