import type { RowInputs } from "../engine/inputs.js";
import { at, Flag, RowField } from "../engine/protocol.js";
import type { Encoded, Request } from "../engine/results.js";
import { allocating } from "../errors.js";
import { NoticeList } from "../notices/list.js";
import { Scanner, type Source } from "../notices/scanner.js";
import { NoticeTable } from "../notices/table.js";
import type { Inspection, Notice } from "../types.js";
import { inputsOf } from "./rows.js";
import type { Runner } from "./runner.js";
import type { TokenTable } from "./token-table.js";

/** More notices than this are put into words only when they are read. */
const WORDED_AT_ONCE = 64;

const copyOf = (input: Source): Source =>
  ArrayBuffer.isView(input)
    ? Uint8Array.prototype.slice.call(input)
    : Array.isArray(input)
      ? Float64Array.from(input)
      : input;

/** Gives the notices of each row, even after the tokenizer is disposed of or an input is changed. */
function noticeReader(
  runner: Runner,
  rows: RowInputs,
  request: Request,
  records?: Uint32Array,
): (row: number) => Notice[] {
  const table = new NoticeTable(records);
  const reader = (get: (index: number) => Notice) => (row: number) => {
    const [from, to] = table.rangeOf(row);
    return from === to ? [] : Array.from({ length: to - from }, (_, index) => get(from + index));
  };
  const inputAt = inputsOf(rows);
  if (table.length <= WORDED_AT_ONCE) {
    const list = new NoticeList(records, runner.contextOf(request, inputAt));
    const worded = Array.from({ length: list.length }, (_, index) => list.get(index));
    return reader((index) => worded[index] as Notice);
  }

  const copies = new Map<number, [Source, Source]>();
  for (let index = 0; index < table.length; index = table.rangeOf(table.row(index))[1]) {
    const row = table.row(index);
    copies.set(row, [copyOf(inputAt(row, false)), copyOf(inputAt(row, true))]);
  }
  const copyAt = (row: number, isInPair: boolean): Source => copies.get(row)?.[Number(isInPair)] ?? "";
  const list = new NoticeList(records, runner.contextOf(request, copyAt, new Scanner(runner.handle.share())));
  return reader((index) => list.get(index));
}

/** The tokens from `skipped[0]` to `skipped[1]` are those of a second sequence. */
function mapPositions(offsets: Uint32Array, length: number, skipped: readonly [number, number]): Int32Array {
  const tokens = new Int32Array(length).fill(-1);
  for (let token = offsets.length / 2 - 1; token >= 0; token--) {
    if (token >= skipped[0] && token < skipped[1]) continue;
    const end = at(offsets, 2 * token + 1);
    for (let position = at(offsets, 2 * token); position < end; position++) tokens[position] = token;
  }
  return tokens;
}

/** `encoded` must have offsets and notices. */
export function toInspections(
  runner: Runner,
  table: TokenTable,
  rows: RowInputs,
  request: Request,
  encoded: Encoded,
): Inspection[] {
  const noticesOf = noticeReader(runner, rows, request, encoded.notices);
  const { offsets: allOffsets = new Uint32Array(), rows: records } = encoded;
  const [idBuffer, offsetBuffer] = [encoded.ids.buffer, allOffsets.buffer];
  const padsLeft = (request.flags & Flag.padsLeft) !== 0;

  return rows.inputs.map((input, row) => {
    const field = (place: number): number => at(records, RowField.size * row + place);
    const start = row > 0 ? field(RowField.end - RowField.size) : 0;
    const width = field(RowField.end) - start;
    const ids = new Int32Array(idBuffer, 4 * start, width);
    const offsets = new Uint32Array(offsetBuffer, 8 * start, 2 * width);
    const { length } = input as Source;
    let tokens: string[] | undefined;
    let notices: Notice[] | undefined;
    let positionToToken: Int32Array | undefined;
    const inspection = {
      ids,
      get tokens() {
        return (tokens ??= allocating(() => Array.from(ids, (id) => table.get(id) ?? "")));
      },
      offsets,
      get notices() {
        return (notices ??= noticesOf(row));
      },
      set notices(given) {
        notices = given;
      },
    };
    // It is not enumerable, so that copying or printing an inspection does not make it.
    return Object.defineProperty(inspection, "positionToToken", {
      get() {
        const padding = padsLeft ? width - field(RowField.length) : 0;
        const second = [padding + field(RowField.secondStart), padding + field(RowField.secondEnd)] as const;
        return (positionToToken ??= allocating(() => mapPositions(offsets, length, second)));
      },
    }) as Inspection;
  });
}
