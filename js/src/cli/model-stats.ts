import { at } from "../engine/protocol.js";
import type { Kind } from "../base/types.js";
import { counted, grouped } from "../base/wording.js";
import { Histogram } from "./histogram.js";
import { placeOf } from "./inputs.js";
import { Losses } from "./losses.js";
import { rowStart } from "./output/rows.js";
import { Summary } from "./summary.js";
import type { Tokenized } from "./tokenizing/tokenize.js";

const MOST_NAMED = 10;

/** What one model makes of a run's records. */
export class ModelStats {
  readonly limit: number;
  readonly histogram = new Histogram();
  readonly losses = new Losses();
  readonly summary: Summary;
  overLimit = 0;
  /** Characters that are unknown or dropped, or values that are out of range. */
  lost = 0;
  readonly #noun: string;
  readonly #named: string[] = [];
  /** The tokens so far of a long record, and then all of them, until it is known not to be refused. */
  #ofLongRecord: number | undefined;

  constructor(kind: Kind, limit: number, noun: string) {
    this.limit = limit;
    this.summary = new Summary(kind, noun);
    this.#noun = noun;
  }

  add(block: Tokenized): void {
    const { rows } = block;
    if (block.isOpen) {
      this.#ofLongRecord = (this.#ofLongRecord ?? 0) + rows.ids.length;
      return;
    }
    if (this.#ofLongRecord !== undefined && !block.refusal) this.#addRecord(this.#ofLongRecord, block, 0);
    this.#ofLongRecord = undefined;
    for (let row = 0; row < rows.ends.length; row++)
      this.#addRecord(at(rows.ends, row) - rowStart(rows, row), block, row);

    for (const finding of block.findings) {
      const { code, start, end } = finding;
      if (code !== "too-long") this.summary.addFinding(finding, block);
      if (code === "unknown" || code === "dropped" || code === "out-of-range") this.lost += end - start;
      this.losses.add(finding, block);
    }
  }

  overLimitLines(): string[] {
    const [count, named] = [this.overLimit, this.#named];
    if (this.limit === Infinity) return ["The model states no limit; pass --max-length to count the records over one"];
    return [
      `Over the limit of ${counted(this.limit, "token")}: ${count > 0 ? counted(count, this.#noun) : "none"}`,
      ...named,
      ...(count > named.length ? [`  and ${grouped(count - named.length)} more`] : []),
    ];
  }

  #addRecord(tokens: number, { records, first }: Tokenized, index: number): void {
    this.histogram.add(tokens);
    if (tokens > this.limit && ++this.overLimit <= MOST_NAMED)
      this.#named.push(`  ${placeOf(records.info(first + index))}: ${counted(tokens, "token")}`);
  }
}
