import type { Notice } from "../types.js";
import { type Input, placeOf } from "./inputs.js";
import { counted, inFlags } from "./terminal.js";

interface Tally {
  records: number;
  /** Characters or values. */
  places: number;
  latest: string;
  example: string;
}

const OF_WHOLE_RECORDS = new Set(["too-long", "truncated", "extra-special", "empty"]);

/** Counts the notices of a run by their code, and keeps the first of each. */
export class Summary {
  readonly #tallies = new Map<string, Tally>();
  readonly #unit: string;

  constructor(isExpression: boolean) {
    this.#unit = isExpression ? "value" : "character";
  }

  add({ code, start, end, message }: Pick<Notice, "start" | "end" | "message"> & { code: string }, input: Input): void {
    let tally = this.#tallies.get(code);
    if (!tally) {
      tally = { records: 0, places: 0, latest: "", example: `${placeOf(input)}: ${inFlags(message)}` };
      this.#tallies.set(code, tally);
    }
    // Not the input itself, which would keep a chromosome alive.
    const key = `${input.number} ${input.file}`;
    if (tally.latest !== key) tally.records++;
    tally.latest = key;
    tally.places += end - start;
  }

  addEmpty(inputs: readonly Input[]): void {
    for (const input of inputs) {
      if (input.content.length === 0)
        this.add({ code: "empty", start: 0, end: 0, message: "it has no sequence" }, input);
    }
  }

  lines(): string[] {
    return Array.from(this.#tallies, ([code, { records, places, example }]) => {
      const amount = OF_WHOLE_RECORDS.has(code) ? "" : `${counted(places, this.#unit)} in `;
      return [`${code}: ${amount}${counted(records, "record")}`, `  first in ${example}`];
    }).flat();
  }
}
