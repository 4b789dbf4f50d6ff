// Decides which rows are handed over, and accounts for them and for the rest.
import { ScitokError } from "../../base/errors.js";
import { option, phrase } from "../../base/phrase.js";
import { firstIndex } from "../../base/search.js";
import type { Notice } from "../../base/types.js";
import { at } from "../../engine/protocol.js";
import { lossyError } from "../../notices/list.js";
import { isLoss } from "../../notices/meanings.js";
import type { Finding, Refusal } from "./findings.js";
import type { Plan } from "./plan.js";
import { inRecord, placeOf, recordName, type Records } from "./records.js";
import {
  changesOf,
  counting,
  filterRows,
  joinRows,
  noRows,
  type Padding,
  padRows,
  type Result,
  type Rows,
  rowStart,
  sliceRows,
} from "./rows.js";
import { Tallies } from "./tallies.js";
import type { BlockOptions, RecordPlace, Schema } from "./types.js";

/** Rows that have passed. `notices` has those of each input, if they were asked for. */
export interface Passed {
  records: Records;
  rows: Rows;
  notices: ReadonlyMap<number, Notice[]>;
}

const MOST_PADDED_IDS = 2 ** 20;

/** Such a record is at fault by itself. Other errors, as a lack of memory, end a stream whatever its options. */
const isSkippable = ({ code }: Refusal, { content }: Schema): boolean =>
  code === "invalid-input" || code === "lossy" || (code === "unsupported" && content === "alleles");

export class Gate {
  readonly #plan: Plan;
  readonly #wanted: BlockOptions;
  readonly #keepsNotices: boolean;
  readonly #tallies: Tallies;
  /** How many inputs came before this batch. */
  #before = 0;
  // These last for a batch, or for a long record.
  #dropped = new Set<number>();
  #notices = new Map<number, Notice[]>();
  #held: Rows[] = [];
  #heldIds = 0;

  constructor(plan: Plan, wanted: BlockOptions, keepsNotices: boolean) {
    this.#plan = plan;
    this.#wanted = wanted;
    this.#keepsNotices = keepsNotices;
    this.#tallies = new Tallies(plan.summary);
  }

  /** The rows before a record that ends the stream come before its error. */
  async *pass(records: Records, { rows, findings, isOpen }: Result): AsyncGenerator<Passed> {
    const failure = await this.#account(records, findings);
    const { familySize, padding, summary, options } = this.#plan;
    const { heldIds = 0, wholeRows } = this.#wanted;
    const { keepRefused } = options;
    const joinsParts = (wholeRows === true || padding !== undefined) && !options.windows;
    if (isOpen && !failure && (joinsParts || (this.#heldIds += rows.ids.length) <= heldIds))
      return void this.#held.push(joinRows([rows]));

    const dropped = this.#dropped;
    const isKept = (input: number): boolean => {
      const family = Math.floor(input / familySize);
      return family < (failure?.family ?? Infinity) && !dropped.has(family);
    };
    const held = isKept(0) ? this.#held : [];
    this.#held = [];
    for (const part of joinsParts && held.length > 1 ? [joinRows(held)] : held) yield* this.#handOver(records, part);
    let kept = failure || dropped.size > 0 ? filterRows(rows, (row) => isKept(at(rows.inputs, row))) : rows;
    if (keepRefused && !isOpen) kept = this.#withEmptyRows(kept);
    yield* this.#handOver(records, kept);
    if (failure) throw failure.error;
    if (isOpen) return;

    if (!keepRefused) summary.skipped += dropped.size;
    this.#before += records.count;
    this.#dropped = new Set();
    this.#notices = new Map();
    this.#heldIds = 0;
  }

  /** Gives the error that ends the stream, if there is one. */
  async #account(
    records: Records,
    findings: Iterable<Finding>,
  ): Promise<{ family: number; error: ScitokError } | undefined> {
    const { familySize, options } = this.#plan;
    const told = new Set<string>();
    for (const finding of findings) {
      const { input, lost } = finding;
      const family = Math.floor(input / familySize);
      const fate = this.#fateOf(finding);
      if (fate === "fail") return { family, error: this.#errorOf(finding).within(recordName(records.at(input))) };
      if (fate === "drop") this.#dropped.add(family);

      const placed = (): Notice => this.#placed(records, finding);
      if (this.#keepsNotices) (this.#notices.get(input) ?? this.#notices.set(input, []).get(input))?.push(placed());
      if (familySize > 1) {
        // What both alleles or both strands lose is told once.
        const place =
          finding.refusal || !isLoss(finding.code) ? [] : inRecord(records.at(input), finding.start, finding.end);
        const key = [family, finding.topic, ...place].join();
        if (told.has(key)) continue;
        told.add(key);
      }
      const record = (): RecordPlace => placeOf(records.at(input));
      this.#tallies.add(finding, this.#before + family, () => [placed(), record()]);
      if (lost?.length) this.#wanted.onLost?.(lost, record());
      const waiting = options.onNotice?.(placed(), record());
      if (waiting) await (waiting as Promise<unknown>);
    }
    return undefined;
  }

  #fateOf({ code, refusal }: Finding): "keep" | "drop" | "fail" {
    const { strict, skipLossy, keepRefused } = this.#plan.options;
    if (refusal) return (skipLossy || keepRefused) && isSkippable(refusal, this.#plan.schema) ? "drop" : "fail";
    // To cut an allele might cut the variant away.
    if (code === "truncated") return this.#plan.schema.content !== "alleles" ? "keep" : skipLossy ? "drop" : "fail";
    if (code === "mended") return "keep";
    return strict ? "fail" : skipLossy ? "drop" : "keep";
  }

  /** Each input that was dropped gets one, in its place. */
  #withEmptyRows(rows: Rows): Rows {
    const { familySize, options } = this.#plan;
    const parts: Rows[] = [];
    let first = 0;
    for (const family of this.#dropped) {
      const next = firstIndex(rows.ends.length, (row) => at(rows.inputs, row) >= family * familySize);
      const empty = {
        ...noRows(),
        ends: new Uint32Array(familySize),
        inputs: counting(familySize, family * familySize),
      };
      parts.push(sliceRows(rows, first, next), options.windows ? { ...empty, spans: new Uint32Array(2) } : empty);
      first = next;
    }
    return parts.length === 0 ? rows : joinRows([...parts, sliceRows(rows, first, rows.ends.length)]);
  }

  #noticeOf(finding: Finding): Notice {
    const notice = finding.notice as Notice;
    if (this.#plan.schema.content !== "alleles" || notice.cause !== "length") return notice;
    const advice = "take a shorter stretch around the variant, by its flank or its length";
    const unfixed = { ...notice, advice, message: `${notice.problem}; ${advice}` };
    delete unfixed.fix;
    return unfixed;
  }

  #placed(records: Records, finding: Finding): Notice {
    const notice = this.#noticeOf(finding);
    const [start, end] = notice.pair
      ? [notice.start, notice.end]
      : inRecord(records.at(finding.input), notice.start, notice.end);
    return { ...notice, start, end };
  }

  #errorOf(finding: Finding): ScitokError {
    const { refusal } = finding;
    if (refusal) return new ScitokError(refusal.code, refusal.problem, refusal);
    const notice = this.#noticeOf(finding);
    const { problem, advice } = lossyError(notice);
    if (!this.#plan.options.strict) return new ScitokError("lossy", problem, { advice, notice });
    const mode = phrase` (${option("strict")})`;
    return advice.length > 0
      ? new ScitokError("lossy", problem, { advice: [...advice, ...mode], notice })
      : new ScitokError("lossy", [...problem, ...mode], { notice });
  }

  *#handOver(records: Records, rows: Rows): Generator<Passed> {
    const count = rows.ends.length;
    if (count + rows.ids.length === 0) return;
    const { schema, summary, padding } = this.#plan;
    const { splits } = summary;
    summary.rows += count;
    summary.tokens += rows.ids.length;
    if (splits) {
      for (const input of rows.inputs) {
        const { split = "" } = records.at(input);
        splits[split] = (splits[split] ?? 0) + 1;
      }
    }
    if (rows.offsets) placeOffsets(records, rows, rows.offsets);
    if (schema.content === "alleles") rows.changes = changesOf(rows);

    for (const part of padding ? paddedParts(rows, padding) : [rows])
      yield { records, rows: part, notices: this.#notices };
  }
}

/** Padding may multiply the ids of a batch many times. */
function* paddedParts(rows: Rows, padding: Padding): Generator<Rows> {
  const count = rows.ends.length;
  // A family has at most four rows.
  const step = 4 * Math.ceil(MOST_PADDED_IDS / 4 / Math.max(1, padding.width));
  for (let row = 0; row < count; row += step) yield padRows(sliceRows(rows, row, Math.min(count, row + step)), padding);
}

/** An added token gets (0, 0), and the others their positions in the record. */
function placeOffsets(records: Records, rows: Rows, offsets: Uint32Array): void {
  for (let row = 0, i = 0; i < offsets.length; row++) {
    const input = records.packed ? undefined : records.at(rows.inputs[row] ?? 0);
    const [origin, isMinus] = [input?.start ?? 0, input?.strand === "-"];
    const last = origin + (input?.sequence?.length ?? 0);
    for (const stop = 2 * rowStart(rows, row + 1); i < stop; i += 2) {
      const [start, end] = [at(offsets, i), at(offsets, i + 1)];
      offsets[i] = start === end ? 0 : isMinus ? last - end : origin + start;
      offsets[i + 1] = start === end ? 0 : isMinus ? last - start : origin + end;
    }
  }
}
