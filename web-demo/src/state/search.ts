// Which records are listed.
import { clamp, firstIndex } from "../base/spans.js";
import { patternFor } from "../base/wording.js";
import { keyOf } from "../catalog/tokenizers.js";
import { type Flag, FLAGS } from "../worker/flags.js";
import type { Tally } from "../worker/types.js";

export interface Filter {
  flag: Flag;
  /** The `keyOf` one model. Without it, any model will do. */
  model?: string | undefined;
}

/** For each record, the flags that any of the models gave it. */
export function unitedFlags(tallies: readonly Tally[], model?: string): Uint8Array {
  const united = new Uint8Array(tallies[0]?.flags.length ?? 0);
  for (const { choice, flags } of tallies)
    if (model === undefined || keyOf(choice) === model)
      flags.forEach((sum, index) => (united[index] = (united[index] ?? 0) | sum));
  return united;
}

/** The records that have every word somewhere in their title, and pass the filter. */
export function findRecords(
  titles: readonly string[],
  search: string,
  filter: Filter | undefined,
  tallies: readonly Tally[],
): number[] {
  const words = search.split(/\s+/).filter(Boolean).map(patternFor);
  const flags = filter && unitedFlags(tallies, filter.model);
  const found: number[] = [];
  titles.forEach((title, index) => {
    const passes = !filter || (flags?.[index] ?? 0) & FLAGS[filter.flag];
    if (passes && words.every((word) => word.test(title))) found.push(index);
  });
  return found;
}

/** What Enter opens: the first match that has the search as whole words, or the one after a match that is open. */
export function nextMatch(
  matches: number[],
  titles: readonly string[],
  search: string,
  open?: number,
): number | undefined {
  if (open !== undefined && matches.includes(open)) return matches[(matches.indexOf(open) + 1) % matches.length];
  const wordsOf = (text: string): string =>
    ` ${text
      .toLowerCase()
      .replace(/[\s|=,;()]+/g, " ")
      .trim()} `;
  const sought = wordsOf(search);
  return matches.find((index) => wordsOf(titles[index] ?? "").includes(sought)) ?? matches[0];
}

/** The match that is some steps from a record, which need not be a match itself. One step goes round the ends. */
export function stepAmong(matches: number[], record: number, steps: number): number | undefined {
  const next = firstIndex(matches.length, (index) => (matches[index] ?? 0) >= record);
  const target = next + steps - (steps > 0 && matches[next] !== record ? 1 : 0);
  return Math.abs(steps) === 1 ? matches.at(target % matches.length) : matches[clamp(target, 0, matches.length - 1)];
}
