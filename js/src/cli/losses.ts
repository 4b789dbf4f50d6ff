import { grouped, quoted } from "../base/wording.js";
import { placeOf } from "./inputs.js";
import { aligned } from "./terminal.js";
import type { Finding } from "./tokenizing/job.js";
import type { Tokenized } from "./tokenizing/tokenize.js";

const MOST_KEPT = 10_000;
const MOST_SHOWN = 40;

interface Loss {
  code: string;
  text: string;
  count: number;
  example: string;
}

/** Sums up over a run the characters that the library finds at fault, and keeps the first place of each. */
export class Losses {
  readonly #losses = new Map<string, Loss>();
  #others = 0;

  add({ record, lost = [] }: Finding, { records, first }: Tokenized): void {
    for (const { code, text, count, start, context } of lost) {
      const known = this.#losses.get(code + text);
      if (known) known.count += count;
      else if (this.#losses.size === MOST_KEPT) this.#others += count;
      else {
        const place = `${placeOf(records.info(first + record))}, position ${grouped(start + 1)}`;
        this.#losses.set(code + text, { code, text, count, example: `${place}: ${JSON.stringify(context)}` });
      }
    }
  }

  lines(): string[] {
    if (this.#losses.size === 0) return ["Unknown or dropped characters: none"];
    const losses = [...this.#losses.values()].sort((a, b) => b.count - a.count);
    const others = losses.slice(MOST_SHOWN).reduce((sum, { count }) => sum + count, this.#others);
    const rows = losses
      .slice(0, MOST_SHOWN)
      .map(({ code, text, count, example }) => [`  ${quoted(text)}`, code, grouped(count), example]);
    return [
      "Unknown or dropped characters, with their counts and the first of each:",
      ...aligned(rows, [2]),
      ...(others > 0 ? [`  and ${grouped(others)} of rarer ones`] : []),
    ];
  }
}
