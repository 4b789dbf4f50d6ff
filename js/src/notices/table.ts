import { firstIndex } from "../base/search.js";
import type { NoticeCause, NoticeCode } from "../base/types.js";
import { at, NOTICE_CODES, RowNoticeField, STAGE_CAUSES } from "../engine/protocol.js";

/** A notice as the core gives it. */
export interface CoreNotice {
  code: NoticeCode;
  /** If the core knows it. */
  cause?: NoticeCause | undefined;
  start: number;
  end: number;
  /** For a notice of length: how many tokens or values there are, and how many there should be. */
  count: number;
  limit: number;
  isInPair: boolean;
}

/** Reads the core's table of notices, which is in the order of the rows. */
export class NoticeTable {
  readonly length: number;
  readonly records: Uint32Array;

  constructor(records: Uint32Array = new Uint32Array()) {
    this.records = records;
    this.length = records.length / RowNoticeField.size;
  }

  row(index: number): number {
    return this.#field(index, RowNoticeField.row);
  }

  code(index: number): NoticeCode {
    return NOTICE_CODES[this.#codeNumber(index)] ?? "unknown";
  }

  start(index: number): number {
    return this.#field(index, RowNoticeField.start);
  }

  end(index: number): number {
    return this.#field(index, RowNoticeField.end);
  }

  read(index: number): CoreNotice {
    return {
      code: this.code(index),
      cause: STAGE_CAUSES[this.#byte(index, RowNoticeField.cause, RowNoticeField.causeShift)],
      start: this.start(index),
      end: this.end(index),
      count: this.#field(index, RowNoticeField.count),
      limit: this.#field(index, RowNoticeField.limit),
      isInPair: this.#byte(index, RowNoticeField.isInPair, RowNoticeField.isInPairShift) !== 0,
    };
  }

  /** The index of the first notice in this range that passes, or -1. */
  find(passes: (code: NoticeCode, index: number) => boolean, from = 0, to = this.length): number {
    for (let index = from; index < to; index++) if (passes(this.code(index), index)) return index;
    return -1;
  }

  /** As `find`, for a test of the code alone, and several times as quick. */
  findCode(passes: (code: NoticeCode) => boolean, from: number, to: number): number {
    const wanted = NOTICE_CODES.map(passes);
    for (let index = from; index < to; index++) if (wanted[this.#codeNumber(index)]) return index;
    return -1;
  }

  /** Sums the sizes of the notices in this range, and gives the sum for the codes that pass a test. */
  sizes(from: number, to: number): (passes: (code: NoticeCode) => boolean) => number {
    const sizes = NOTICE_CODES.map(() => 0);
    for (let index = from; index < to; index++)
      (sizes[this.#codeNumber(index)] as number) += this.end(index) - this.start(index);
    return (passes) => NOTICE_CODES.reduce((sum, code, i) => (passes(code) ? sum + (sizes[i] as number) : sum), 0);
  }

  /** The indices of a row's notices. */
  rangeOf(row: number): [from: number, to: number] {
    const firstFrom = (wanted: number): number => firstIndex(this.length, (index) => this.row(index) >= wanted);
    return [firstFrom(row), firstFrom(row + 1)];
  }

  /** The records whose code passes. */
  filter(passes: (code: NoticeCode) => boolean): Uint32Array {
    return this.records.filter((_, field) => passes(this.code(Math.floor(field / RowNoticeField.size))));
  }

  #codeNumber(index: number): number {
    return this.#byte(index, RowNoticeField.code, RowNoticeField.codeShift);
  }

  #byte(index: number, field: number, shift: number): number {
    return (this.#field(index, field) >> shift) & 0xff;
  }

  #field(index: number, field: number): number {
    return at(this.records, RowNoticeField.size * index + field);
  }
}
