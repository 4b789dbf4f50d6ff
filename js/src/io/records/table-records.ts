import { reject } from "../faults.js";
import { upToFault } from "../groups.js";
import { EmptyRows, type Notes } from "../notes.js";
import { fieldReader, type Fields } from "../text/fields.js";
import type { Text } from "../text/lines.js";
import { readRows, type Row } from "../text/rows.js";
import { isCommentRow, isTotal, rejectTotal, widthCheck } from "../text/table.js";
import type { TextPlace } from "../types.js";
import { cellReader } from "./cell.js";
import { columnsNote, describesColumns, type TableLayout, type TextOptions } from "./columns.js";
import { isMissingMarker, isNumber } from "./looks.js";

/** A record, with what only the command can ask for. */
export interface FullRecord {
  id: string;
  sequence: string;
  pair?: string;
  fields?: Fields;
  title?: string;
  place?: TextPlace;
}

/** A record has a number where the others do; a row of units has none. */
function holdsUnits({ cells }: Row, sequence: string, below: readonly Row[]): boolean {
  if (!/^(-*|\(.*\))$/.test(sequence) || cells.some(isNumber)) return false;
  return cells.some((cell, i) => cell !== "" && !isMissingMarker(cell) && isNumber(below[0]?.cells[i] ?? ""));
}

/** Finds a cell in its row's text, by passing over those before it. */
function placeOf({ line, cells, text = "" }: Row, column: number): TextPlace {
  let start = 0;
  let end = 0;
  for (const cell of cells.slice(0, column + 1)) {
    // In the text, a quote may be doubled.
    for (const [i, part] of cell.split('"').entries()) {
      const found = Math.max(end, text.indexOf(part, end));
      if (i === 0) start = found;
      end = found + part.length;
    }
    end++;
  }
  const above = text.slice(0, start).split("\n");
  return { line, sequenceLine: line + above.length - 1, sequenceOffset: above.at(-1)?.length ?? 0 };
}

export async function* readTable(
  text: Text,
  layout: TableLayout,
  options: TextOptions,
  notes: Notes,
): AsyncGenerator<FullRecord[]> {
  const { file } = text;
  const { sample, header, hasHeader, body, sequences, names, pairs } = layout;
  const checkWidth = widthCheck(header.cells, hasHeader ? undefined : sequences.index + 1);
  const fieldsOf = fieldReader(file, header, body, options, notes);
  const emptyRows = new EmptyRows(notes);
  const { verbatim = false, places } = options;
  const sequenceIn = cellReader(sequences.kind, sequences.cells, verbatim, notes);
  const pairIn = pairs && cellReader(pairs.kind, pairs.cells, verbatim, notes);
  let record = 0;

  // An id such as "#12" is no comment. Tables that were joined have the header again.
  const isNoRecord = (row: Row, cell: string): boolean =>
    (record === 0 && describesColumns(row)) ||
    (isCommentRow(row) && (sequences.index === 0 || cell === "" || row.cells.length !== header.cells.length)) ||
    (hasHeader && cell === sequences.header && row.cells.every((other, i) => other === header.cells[i]));

  function take(row: Row, records: FullRecord[]): void {
    const { cells, line } = row;
    const cell = cells[sequences.index] ?? "";
    if ((hasHeader && line === header.line) || emptyRows.skips(row)) return;
    if (isNoRecord(row, cell)) return notes.count("skipped-lines", line);

    const place = { file, record: ++record, line };
    checkWidth(place, cells);
    if (cell === "" || isTotal(cell)) for (const other of cells) rejectTotal(place, other);
    if (record === 1 && holdsUnits(row, cell, body.slice(1)))
      reject(place, "the row under the header holds units and is no record", { advice: "remove it" });
    const found: FullRecord = {
      id: (names && cells[names.index]) || String(record),
      sequence: sequenceIn(cell, place),
    };
    if (pairIn) found.pair = pairIn(cells[pairs.index] ?? "", place);
    if (places) found.place = placeOf(row, sequences.index);
    records.push(Object.assign(found, fieldsOf(place, cells)));
  }

  notes.tell(columnsNote(layout, options));
  // Where there is no header, a first record with an id such as "#1" looks like a comment.
  const mayBeRecord = (row: Row): boolean => !isCommentRow(row) || (!hasHeader && row.cells.length === sample.width);
  for (const row of sample.rows) if (row.line < header.line && mayBeRecord(row)) notes.count("skipped-lines", row.line);
  for await (const rows of readRows(text, sample.dialect, header.line)) {
    yield* upToFault<FullRecord>((records) => rows.forEach((row) => take(row, records)));
  }
}
