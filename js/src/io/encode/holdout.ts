// Which split a record belongs to. A record's split is part of a stored data set, so the hash must never change.
import { invalidArgument } from "../../base/checks.js";
import { ScitokError } from "../../base/errors.js";
import { option, phrase } from "../../base/phrase.js";
import { quoted } from "../../base/wording.js";
import { listed } from "../faults.js";
import type { DatasetOptions } from "./types.js";

const REST = "train";
const HOLDOUT = option("holdout");

/** The last step of MurmurHash3. */
function mixed(hash: number): number {
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return (hash ^ (hash >>> 16)) >>> 0;
}

const step = (hash: number, item: number): number => Math.imul((hash << 13) ^ (hash >>> 19) ^ item, 0x9e3779b1) + 1;

function hashOf(length: number, itemAt: (index: number) => number, seed: number): number {
  let hash = mixed(seed + 1);
  for (let i = 0; i < length; i++) hash = step(hash, itemAt(i));
  return mixed(hash ^ length);
}

/** A, C, G and T or U are 1 to 4 in either case, so that a base's complement is 5 less it. Other letters are 0. */
const BASE_CODES = Uint8Array.from({ length: 128 }, (_, code) =>
  Math.min(4, "ACGTU".indexOf(String.fromCharCode(code).toUpperCase()) + 1),
);

/** The same for both strands. */
function hashOfBases(bases: string, seed: number): number {
  const { length } = bases;
  let [plus, minus] = [mixed(seed + 1), mixed(seed + 1)];
  for (let i = 0; i < length; i++) {
    plus = step(plus, BASE_CODES[bases.charCodeAt(i)] ?? 0);
    minus = step(minus, (5 - (BASE_CODES[bases.charCodeAt(length - 1 - i)] ?? 0)) % 5);
  }
  return mixed(mixed(plus ^ length) + mixed(minus ^ length));
}

export class Holdout {
  /** In the order given, and the rest last. */
  readonly splits: string[];
  readonly #seed: number;
  readonly #kind: string;
  readonly #shares: [split: string, upTo: number][] = [];
  readonly #named = new Map<string, string>();
  readonly #unseen: Set<string>;
  readonly #examples = new Set<string>();

  constructor({ holdout = {}, seed = 0 }: DatasetOptions, kind: string) {
    let total = 0;
    for (const [split, part] of Object.entries(holdout)) {
      if (split === REST || split === "")
        invalidArgument(phrase`a split of ${HOLDOUT} needs a name other than "${REST}"`);
      if (typeof part === "number") this.#shares.push([split, (total += part)]);
      for (const name of typeof part === "number" ? [] : part) {
        if ((this.#named.get(name) ?? split) !== split)
          invalidArgument(phrase`${HOLDOUT} puts ${quoted(name)} in two splits`);
        this.#named.set(name, split);
      }
    }
    if (total > 1 + 1e-9) invalidArgument(phrase`the shares of ${HOLDOUT} add up to more than 1`);
    this.splits = [...Object.keys(holdout), REST];
    this.#unseen = new Set(this.#named.keys());
    this.#seed = seed;
    this.#kind = kind;
  }

  /** Whether a record's split depends on its content. */
  get hasShares(): boolean {
    return this.#shares.length > 0;
  }

  /** A name wins over a share. */
  splitOf(name: string, content: string | Int32Array | Float64Array = ""): string {
    if (this.#examples.size < 3) this.#examples.add(name);
    const named = this.#named.get(name);
    if (named !== undefined) this.#unseen.delete(name);
    if (named !== undefined || !this.hasShares) return named ?? REST;
    const draw = this.#hashOf(content) / 2 ** 32;
    return this.#shares.find(([, upTo]) => draw < upTo)?.[0] ?? REST;
  }

  /** A mistyped name would leave in the training set what was meant for testing. */
  end(): void {
    if (this.#unseen.size === 0) return;
    throw new ScitokError(
      "invalid-input",
      phrase`${HOLDOUT} names ${listed([...this.#unseen])}, which the input lacks`,
      {
        advice: this.#examples.size > 0 ? `its first names are ${listed([...this.#examples])}` : undefined,
      },
    );
  }

  #hashOf(content: string | Int32Array | Float64Array): number {
    const [seed, kind] = [this.#seed, this.#kind];
    if (typeof content !== "string") {
      const words = new Int32Array(content.buffer, content.byteOffset, content.byteLength / 4);
      return hashOf(words.length, (index) => words[index] as number, seed);
    }
    if (kind === "dna" || kind === "rna") return hashOfBases(content, seed);
    const text = kind === "protein" ? content.toUpperCase().replace(/\s|\*\s*$/g, "") : content;
    return hashOf(text.length, (index) => text.charCodeAt(index), seed);
  }
}
