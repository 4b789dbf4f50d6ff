import type { Notice, Tokenizer } from "../types.js";
import { grouped, quoted } from "../wording.js";
import type { Settings } from "./encoder.js";
import { type Input, placeOf } from "./inputs.js";
import { aligned } from "./terminal.js";

const MOST_KEPT = 10_000;
const MOST_SHOWN = 40;
const CONTEXT = 8;
/** Enough of one letter to make a k-mer. */
const PROBE_LENGTH = 24;

interface Loss {
  code: string;
  text: string;
  count: number;
  example: string;
}

/** Counts the characters that a model does not know or drops, and keeps an example of each. */
export class LostCharacters {
  readonly #tokenizer: Tokenizer;
  readonly #common: Settings["common"];
  readonly #losses = new Map<string, Loss>();
  readonly #isLostAlone = new Map<string, boolean>();
  #others = 0;

  constructor(tokenizer: Tokenizer, common: Settings["common"]) {
    this.#tokenizer = tokenizer;
    this.#common = common;
  }

  add({ code, start, end }: Notice, input: Input): void {
    const { content } = input;
    if (typeof content !== "string" || (code !== "unknown" && code !== "dropped")) return;
    // An unknown k-mer or word takes good letters with it. If none is at fault by itself, then the run is.
    let position = start;
    let isExplained = false;
    for (const character of content.slice(start, end)) {
      if (this.#isAtFault(character)) {
        this.#count(code, character, input, position);
        isExplained = true;
      }
      position += character.length;
    }
    if (!isExplained) this.#count(code, content.slice(start, Math.min(end, start + 2 * CONTEXT)), input, start);
  }

  #isAtFault(character: string): boolean {
    let isLost = this.#isLostAlone.get(character);
    if (isLost === undefined) {
      const loses = (text: string): boolean =>
        this.#tokenizer
          .inspect(text, this.#common)
          .notices.some(({ code, start }) => start === 0 && (code === "unknown" || code === "dropped"));
      isLost = loses(character) && loses(character.repeat(PROBE_LENGTH));
      this.#isLostAlone.set(character, isLost);
    }
    return isLost;
  }

  #count(code: string, text: string, input: Input, position: number): void {
    const known = this.#losses.get(code + text);
    if (known) known.count++;
    else if (this.#losses.size === MOST_KEPT) this.#others++;
    else {
      const around = (input.content as string).slice(Math.max(0, position - CONTEXT), position + text.length + CONTEXT);
      const example = `${placeOf(input)}, position ${grouped(position + 1)}: ${JSON.stringify(around)}`;
      this.#losses.set(code + text, { code, text: quoted(text), count: 1, example });
    }
  }

  lines(): string[] {
    if (this.#losses.size === 0) return ["Unknown or dropped characters: none"];
    const losses = [...this.#losses.values()].sort((a, b) => b.count - a.count);
    const others = losses.slice(MOST_SHOWN).reduce((sum, { count }) => sum + count, this.#others);
    const rows = losses
      .slice(0, MOST_SHOWN)
      .map(({ code, text, count, example }) => [`  ${text}`, code, grouped(count), example]);
    return [
      "Unknown or dropped characters, with their counts and the first of each:",
      ...aligned(rows, [2]),
      ...(others > 0 ? [`  and ${grouped(others)} of rarer ones`] : []),
    ];
  }
}
