import { at, NOTICE_CODES, NoticeField, STAGE_CAUSES } from "../engine/protocol.js";
import { firstIndex } from "../base/search.js";
import type { NoticeCause } from "../base/types.js";

export type CoreCode = (typeof NOTICE_CODES)[number];

/** A notice as the core gives it. */
export interface Finding {
  code: CoreCode;
  /** If a stage knew it. */
  cause: NoticeCause | undefined;
  start: number;
  end: number;
  /** For a notice of length: how many tokens or values there are, and how many there should be. */
  count: number;
  limit: number;
}

/** Whether the model cannot see the input that has this notice. */
export const isLoss = (code: CoreCode): boolean => code === "unknown" || code === "dropped" || code === "out-of-range";

/** Reads the core's table of notices, which is in the order of the rows. */
export class NoticeTable {
  readonly length: number;
  readonly records: Uint32Array;

  constructor(records: Uint32Array = new Uint32Array()) {
    this.records = records;
    this.length = records.length / NoticeField.size;
  }

  row(index: number): number {
    return this.#field(index, NoticeField.row);
  }

  code(index: number): CoreCode {
    return NOTICE_CODES[this.#field(index, NoticeField.kind) & 0xff] ?? "unknown";
  }

  start(index: number): number {
    return this.#field(index, NoticeField.start);
  }

  end(index: number): number {
    return this.#field(index, NoticeField.end);
  }

  isInPair(index: number): boolean {
    return ((this.#field(index, NoticeField.kind) >> 16) & 0xff) !== 0;
  }

  finding(index: number): Finding {
    return {
      code: this.code(index),
      cause: STAGE_CAUSES[(this.#field(index, NoticeField.kind) >> 8) & 0xff],
      start: this.start(index),
      end: this.end(index),
      count: this.#field(index, NoticeField.count),
      limit: this.#field(index, NoticeField.limit),
    };
  }

  /** Makes a notice end no later than `end`. */
  shorten(index: number, end: number): void {
    this.records[NoticeField.size * index + NoticeField.end] = Math.min(end, this.end(index));
  }

  /** The index of the first notice from `from` on whose code passes, or -1. */
  find(passes: (code: CoreCode) => boolean, from = 0, to = this.length): number {
    for (let index = from; index < to; index++) if (passes(this.code(index))) return index;
    return -1;
  }

  /** The indices of a row's notices. */
  rangeOf(row: number): [from: number, to: number] {
    const firstFrom = (wanted: number): number => firstIndex(this.length, (index) => this.row(index) >= wanted);
    return [firstFrom(row), firstFrom(row + 1)];
  }

  /** A test of whether a range of a lone input meets a notice whose code passes. */
  overlapTest(passes: (code: CoreCode) => boolean): (start: number, end: number) => boolean {
    const starts: number[] = [];
    const reaches: number[] = [];
    for (let index = 0; (index = this.find(passes, index)) >= 0; index++) {
      starts.push(this.start(index));
      reaches.push(Math.max(reaches.at(-1) ?? 0, this.end(index)));
    }
    return (start, end) => (starts[firstIndex(reaches.length, (index) => at(reaches, index) > start)] ?? end) < end;
  }

  #field(index: number, field: number): number {
    return at(this.records, NoticeField.size * index + field);
  }
}
