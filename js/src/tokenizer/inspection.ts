import type { RowInputs } from "../engine/inputs.js";
import { at, fieldOf, Flag, RowField } from "../engine/protocol.js";
import type { Encoded, Request } from "../engine/results.js";
import { allocating } from "../base/errors.js";
import { NoticeList } from "../notices/list.js";
import type { AnyInput } from "../notices/text.js";
import type { Inspection, Notice } from "../base/types.js";
import { inputsOf } from "./rows.js";
import type { Runner } from "./runner.js";
import type { TokenTable } from "./token-table.js";

/** More notices than this are put into words only when they are read, as are those that reach further. */
const WORDED_AT_ONCE = 64;
const FURTHEST_WORDED = 2 ** 16;

const copyOf = (input: AnyInput): AnyInput =>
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
  records: Uint32Array,
): (row: number) => Notice[] {
  const inputAt = inputsOf(rows);
  const table = new NoticeList(records, runner.contextOf(request, inputAt));
  const reader = (get: (index: number) => Notice) => (row: number) => {
    const [from, to] = table.rangeOf(row);
    return from === to ? [] : Array.from({ length: to - from }, (_, index) => get(from + index));
  };
  const indices =
    table.length <= WORDED_AT_ONCE ? Array.from({ length: table.length }, (_, index) => index) : undefined;
  if (indices?.every((index) => table.end(index) <= FURTHEST_WORDED)) {
    const worded = indices.map((index) => table.get(index));
    return reader((index) => worded[index] as Notice);
  }

  const copies = new Map<number, [AnyInput, AnyInput]>();
  for (let index = 0; index < table.length; index = table.rangeOf(table.row(index))[1]) {
    const row = table.row(index);
    copies.set(row, [copyOf(inputAt(row, false)), copyOf(inputAt(row, true))]);
  }
  const copyAt = (row: number, isInPair: boolean): AnyInput => copies.get(row)?.[Number(isInPair)] ?? "";
  const list = new NoticeList(records, runner.contextOf(request, copyAt, runner.shareScanner()));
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

/** What the rows of one call share. */
interface Results {
  encoded: Encoded;
  table: TokenTable;
  padsLeft: boolean;
  noticesOf(row: number): Notice[];
}

/** The parts of an inspection that are made when first read. */
interface Lazy {
  results: Results;
  row: number;
  inputLength: number;
  tokens?: string[];
  notices?: Notice[];
  positionToToken?: Int32Array;
}

const LAZY = Symbol("lazy");
type Row = Inspection & { [LAZY]: Lazy };

// All inspections share these accessors, and so one shape. Closures would make each a slow dictionary.
const TOKENS = {
  enumerable: true,
  configurable: true,
  get(this: Row): string[] {
    const lazy = this[LAZY];
    return (lazy.tokens ??= allocating(() => Array.from(this.ids, (id) => lazy.results.table.get(id) ?? "")));
  },
};

const NOTICES = {
  enumerable: true,
  configurable: true,
  get(this: Row): Notice[] {
    const lazy = this[LAZY];
    return (lazy.notices ??= lazy.results.noticesOf(lazy.row));
  },
  set(this: Row, notices: Notice[]): void {
    this[LAZY].notices = notices;
  },
};

// It is not enumerable, so that copying or printing an inspection does not make it.
const POSITION_TO_TOKEN = {
  get(this: Row): Int32Array {
    const lazy = this[LAZY];
    const field = (place: number): number => fieldOf(lazy.results.encoded.rows, lazy.row, place);
    const padding = lazy.results.padsLeft ? this.ids.length - field(RowField.length) : 0;
    const second = [padding + field(RowField.secondStart), padding + field(RowField.secondEnd)] as const;
    return (lazy.positionToToken ??= allocating(() => mapPositions(this.offsets, lazy.inputLength, second)));
  },
};

/** `encoded` must have offsets and notices. */
export function toInspections(
  runner: Runner,
  table: TokenTable,
  rows: RowInputs,
  request: Request,
  encoded: Encoded,
): Inspection[] {
  const { ids, offsets = new Uint32Array(), notices } = encoded;
  const noticesOf = notices?.length ? noticeReader(runner, rows, request, notices) : () => [];
  const results = { encoded, table, noticesOf, padsLeft: (request.flags & Flag.padsLeft) !== 0 };
  const isLone = rows.inputs.length === 1;
  let end = 0;
  return rows.inputs.map((input, row) => {
    const start = end;
    end = fieldOf(encoded.rows, row, RowField.end);
    const inspection = { ids: isLone ? ids : ids.subarray(start, end) } as Row;
    Object.defineProperty(inspection, "tokens", TOKENS);
    inspection.offsets = isLone ? offsets : offsets.subarray(2 * start, 2 * end);
    Object.defineProperty(inspection, "notices", NOTICES);
    Object.defineProperty(inspection, "positionToToken", POSITION_TO_TOKEN);
    const value: Lazy = { results, row, inputLength: (input as AnyInput).length };
    return Object.defineProperty(inspection, LAZY, { value });
  });
}
