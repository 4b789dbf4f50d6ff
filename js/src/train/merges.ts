// The trainer's module. cpp/bindings/train/training.cpp is the other side.
import createModule from "../../engine/scitok-train.js";
import { ScitokError } from "../base/errors.js";
import { builtin } from "../base/node.js";
import { option, phrase } from "../base/phrase.js";
import { grouped, messageOf } from "../base/wording.js";
import { MODULE_GZIP_BASE64 } from "../engine/inline-module-train.js";
import { compileInline, instantiate } from "../engine/modules.js";
import type { Pacer } from "./pacer.js";
import type { Block } from "./sample.js";

/** Undefined means that memory ran out. An array is good until the next call. */
interface Bindings {
  beginCorpus(size: number): true | undefined;
  reserveText(size: number): Uint8Array | undefined;
  addText(): true | undefined;
  finishCorpus(): Uint32Array | undefined;
  advance(mergeCount: number, effort: number): boolean | undefined;
  merges(): Uint32Array;
  tokenCount(): number;
}

/** What a genome takes at its peak. */
const BYTES_PER_LETTER = 12;
const MODULE_BYTES = 2 ** 32;
/** A training is reported in about this many steps, unless they would be too long to wait for an abort. */
const STEPS = 64;
const LONGEST_STEP = 2 ** 21;

let compiled: Promise<object> | undefined;

/** A system that promises more memory than it has kills the process later, so that is checked first. */
function memoryLimit(): number {
  const os = builtin("node:os");
  return os ? Math.min(MODULE_BYTES, os.totalmem(), process.constrainedMemory() || Infinity) : MODULE_BYTES;
}

export class MergeLearner {
  readonly #module: Bindings;
  #size = 0;

  private constructor(module: Bindings) {
    this.#module = module;
  }

  static async start(): Promise<MergeLearner> {
    try {
      compiled ??= compileInline(MODULE_GZIP_BASE64);
      return new MergeLearner((await instantiate(createModule, await compiled)).bindings as Bindings);
    } catch (cause) {
      const code = cause instanceof RangeError ? "limit" : "unsupported";
      throw new ScitokError(code, `the trainer's module cannot start (${messageOf(cause)})`, { cause });
    }
  }

  /** Takes the text in the place of any before it, and gives its letters in order. */
  async read(blocks: readonly Block[], pacer: Pacer): Promise<string[]> {
    const module = this.#module;
    this.#size = blocks.reduce((size, { text }) => size + text.length + 1, 0);
    this.#check(this.#size * BYTES_PER_LETTER <= memoryLimit() ? module.beginCorpus(this.#size) : undefined);
    for (const [at, { index, text }] of blocks.entries()) {
      const endsWord = blocks[at + 1]?.index !== index + 1;
      const room = this.#check(module.reserveText(text.length + Number(endsWord)));
      room.fill(0, text.length).set(text);
      this.#check(module.addText());
      if (at % 1024 === 0) await pacer.step();
    }
    return Array.from(this.#check(module.finishCorpus()).subarray(1), (code) => String.fromCodePoint(code));
  }

  /**
   * The left and the right token of each merge. The letters count from 0, and each merge makes the next number.
   * `onStep` gets the merges so far, and their letters per token.
   */
  async learn(count: number, onStep: (merges: number, lettersPerToken: number) => Promise<void>): Promise<Uint32Array> {
    const module = this.#module;
    this.#check(module.advance(0, 0));
    const letters = module.tokenCount();
    const effort = Math.min(LONGEST_STEP, Math.ceil(letters / STEPS));
    for (let goesOn = true; goesOn;) {
      goesOn = this.#check(module.advance(count, effort));
      await onStep(module.merges().length / 2, letters / module.tokenCount());
    }
    return module.merges().map((token) => token - 1);
  }

  #check<Result>(result: Result | undefined): Result {
    if (result !== undefined) return result;
    const need = `about ${grouped(Math.ceil((this.#size * BYTES_PER_LETTER) / 1e6))} MB`;
    throw new ScitokError("limit", `there is too little memory to train on this input, which takes ${need}`, {
      advice: phrase`pass a smaller ${option("maxLetters")}`,
    });
  }
}
