import type { Notice } from "../../base/types.js";
import { isLoss } from "../../notices/meanings.js";
import type { Finding } from "./findings.js";
import type { RecordPlace, Summary, Tally } from "./types.js";

/** Counts findings into a summary by their topic, and keeps the first of each. */
export class Tallies {
  readonly #summary: Summary;
  /** With the key of the record that was counted last. */
  readonly #tallies = new Map<string, { tally: Tally; latest: number }>();

  constructor(summary: Summary) {
    this.#summary = summary;
  }

  /** `key` tells a record from the one before it. */
  add({ topic, start, end, refusal }: Finding, key: number, example: () => [Notice, RecordPlace]): void {
    let entry = this.#tallies.get(topic);
    if (!entry) {
      const [notice, record] = example();
      const code = refusal ? "refused" : notice.code;
      const places = isLoss(code) && code !== "refused" ? 0 : undefined;
      this.#tallies.set(
        topic,
        (entry = { tally: { code, records: 0, places, first: { notice, record } }, latest: -1 }),
      );
      this.#summary.notices.push(entry.tally);
    }
    const { tally } = entry;
    if (entry.latest !== key) tally.records++;
    entry.latest = key;
    if (tally.places === undefined) return;
    tally.places += end - start;
    this.#summary.lost += end - start;
  }
}
