import createCore from "../../engine/scitok.js";
import { outOfMemory, ScitokError } from "../base/errors.js";
import type { Phrase } from "../base/phrase.js";
import { grouped, IN_PAIR, messageOf } from "../base/wording.js";
import { type Host, host } from "./host.js";
import { Memory } from "./memory.js";
import { instantiate } from "./modules.js";
import { type Core, type Failure, readFailure } from "./protocol.js";

/** The core keeps buffers up to this size between calls. */
export const SMALL_BYTES = 2 ** 18;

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
  readonly memory: Memory;
  /** The index in `HEAPU32` of the table that says where the last results are. */
  readonly results: number;
  #inputAddress = 0;
  #inputSize = 0;

  constructor(core: Core, ownHost: Partial<Host>) {
    this.core = core;
    this.memory = new Memory(core);
    core.setHost(ownHost);
    this.results = core.resultsAddress() >>> 2;
  }

  /** Makes the input buffer at least this large, keeping what it holds, and returns its address. */
  reserve(size: number): number {
    if (size > this.#inputSize || this.#inputAddress === 0) {
      const wanted = Math.max(size, SMALL_BYTES);
      this.#inputAddress = this.check(this.core.reserveInput(wanted));
      this.#inputSize = wanted;
    }
    return this.#inputAddress;
  }

  /** Copies the array to the start of the input buffer. */
  write({ buffer, byteOffset, byteLength }: ArrayBufferView): void {
    const address = this.reserve(byteLength);
    this.core.HEAPU8.set(new Uint8Array(buffer, byteOffset, byteLength), address);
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

let running: Promise<Engine> | undefined;

/** The engine, if something has started it. */
export const startedEngine = (): Promise<Engine> | undefined => running;

/** `start` instantiates a module that has the core's bindings. */
export async function newEngine(start: () => Promise<unknown>, ownHost: Partial<Host>): Promise<Engine> {
  try {
    return new Engine((await start()) as Core, ownHost);
  } catch (cause) {
    if (cause instanceof ScitokError) throw cause;
    const needs =
      "it needs WebAssembly with SIMD and exceptions, and under a Content Security Policy 'wasm-unsafe-eval'";
    throw new ScitokError("unsupported", `scitok's module cannot start (${messageOf(cause)}); ${needs}`, { cause });
  }
}

/**
 * Starts the main module unless it is started. A failed start can be tried again. `compile` gives a
 * `WebAssembly.Module`; naming that type would make users' compilers need the DOM library.
 */
export function startEngine(compile: () => Promise<object>): Promise<Engine> {
  const start = async (): Promise<unknown> => instantiate(createCore, await compile());
  return (running ??= newEngine(start, host).catch((error: unknown) => {
    running = undefined;
    throw error;
  }));
}
