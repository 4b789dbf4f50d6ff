// What one call asks of the core, and how its results are read.
import type { Engine } from "./engine.js";
import { at, Flag, RowNoticeField, PlaceField, ResultField, RowField } from "./protocol.js";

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

/** A call's results. The tables are laid out as `RowField`, `PlaceField` and `RowNoticeField` say. */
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

export const resultOf = ({ memory, results }: Engine, field: number): number => at(memory.words, results + field);

type Words = Int32Array | Uint32Array;
type Read = <Heap extends Words>(heap: Heap, start: number, end: number) => Heap;

const view: Read = (heap, start, end) => heap.subarray(start, end) as typeof heap;

// `slice` clears its result before it copies. The constructor does not, but takes longer to start.
const copy: Read = (heap, start, end) =>
  (end - start < 1024
    ? heap.slice(start, end)
    : new (heap instanceof Int32Array ? Int32Array : Uint32Array)(heap.subarray(start, end))) as typeof heap;

function readResults({ memory, results }: Engine, { flags, stride }: Request, read: Read): Encoded {
  const words = memory.words;
  const table = (field: number, length: number): Uint32Array => {
    const start = at(words, results + field) >>> 2;
    return read(words, start, start + length);
  };
  const idCount = at(words, results + ResultField.idCount);
  const rowCount = at(words, results + ResultField.rowCount);
  const firstId = at(words, results + ResultField.ids) >>> 2;
  const row = at(words, results + ResultField.rows) >>> 2;
  const narrow = at(words, results + ResultField.narrowIds);
  const narrowCount = at(words, results + ResultField.narrowIdCount);
  const encoded: Encoded = {
    ids:
      narrowCount > 0
        ? new Int32Array(memory.bytesAt(narrow, narrowCount))
        : read(memory.ints, firstId, firstId + idCount),
    // Making a typed array costs a tenth of a short call.
    rows:
      rowCount === 1
        ? [at(words, row), at(words, row + 1), at(words, row + 2), at(words, row + 3), at(words, row + 4)]
        : table(ResultField.rows, RowField.size * rowCount),
  };
  if (flags & Flag.givesOffsets) encoded.offsets = table(ResultField.spans, 2 * idCount);
  if (flags & Flag.givesTypes) encoded.types = table(ResultField.types, idCount);
  if (stride >= 0) encoded.places = table(ResultField.places, PlaceField.size * rowCount);
  if (flags & Flag.givesNotices)
    encoded.notices = table(ResultField.notices, RowNoticeField.size * at(words, results + ResultField.noticeCount));
  return encoded;
}

/** Views of the module's memory, which are good until the next call. */
export const viewResults = (engine: Engine, request: Request): Encoded => readResults(engine, request, view);

export const copyResults = (engine: Engine, request: Request): Encoded => readResults(engine, request, copy);
