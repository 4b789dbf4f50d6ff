import { BOOLEAN, checkOptions } from "../../base/checks.js";
import type { Notice } from "../../base/types.js";
import { rowCount, rowStart } from "../encode/rows.js";
import type { Block, RecordPlace, RowStream, Schema } from "../encode/types.js";
import { ByteWriter, type Literal, literal, type Sink } from "./byte-writer.js";
import { type ListColumn, listColumnsOf } from "./columns.js";
import { openObject } from "./heads.js";

/** The most numbers that are written between two looks at the buffer. */
const STEP = 2 ** 15;

/** In a live output, a record with up to this many ids is written whole or not at all. */
const MOST_HELD_IDS = 2 ** 23;

/** The fewest digits that give the same 32-bit number. JSON has no NaN. */
function shortest(value: number): string {
  for (let digits = 6; digits < 9; digits++) {
    const rounded = Number(value.toPrecision(digits));
    if (Math.fround(rounded) === value) return JSON.stringify(rounded);
  }
  return JSON.stringify(Number(value.toPrecision(9)));
}

class JsonLinesWriter {
  readonly #writer: ByteWriter;
  readonly #columns: (ListColumn & { opening: Literal })[];
  readonly #closing: Literal;
  readonly #rowsPerLine: number;
  /** Whether a line has been begun with part of a long record. */
  #isInLine = false;
  /** Those of that line, which must wait until all its ids are written. */
  #offsets: Uint32Array[] = [];

  constructor(writer: ByteWriter, schema: Schema) {
    this.#writer = writer;
    this.#columns = listColumnsOf(schema).map((column, i) => ({
      ...column,
      opening: literal(`${i > 0 ? "]" : ""},"${column.name}":[`),
    }));
    this.#closing = literal(schema.content === "text" ? "}\n" : "]}\n");
    this.#rowsPerLine = schema.content === "alleles" ? 2 : 1;
  }

  /** Pauses whenever the buffer is full. */
  *write(block: Block): Generator<void> {
    const writer = this.#writer;
    const columns = this.#columns;
    for (let row = 0, count = rowCount(block); row < count; row += this.#rowsPerLine) {
      const from = rowStart(block, row);
      const to = rowStart(block, row + 1);
      if (!this.#isInLine) {
        openObject(writer, block, row);
        if (columns[0]) writer.literal(columns[0].opening);
        else writer.text(`,"text":${JSON.stringify(block.texts?.[row] ?? "")}`);
      }
      for (let i = from; i < to; i += STEP) {
        writer.numbers(block.ids, i, Math.min(to, i + STEP), this.#isInLine || i > from);
        if (writer.isFull) yield;
      }
      this.#isInLine = row === block.ends.length;
      if (block.offsets) this.#offsets.push(block.offsets[this.#isInLine ? "slice" : "subarray"](2 * from, 2 * to));
      if (this.#isInLine) return;
      if (columns.length > 1) yield* this.#writeOtherColumns(block, row);
      writer.literal(this.#closing);
      if (writer.isFull) yield;
    }
  }

  *#writeOtherColumns(block: Block, first: number): Generator<void> {
    const writer = this.#writer;
    for (const { opening, source, row } of this.#columns.slice(1)) {
      const [from, to] = [rowStart(block, first + row), rowStart(block, first + row + 1)];
      writer.literal(opening);
      if (source === "offsets") yield* this.#writeOffsets();
      else if (source === "changed") writer.text(block.head(first + row).changed?.join() ?? "");
      else if (source === "values") writer.text(Array.from(block.values?.subarray(from, to) ?? [], shortest).join());
      else writer.numbers(block[source] ?? block.ids, from, to, false);
    }
  }

  *#writeOffsets(): Generator<void> {
    for (const [part, offsets] of this.#offsets.splice(0).entries()) {
      const count = offsets.length / 2;
      for (let i = 0; i < count; i += STEP) {
        this.#writer.pairs(offsets, i, Math.min(count, i + STEP), part > 0 || i > 0);
        if (this.#writer.isFull) yield;
      }
    }
  }
}

/**
 * Writes a line of JSON for each row, or for each variant. If the rows fail, the lines before the fault are written
 * first. `live` is for an output that someone reads as it comes, such as a pipe.
 */
export async function writeJsonLines(
  rows: RowStream,
  sink: Sink,
  options?: { live?: boolean | undefined },
): Promise<void> {
  const { live } = checkOptions(options, { live: BOOLEAN });
  const writer = new ByteWriter(sink);
  const lines = new JsonLinesWriter(writer, rows.schema);
  try {
    for await (const block of rows.blocks({ heldIds: live ? MOST_HELD_IDS : 0 })) {
      for (const writing = lines.write(block); !writing.next().done;) await writer.flush();
      if (live) await writer.flush();
    }
  } catch (error) {
    await writer.end().catch(() => undefined);
    throw error;
  }
  await writer.end();
}

/** A line of the file that `scitok encode --notices` writes, from what `onNotice` is given. */
export const noticeLine = ({ code, start, end, message, pair }: Notice, { id, allele, strand }: RecordPlace): string =>
  `${JSON.stringify({ id, code, start, end, message, pair, allele, strand })}\n`;
