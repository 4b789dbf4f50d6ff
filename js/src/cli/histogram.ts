import { grouped } from "../base/wording.js";
import { aligned } from "./terminal.js";

const MOST_BINS = 12;
const BAR_WIDTH = 40;

/** The token counts of a run. It holds each distinct count once, so its size does not follow the file's. */
export class Histogram {
  readonly #records = new Map<number, number>();
  records = 0;
  tokens = 0;

  add(tokens: number): void {
    this.#records.set(tokens, (this.#records.get(tokens) ?? 0) + 1);
    this.records++;
    this.tokens += tokens;
  }

  lines(): string[] {
    const counts = [...this.#records].sort(([a], [b]) => a - b);
    const [least, most] = [counts[0]?.[0], counts.at(-1)?.[0]];
    if (least === undefined || most === undefined) return [];
    let seen = 0;
    const [median = most] = counts.find(([, records]) => 2 * (seen += records) >= this.records) ?? [];

    const bins = binsFor(least, median, most).map(([from, to]) => ({
      label: from === to ? grouped(from) : `${grouped(from)} to ${grouped(to)}`,
      records: counts.reduce((sum, [tokens, records]) => (tokens >= from && tokens <= to ? sum + records : sum), 0),
    }));
    const tallest = Math.max(...bins.map(({ records }) => records));
    const bar = (records: number): string => "#".repeat(Math.ceil((BAR_WIDTH * records) / tallest));
    return [
      `Tokens in a record: least ${grouped(least)}, median ${grouped(median)}, most ${grouped(most)}`,
      ...aligned(
        bins.map(({ label, records }) => [`  ${label}`, grouped(records), bar(records)]),
        [0, 1],
      ),
    ];
  }
}

/** Bins of one round width, or doubling ones if a few long records would squeeze the rest into the first. */
function binsFor(least: number, median: number, most: number): [from: number, to: number][] {
  const bins: [number, number][] = [];
  if (most > MOST_BINS && most > 8 * median) {
    for (let to = 2 ** Math.ceil(Math.log2(Math.max(least, 1))); to < 2 * most; to *= 2)
      bins.push([bins.length > 0 ? to / 2 + 1 : least, to]);
    return bins;
  }
  const rough = Math.max(1, (most - least + 1) / MOST_BINS);
  const magnitude = 10 ** Math.floor(Math.log10(rough));
  const width = magnitude * ([1, 2, 5].find((factor) => factor * magnitude >= rough) ?? 10);
  for (let from = least - (least % width); from <= most; from += width) bins.push([from, from + width - 1]);
  return bins;
}
