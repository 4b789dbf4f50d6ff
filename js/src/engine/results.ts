// What one call asks of the core, and how its results are read.
import type { Engine } from "./engine.js";
import { at, Flag, NoticeField, PlaceField, ResultField, RowField } from "./protocol.js";

/** The options of one call, as the core takes them. */
export interface Request {
  flags: number;
  /** -1 for none. */
  maxLength: number;
  /** -1 unless the rows of the result are windows. */
  stride: number;
  padId: number;
  /** Ascending. */
  masked: Uint32Array | undefined;
  isTpm: boolean;
}

/** A call's results. The tables are laid out as `RowField`, `PlaceField` and `NoticeField` say. */
export interface Encoded {
  ids: Int32Array;
  rows: ArrayLike<number>;
  /** These are there if the request asks for them. */
  offsets?: Uint32Array;
  types?: Uint32Array;
  places?: Uint32Array;
  notices?: Uint32Array;
}

export const withFlags = (request: Request, flags: number): Request => ({ ...request, flags: request.flags | flags });

function tableAt({ core, results }: Engine, field: number, length: number): Uint32Array {
  const start = at(core.HEAPU32, results + field) >>> 2;
  return core.HEAPU32.subarray(start, start + length);
}

export const resultOf = ({ core, results }: Engine, field: number): number => at(core.HEAPU32, results + field);

/** Views of the module's memory, which are good until the next call. */
export function viewResults(engine: Engine, { flags, stride }: Request): Encoded & { rows: Uint32Array } {
  const [idCount, rowCount] = [resultOf(engine, ResultField.idCount), resultOf(engine, ResultField.rowCount)];
  const first = resultOf(engine, ResultField.ids) >>> 2;
  const views: Encoded & { rows: Uint32Array } = {
    ids: engine.core.HEAP32.subarray(first, first + idCount),
    rows: tableAt(engine, ResultField.rows, RowField.size * rowCount),
  };
  if (flags & Flag.givesOffsets) views.offsets = tableAt(engine, ResultField.spans, 2 * idCount);
  if (flags & Flag.givesTypes) views.types = tableAt(engine, ResultField.types, idCount);
  if (stride >= 0) views.places = tableAt(engine, ResultField.places, PlaceField.size * rowCount);
  if (flags & Flag.givesNotices)
    views.notices = tableAt(engine, ResultField.notices, NoticeField.size * resultOf(engine, ResultField.noticeCount));
  return views;
}

function copyIds(engine: Engine): Int32Array {
  const first = resultOf(engine, ResultField.ids) >>> 2;
  const count = resultOf(engine, ResultField.idCount);
  const heap = engine.core.HEAP32;
  // `slice` clears its result before it copies. The constructor does not, but takes longer to start.
  return count < 1024 ? heap.slice(first, first + count) : new Int32Array(heap.subarray(first, first + count));
}

export function copyResults(engine: Engine, request: Request): Encoded {
  const ids = copyIds(engine);
  const isPlain = !(request.flags & (Flag.givesOffsets | Flag.givesTypes | Flag.givesNotices)) && request.stride < 0;
  if (isPlain && resultOf(engine, ResultField.rowCount) === 1) {
    // Making a typed array costs a tenth of a short call.
    const [words, row] = [engine.core.HEAPU32, resultOf(engine, ResultField.rows) >>> 2];
    return {
      ids,
      rows: [at(words, row), at(words, row + 1), at(words, row + 2), at(words, row + 3), at(words, row + 4)],
    };
  }
  const views = viewResults(engine, request);
  const copies: Encoded = { ids, rows: views.rows.slice() };
  for (const name of ["offsets", "types", "places", "notices"] as const) {
    const view = views[name];
    if (view) copies[name] = new Uint32Array(view);
  }
  return copies;
}
