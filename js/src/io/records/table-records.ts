import { quoted } from "../../wording.js";
import { reject, upToFault } from "../faults.js";
import type { Text } from "../text/lines.js";
import { readRows, type Row } from "../text/rows.js";
import { isComment, isTotal, widthCheck } from "../text/table.js";
import type { SequenceRecord } from "../types.js";
import { type Header, idColumn, sequenceColumn } from "./columns.js";
import { isNumber } from "./looks.js";

/** A sequence that was pasted into its cell with its line breaks. */
const unwrapped = (cell: string): string =>
  cell.includes("\n") && !/[^a-z*\n-]/i.test(cell) ? cell.replaceAll("\n", "") : cell;

/** A record has a number where the others do; a row of units has none. */
function holdsUnits({ cells }: Row, sequence: string, below: readonly Row[]): boolean {
  if (!/^(-*|\(.*\))$/.test(sequence) || cells.some(isNumber)) return false;
  return cells.some((cell, i) => !/^(n\/?a|nan|)$/i.test(cell) && isNumber(below[0]?.cells[i] ?? ""));
}

export async function* readTable(
  text: Text,
  header: Header,
  column: string | undefined,
): AsyncGenerator<SequenceRecord[]> {
  const { file } = text;
  const names = header.row.cells;
  const sequences = sequenceColumn(file, header, column);
  const ids = idColumn(header, sequences);
  const checkWidth = widthCheck(names);
  let record = 0;

  function take(row: Row, records: SequenceRecord[]): void {
    const { cells, line } = row;
    const sequence = cells[sequences] ?? "";
    // An id such as "#12" is no comment. Tables that were joined have the header again.
    if (isComment(row) && (sequences === 0 || sequence === "" || cells.length !== names.length)) return;
    if (sequence === names[sequences] && cells.every((cell, i) => cell === names[i])) return;

    const place = { file, record: ++record, line };
    checkWidth(place, cells);
    const total = sequence === "" || isTotal(sequence) ? cells.find(isTotal) : undefined;
    if (total !== undefined) reject(place, `the row ${quoted(total)} sums up the table and is no record; remove it`);
    if (record === 1 && holdsUnits(row, sequence, header.body.slice(1)))
      reject(place, "the row under the header holds units and is no record; remove it");
    records.push({ id: cells[ids] || String(record), sequence: unwrapped(sequence) });
  }

  for await (const rows of readRows(text, header.table.dialect, header.row.line)) {
    yield* upToFault<SequenceRecord>((records) => rows.forEach((row) => take(row, records)));
  }
}
