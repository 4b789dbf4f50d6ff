// Decides which rows of `encode` are written, and accounts for the rest.
import { at } from "../engine/protocol.js";
import { ScitokError } from "../base/errors.js";
import type { Notice } from "../base/types.js";
import { placeOf } from "./inputs.js";
import type { ByteWriter } from "./output/byte-writer.js";
import { noticeLine } from "./output/notices.js";
import { recordOf, rowCount, type RowsOfRecords, rowStart, type RowWriter } from "./output/rows.js";
import type { Summary } from "./summary.js";
import { errorInFlags, noticeInFlags } from "./terminal.js";
import { copyOf } from "./tokenizing/job.js";
import { errorOf, type Tokenized } from "./tokenizing/tokenize.js";

export interface FilterOptions {
  onLoss: "write" | "skip" | "fail";
  /** What is written cannot be taken back, as in a pipe. */
  isFinal: boolean;
  summary: Summary;
  notices: ByteWriter | undefined;
}

/** In a pipe, a record with up to this many ids is written whole or not at all. */
const MOST_HELD_IDS = 2 ** 23;

export class RowFilter {
  readonly totals = { rows: 0, tokens: 0, skipped: 0, refused: 0 };
  firstRefusal = "";
  readonly #writer: RowWriter;
  readonly #options: FilterOptions;
  readonly #mostHeld: number;
  /** The rows so far of a long record, whose losses are known only at its end. */
  #held: RowsOfRecords[] = [];
  #idsOfRecord = 0;

  constructor(writer: RowWriter, options: FilterOptions) {
    this.#writer = writer;
    this.#options = options;
    this.#mostHeld = options.onLoss === "skip" ? Infinity : options.isFinal ? MOST_HELD_IDS : -1;
  }

  async add(block: Tokenized): Promise<void> {
    if (block.isOpen) {
      if ((this.#idsOfRecord += block.rows.ids.length) <= this.#mostHeld)
        return void this.#held.push({ ...block, rows: copyOf(block.rows) });
      await this.#writeHeld();
      return this.#write(block, 0, rowCount(block.rows));
    }
    this.#idsOfRecord = 0;
    const skipped = await this.#account(block);
    if (skipped.size > 0) this.#held = [];
    await this.#writeHeld();
    if (skipped.size > 0) await this.#writeExcept(block, (record) => skipped.has(record));
    else await this.#write(block, 0, rowCount(block.rows));
    this.totals.skipped += skipped.size;
  }

  /** Gives the records to leave out. */
  async #account(block: Tokenized): Promise<Set<number>> {
    const { onLoss, summary, notices } = this.#options;
    const { records, first, refusal } = block;
    if (refusal) {
      const error = errorOf(block, refusal);
      if (onLoss !== "skip" || error.code !== "invalid-input") throw error;
      if (this.totals.refused++ === 0) this.firstRefusal = errorInFlags(error);
      return new Set([0]);
    }
    const skipped = new Set<number>();
    for (const finding of block.findings) {
      // The first of its code has words, and with --notices all have.
      const { record, code, notice } = finding;
      if (code !== "truncated" && onLoss === "fail") {
        await this.#writeExcept(block, (other) => other >= record);
        const place = placeOf(records.info(first + record));
        throw new ScitokError("lossy", `${place}: ${noticeInFlags(notice as Notice)} (--strict)`);
      }
      if (code !== "truncated" && onLoss === "skip") skipped.add(record);
      summary.addFinding(finding, block);
      notices?.text(noticeLine(notice as Notice, records.info(first + record)));
      if (notices?.isFull) await notices.flush();
    }
    return skipped;
  }

  async #writeHeld(): Promise<void> {
    for (const block of this.#held.splice(0)) await this.#write(block, 0, rowCount(block.rows));
  }

  async #writeExcept(block: RowsOfRecords, isLeftOut: (record: number) => boolean): Promise<void> {
    const count = rowCount(block.rows);
    for (let start = 0, row = 0; row <= count; row++) {
      if (row < count && !isLeftOut(recordOf(block.rows, row))) continue;
      if (start < row) await this.#write(block, start, row);
      start = row + 1;
    }
  }

  #write(block: RowsOfRecords, start: number, end: number): Promise<void> {
    const { rows } = block;
    this.totals.rows += Math.min(end, rows.ends.length) - start;
    this.totals.tokens += rowStart(rows, end) - rowStart(rows, start);
    if (rows.offsets) for (let row = start; row < end; row++) placeInRecord(block, row, rows.offsets);
    return this.#writer.write(block, start, end);
  }
}

/** An added token gets (0, 0), and those of a base window get their positions in its record, as any window's do. */
function placeInRecord({ records, first, rows }: RowsOfRecords, row: number, offsets: Uint32Array): void {
  const from = (records.packedIds ? 0 : records.info(first + recordOf(rows, row)).start) ?? 0;
  for (let i = 2 * rowStart(rows, row), last = 2 * rowStart(rows, row + 1); i < last; i += 2) {
    const shift = offsets[i] === offsets[i + 1] ? -at(offsets, i) : from;
    offsets[i] = at(offsets, i) + shift;
    offsets[i + 1] = at(offsets, i + 1) + shift;
  }
}
