// Decides which rows are handed over, and accounts for them and for the rest.
import { ScitokError } from "../../base/errors.js";
import { option, phrase } from "../../base/phrase.js";
import type { Notice } from "../../base/types.js";
import { at } from "../../engine/protocol.js";
import { lossyError } from "../../notices/list.js";
import type { Result } from "./encoder.js";
import type { Finding, Refusal } from "./findings.js";
import { inRecord, placeOf, recordName, type Records } from "./records.js";
import { changesOf, filterRows, joinRows, type Padding, padRows, type Rows, rowStart, sliceRows } from "./rows.js";
import { Tallies } from "./tallies.js";
import type { BlockOptions, EncodeRecordsOptions, Schema, Summary } from "./types.js";

/** What has been made of a batch. With `isOpen`, more is to come of the same long record. */
export interface Outcome extends Result {
  records: Records;
  isOpen?: boolean;
}

/** Rows that have passed. `notices` has those of each input, if they were asked for. */
export interface Passed {
  records: Records;
  rows: Rows;
  notices: ReadonlyMap<number, Notice[]>;
}

export interface Policy
  extends BlockOptions, Pick<EncodeRecordsOptions, "strict" | "skipLossy" | "keepRefused" | "onNotice"> {
  keepsNotices: boolean;
  /** How many inputs in a row are kept or skipped together. */
  familySize: number;
  padding: Padding | undefined;
}

/** Padding may multiply the ids of a batch many times. */
const MOST_PADDED_IDS = 2 ** 20;

/** Such a record is at fault by itself. Other errors, as a lack of memory, end a stream whatever its options. */
const isSkippable = ({ code }: Refusal, { content }: Schema): boolean =>
  code === "invalid-input" || code === "lossy" || (code === "unsupported" && content === "alleles");

export class Gate {
  readonly #schema: Schema;
  readonly #summary: Summary;
  readonly #policy: Policy;
  readonly #tallies: Tallies;
  readonly #mostHeld: number;
  /** How many inputs came before this batch. */
  #before = 0;
  // These last for a batch, or for a long record.
  #skipped = new Set<number>();
  #notices = new Map<number, Notice[]>();
  #held: Rows[] = [];
  #heldIds = 0;

  constructor(schema: Schema, summary: Summary, policy: Policy) {
    this.#schema = schema;
    this.#summary = summary;
    this.#policy = policy;
    this.#tallies = new Tallies(summary);
    this.#mostHeld = policy.heldIds ?? 0;
  }

  async *pass(outcome: Outcome): AsyncGenerator<Passed> {
    const { records, rows, isOpen } = outcome;
    const failure = await this.#account(outcome);
    const { familySize, wholeRows, padding } = this.#policy;
    const isJoined = (wholeRows || padding !== undefined) && !rows.spans;
    if (isOpen && !failure && (isJoined || (this.#heldIds += rows.ids.length) <= this.#mostHeld))
      return void this.#held.push(joinRows([rows]));

    const skipped = this.#skipped;
    const isKept = (input: number): boolean => {
      const family = Math.floor(input / familySize);
      return family < (failure?.family ?? Infinity) && !skipped.has(family);
    };
    // A long record that is refused ends with an empty row, which stands for all that came before.
    const held = isKept(0) && (isOpen || rows.ends.length === 0) ? this.#held : [];
    this.#held = [];
    for (const part of held.length > 1 && (wholeRows || padding) && !held[0]?.spans ? [joinRows(held)] : held)
      yield* this.#handOver(records, part);
    const kept = failure || skipped.size > 0 ? filterRows(rows, (row) => isKept(at(rows.inputs, row))) : rows;
    yield* this.#handOver(records, kept);
    if (failure) throw failure.error;
    if (isOpen) return;

    this.#summary.skipped += skipped.size;
    this.#before += records.count;
    [this.#skipped, this.#notices, this.#heldIds] = [new Set(), new Map(), 0];
  }

  /** Gives the error that ends the stream, if there is one. */
  async #account({ records, findings }: Outcome): Promise<{ family: number; error: ScitokError } | undefined> {
    const { strict, skipLossy, keepRefused, keepsNotices, familySize, onNotice, onLost } = this.#policy;
    const told = new Set<string>();
    for (const finding of findings) {
      const { input, code, refusal, lost } = finding;
      const family = Math.floor(input / familySize);
      const isFault = code !== "truncated" || this.#schema.content === "alleles";
      const isFatal = refusal
        ? !(skipLossy || keepRefused) || !isSkippable(refusal, this.#schema)
        : isFault && (strict || (code === "truncated" && !skipLossy));
      if (isFatal) return { family, error: this.#errorOf(finding).within(recordName(records.at(input))) };
      if (isFault && skipLossy) this.#skipped.add(family);

      const placed = (): Notice => this.#placed(records, finding);
      if (keepsNotices) (this.#notices.get(input) ?? this.#notices.set(input, []).get(input))?.push(placed());
      if (familySize > 1) {
        // What both alleles or both strands lose is told once.
        const key = `${family} ${code} ${refusal || code === "too-long" ? "" : inRecord(records.at(input), finding.start, finding.end).join()}`;
        if (told.has(key)) continue;
        told.add(key);
      }
      const record = (): ReturnType<typeof placeOf> => placeOf(records.at(input));
      this.#tallies.add(finding, this.#before + family, () => [placed(), record()]);
      if (lost?.length) onLost?.(lost, record());
      const waiting = onNotice?.(placed(), record());
      if (waiting) await (waiting as Promise<unknown>);
    }
    return undefined;
  }

  #noticeOf(finding: Finding): Notice {
    const notice = finding.notice as Notice;
    if (this.#schema.content !== "alleles" || notice.cause !== "length") return notice;
    // To cut an allele might cut the variant away.
    const { fix: _, ...rest } = notice;
    const advice = "take a shorter stretch around the variant, by its flank or its length";
    return { ...rest, advice, message: `${notice.problem}; ${advice}` };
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
    if (!this.#policy.strict) return new ScitokError("lossy", problem, { advice, notice });
    const mode = phrase` (${option("strict")})`;
    return advice.length > 0
      ? new ScitokError("lossy", problem, { advice: [...advice, ...mode], notice })
      : new ScitokError("lossy", [...problem, ...mode], { notice });
  }

  *#handOver(records: Records, rows: Rows): Generator<Passed> {
    const count = rows.ends.length;
    if (count + rows.ids.length === 0) return;
    const { splits } = this.#summary;
    this.#summary.rows += count;
    this.#summary.tokens += rows.ids.length;
    if (splits) {
      for (const input of rows.inputs) {
        const { split = "" } = records.at(input);
        splits[split] = (splits[split] ?? 0) + 1;
      }
    }
    if (rows.offsets) placeOffsets(records, rows, rows.offsets);
    if (this.#schema.content === "alleles") rows.changes = changesOf(rows);

    const { padding } = this.#policy;
    const notices = this.#notices;
    if (!padding) return yield { records, rows, notices };
    // A family has at most four rows.
    const step = 4 * Math.ceil(MOST_PADDED_IDS / 4 / Math.max(1, padding.width));
    for (let row = 0; row < count; row += step)
      yield { records, rows: padRows(sliceRows(rows, row, Math.min(count, row + step)), padding), notices };
  }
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
