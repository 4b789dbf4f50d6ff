import { outOfMemory, ScitokError } from "../base/errors.js";
import type { Phrase } from "../base/phrase.js";
import { grouped, IN_PAIR, messageOf } from "../base/wording.js";
import { type Host, unicodeHost } from "./host.js";
import { Memory } from "./memory.js";
import { type Core, type Failure, readFailure } from "./protocol.js";

/** The core keeps buffers up to this size between calls. */
export const SMALL_BYTES = 2 ** 18;

export interface Started {
  /** Those of the `WebAssembly.Instance`. */
  exports: object;
  /** What the module exports through embind. */
  bindings?: unknown;
}

/** A failure of the core. */
export class CoreError extends ScitokError {
  readonly #failure: Failure;

  constructor(failure: Failure, place: string) {
    const { offset } = failure;
    const file = failure.file && `${failure.file}: `;
    const problem = `${place}${failure.isInPair ? IN_PAIR : ""}${file}${failure.message}`;
    // A surface that marks the place itself can leave the mention out.
    const located = (at: number): Phrase => [
      `${problem} at position ${grouped(at + 1)}`,
      { option: "offset", value: at, text: ` (offset ${at})` },
    ];
    super(failure.code, offset === undefined ? problem : located(offset), { offset });
    this.#failure = failure;
  }

  /** Which input of a batch it is about. */
  get input(): { row: number; isInPair: boolean } {
    return { row: this.#failure.row ?? 0, isInPair: this.#failure.isInPair };
  }
}

/** The running module. There is one for each thread, which all tokenizers share. */
export class Engine {
  readonly core: Core;
  /** What the module exports through embind. That of scitok/builtin has nothing. */
  readonly bindings: unknown;
  readonly memory: Memory;
  /** The index among the memory's words of the table that says where the last results are. */
  readonly results: number;
  #inputAddress = 0;
  #inputSize = 0;

  constructor({ exports, bindings }: Started) {
    const core = (this.core = exports as Core);
    this.bindings = bindings;
    this.memory = new Memory((exports as { memory: { buffer: ArrayBuffer } }).memory);
    this.results = core.resultsAddress() >>> 2;
  }

  /** Makes the input buffer at least this large, keeping what it holds, and returns its address. */
  reserve(size: number): number {
    if (size > this.#inputSize || this.#inputAddress === 0) {
      const wanted = Math.max(size, SMALL_BYTES);
      this.#inputAddress = this.check(this.core.reserveInput(wanted)) >>> 0;
      this.#inputSize = wanted;
    }
    return this.#inputAddress;
  }

  /** Copies the array to the start of the input buffer. */
  write({ buffer, byteOffset, byteLength }: ArrayBufferView): void {
    const address = this.reserve(byteLength);
    this.memory.bytes.set(new Uint8Array(buffer, byteOffset, byteLength), address);
  }

  /** Frees an input buffer that one large call left large. */
  recycleInput(): void {
    if (this.#inputSize <= SMALL_BYTES) return;
    this.core.recycleInput();
    this.#inputAddress = this.#inputSize = 0;
  }

  /** Passes a call's result on, or throws its failure. */
  check<Result>(result: Result | false | null | undefined, place?: (row: number | undefined) => string): Result {
    if (result) return result;
    const address = this.core.takeFailure();
    if (address === 0) throw outOfMemory();
    const failure = readFailure(this.memory, address);
    throw new CoreError(failure, place?.(failure.row) ?? "");
  }
}

/** Gives a `WebAssembly.Module`. To name that type would make users' compilers need the DOM library. */
export type Compile = () => Promise<object>;
export type Instantiate = (module: object, host: Host, memory: () => Memory) => Promise<Started>;

/** Runs one engine of a module for each thread. */
export class Starter {
  /** The engine, if something has started it. */
  running: Promise<Engine> | undefined;

  /** A failed start can be tried again. */
  start(compile: Compile, instantiate: Instantiate): Promise<Engine> {
    return (this.running ??= this.#run(compile, instantiate).catch((cause: unknown) => {
      this.running = undefined;
      if (cause instanceof ScitokError) throw cause;
      const needs =
        "it needs WebAssembly with SIMD and exceptions, and under a Content Security Policy 'wasm-unsafe-eval'";
      throw new ScitokError("unsupported", `scitok's module cannot start (${messageOf(cause)}); ${needs}`, { cause });
    }));
  }

  async #run(compile: Compile, instantiate: Instantiate): Promise<Engine> {
    const memory = (): Memory => engine.memory;
    const engine: Engine = new Engine(await instantiate(await compile(), unicodeHost(memory), memory));
    return engine;
  }
}

/** Apart from main.ts, so that code which only asks whether it runs does not bundle its glue. */
export const mainEngine = /* @__PURE__ */ new Starter();
