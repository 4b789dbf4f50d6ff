// What the two output formats share.
import { at } from "../../engine/protocol.js";
import type { Rows } from "../../tokenizer/bulk.js";
import type { Records } from "../tokenizing/records.js";
import { type ByteWriter, literal } from "./byte-writer.js";

/** Rows with the records that they are of, from `first` on. */
export interface RowsOfRecords {
  records: Records;
  first: number;
  rows: Rows;
}

export interface RowWriter {
  /** Writes the rows from `start` to `end`. The row after the last whole one is the part that `ids` has of it. */
  write(block: RowsOfRecords, start: number, end: number): Promise<void>;
}

/** With one that is not yet whole, if there is one. */
export const rowCount = ({ ids, ends }: Rows): number => ends.length + (ids.length > (ends.at(-1) ?? 0) ? 1 : 0);

/** Where a row begins in `ids`. */
export const rowStart = ({ ids, ends }: Rows, row: number): number =>
  row === 0 ? 0 : row > ends.length ? ids.length : at(ends, row - 1);

/** Counted from `first`. */
export const recordOf = ({ places }: Rows, row: number): number => (places ? at(places, 3 * row) : row);

const ID = literal('{"id":');
const START = literal(',"start":');
const END = literal(',"end":');

/** Writes a row's JSON object, up to where its ids would follow. */
export function openObject(writer: ByteWriter, { records, first, rows }: RowsOfRecords, row: number): void {
  const index = first + recordOf(rows, row);
  const ids = records.packedIds?.();
  writer.literal(ID);
  const isWritten = ids && writer.plainString(ids.bytes, at(ids.starts, index), at(ids.starts, index + 1) - 1);
  const info = isWritten ? undefined : records.info(index);
  if (info) writer.text(JSON.stringify(info.id));

  const { places } = rows;
  const start = places ? places[3 * row + 1] : info?.start;
  const end = places ? places[3 * row + 2] : info?.end;
  if (start !== undefined && end !== undefined) {
    writer.literal(START);
    writer.number(start);
    writer.literal(END);
    writer.number(end);
  }
  const fields = info?.fields && JSON.stringify(info.fields).slice(1, -1);
  if (fields) writer.text(`,${fields}`);
}
