import { type ByteWriter, literal } from "./byte-writer.js";
import { openObject, rowStart, type RowsOfRecords, type RowWriter } from "./rows.js";

/** The most numbers that are written between two looks at the buffer. */
const STEP = 2 ** 15;

const IDS = literal(',"input_ids":[');
const TYPES = literal('],"token_type_ids":[');
const OFFSETS = literal('],"offset_mapping":[');
const CLOSING = literal("]}\n");

export class JsonLinesWriter implements RowWriter {
  readonly #writer: ByteWriter;
  /** Whether a line has been begun with part of a long record. */
  #isInRow = false;
  /** Those of that line, which must wait until all its ids are written. */
  #offsets: Uint32Array[] = [];

  constructor(writer: ByteWriter) {
    this.#writer = writer;
  }

  async write(block: RowsOfRecords, start: number, end: number): Promise<void> {
    const writer = this.#writer;
    const { rows } = block;
    const { ids, types, offsets } = rows;
    for (let row = start; row < end; row++) {
      const [from, to] = [rowStart(rows, row), rowStart(rows, row + 1)];
      if (!this.#isInRow) {
        openObject(writer, block, row);
        writer.literal(IDS);
      }
      for (let i = from; i < to; i += STEP) {
        writer.numbers(ids, i, Math.min(to, i + STEP), this.#isInRow || i > from);
        if (writer.isFull) await writer.flush();
      }
      this.#isInRow = row === rows.ends.length;
      if (offsets) this.#offsets.push(offsets[this.#isInRow ? "slice" : "subarray"](2 * from, 2 * to));
      if (this.#isInRow) return;

      if (types) {
        writer.literal(TYPES);
        writer.numbers(types, from, to, false);
      }
      if (offsets) await this.#writeOffsets();
      writer.literal(CLOSING);
      if (writer.isFull) await writer.flush();
    }
  }

  async #writeOffsets(): Promise<void> {
    const writer = this.#writer;
    writer.literal(OFFSETS);
    for (const [part, offsets] of this.#offsets.splice(0).entries()) {
      const count = offsets.length / 2;
      for (let i = 0; i < count; i += STEP) {
        writer.pairs(offsets, i, Math.min(count, i + STEP), part > 0 || i > 0);
        if (writer.isFull) await writer.flush();
      }
    }
  }
}
