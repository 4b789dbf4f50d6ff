import type { Kind, Notice } from "../base/types.js";
import { counted } from "../base/wording.js";
import { placeOf } from "./inputs.js";
import { noticeInFlags } from "./terminal.js";
import type { Finding } from "./tokenizing/job.js";
import type { RecordInfo } from "./tokenizing/records.js";
import type { Run, Tokenized } from "./tokenizing/tokenize.js";

interface Tally {
  records: number;
  /** Characters or values. */
  places: number;
  /** The record that was counted last. */
  latest: [group: object, index: number] | undefined;
  example: string;
}

/** The others are about a record as a whole. */
const COUNTED_BY_PLACE = new Set(["unknown", "dropped", "replaced", "out-of-range"]);

/** Counts the notices of a run by their code, and keeps the first of each. */
export class Summary {
  readonly #tallies = new Map<string, Tally>();
  readonly #unit: string;
  readonly #noun: string;

  /** `noun` is what one input is called. */
  constructor(kind: Kind, noun = "record") {
    this.#unit = kind === "expression" ? "value" : "character";
    this.#noun = noun;
  }

  add(notice: Notice, input: RecordInfo): void {
    this.#count(notice, input, 0, () => `${placeOf(input)}: ${noticeInFlags(notice)}`);
  }

  addFinding(finding: Finding, { records, first }: Tokenized): void {
    const index = first + finding.record;
    // The first of each code in a block has been put into words.
    this.#count(
      finding,
      records,
      index,
      () => `${placeOf(records.info(index))}: ${noticeInFlags(finding.notice as Notice)}`,
    );
  }

  lines(run?: Run): string[] {
    const empty = run?.firstEmpty
      ? [`empty: ${counted(run.totals.empty, this.#noun)}`, `  first in ${placeOf(run.firstEmpty)}: it has no sequence`]
      : [];
    return empty.concat(
      ...Array.from(this.#tallies, ([code, { records, places, example }]) => {
        const amount = COUNTED_BY_PLACE.has(code) ? `${counted(places, this.#unit)} in ` : "";
        return [`${code}: ${amount}${counted(records, this.#noun)}`, `  first in ${example}`];
      }),
    );
  }

  #count({ code, start, end }: Omit<Finding, "record">, group: object, index: number, word: () => string): void {
    let tally = this.#tallies.get(code);
    if (!tally) this.#tallies.set(code, (tally = { records: 0, places: 0, latest: undefined, example: word() }));
    if (tally.latest?.[0] !== group || tally.latest[1] !== index) tally.records++;
    tally.latest = [group, index];
    tally.places += end - start;
  }
}
