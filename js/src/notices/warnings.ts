// Warns, whatever the call, when a model cannot see over a tenth of an input.
import { ALONE, type Place, type RowInputs } from "../engine/inputs.js";
import { at, Flag, RowField, TRUNCATES } from "../engine/protocol.js";
import type { Encoded, Request } from "../engine/results.js";
import { type LongText, streamSizes } from "../engine/stream.js";
import type { Notice } from "../base/types.js";
import { grouped } from "../base/wording.js";
import { type NoticeContext, NoticeList } from "./list.js";
import { excerpt, type Source, wholeRequest } from "./scanner.js";
import { isLoss, type NoticeTable } from "./table.js";

/** A longer input is not encoded again to count its losses: the core's estimate stands. */
const LONGEST_COUNTED = 2 ** 16;

/** What a warning reads of a long input, if it can. It is a whole number of k-mers for every k up to 8. */
const SAMPLE_LENGTH = 840 * 3;

const startOf = (input: Source, length: number): LongText =>
  typeof input === "string" ? input.slice(0, length) : (input as Exclude<LongText, string>).subarray(0, length);

const lengthOf = (context: NoticeContext, row: number): number =>
  context.inputAt(row, false).length + context.inputAt(row, true).length;

function warning(notice: Notice, place: string, share: string): Notice {
  const isValues = notice.code === "out-of-range";
  const lead = `${place}${share} ${isValues ? "ids are out of range" : "characters are unknown or dropped"}; `;
  return { ...notice, problem: lead + notice.problem, message: lead + notice.message };
}

const plainRequest = ({ request }: NoticeContext): Request =>
  wholeRequest((request.flags & Flag.cleans) !== 0, request.isTpm);

/** A loss in the first half of a long input's sample, as far as it lies there. The cut may spoil the second half. */
function lossAtStart(context: NoticeContext, input: Source): Notice | undefined {
  const { facts, kind } = context.model;
  if (kind === "expression") return undefined;
  const sample = startOf(input, SAMPLE_LENGTH);
  const records = context.scanner.attempt(sample, plainRequest(context))?.records;
  const notices = new NoticeList(records, { ...context, inputAt: () => sample });
  const index = notices.find(isLoss);
  if (index < 0 || notices.start(index) >= SAMPLE_LENGTH / 2) return undefined;
  notices.shorten(index, SAMPLE_LENGTH / 2);
  const notice = notices.get(index);
  // What follows the sample could undo a remedy, unless the model looks only so far ahead, and refuses nothing.
  return notice.fix && (facts.lookahead === undefined || facts.mayRefuse) ? undefined : notice;
}

/** The warning for a row whose notices are known. What truncation cut is no part of the share. */
export function warningFrom(notices: NoticeList, row: number, length: number, place: string): Notice | undefined {
  const [from, to] = notices.rangeOf(row);
  let [lost, seen] = [0, length];
  for (let index = from; index < to; index++) {
    const [code, size] = [notices.code(index), notices.end(index) - notices.start(index)];
    if (isLoss(code)) lost += size;
    else if (code === "truncated") seen -= size;
  }
  if (lost === 0 || 10 * lost <= seen) return undefined;
  const index = notices.find(isLoss, from);
  const isLong = notices.end(index) > LONGEST_COUNTED && !notices.isInPair(index) && seen === length;
  const first =
    (isLong && lossAtStart(notices.context, notices.context.inputAt(row, false))) || notices.get(index, true);
  return warning(first, place, `${grouped(Math.min(lost, seen))} of ${grouped(seen)}`);
}

/** The first loss of a long input, found without reading all of it. */
function firstLoss(context: NoticeContext, input: Source): Notice {
  const early = lossAtStart(context, input);
  if (early) return early;
  const { scanner, model } = context;
  const isWhole =
    model.facts.lookahead !== undefined || model.kind === "expression" || input.length <= streamSizes.longest;
  const read = isWhole ? input : startOf(input, LONGEST_COUNTED);
  const hasLoss = (found: NoticeTable, position: number): boolean => {
    const index = found.find(isLoss);
    return index >= 0 && found.end(index) < position;
  };
  const found = scanner.attempt(read, plainRequest(context), hasLoss);
  const notices = new NoticeList(found?.records, { ...context, inputAt: () => read });
  const index = notices.find(isLoss);
  if (isWhole && index >= 0) return notices.get(index, true);

  // A remedy that was tried on the start alone is not offered, and a loss at its end may come from the cut.
  const start = index >= 0 && notices.start(index) < LONGEST_COUNTED / 2 ? notices.get(index) : undefined;
  const problem = start?.problem ?? "inspect tells where and why";
  const { code = "unknown", cause = "not-in-vocabulary" } = start ?? {};
  return { code, cause, start: start?.start ?? 0, end: start?.end ?? input.length, problem, message: problem };
}

/** The first row from `from` on in which the core counted some loss, or -1. */
function nextLossyRow({ rows }: Encoded, from: number): number {
  for (let row = from; RowField.size * row < rows.length; row++)
    if (at(rows, RowField.size * row + RowField.lostSize) > 0) return row;
  return -1;
}

export class Warner {
  readonly #onWarning: (notice: Notice) => void;
  #left: number;

  constructor(onWarning: ((notice: Notice) => void) | undefined) {
    this.#onWarning = onWarning ?? ((notice) => console.warn(`scitok: ${notice.message}`));
    this.#left = onWarning ? Infinity : 1;
  }

  get isListening(): boolean {
    return this.#left > 0;
  }

  /** Whether a call's results may call for a warning. It costs flawless input one look at each row. */
  suspects(encoded: Encoded): boolean {
    return this.isListening && (encoded.notices ? encoded.notices.length > 0 : nextLossyRow(encoded, 0) >= 0);
  }

  /** All are found before the first is sent, since the callback may dispose of the tokenizer. */
  find(encoded: Encoded, rows: RowInputs, context: NoticeContext, place: Place): Notice[] {
    const warnings: Notice[] = [];
    if (encoded.notices) {
      const known = new NoticeList(encoded.notices, context);
      for (let index = 0; warnings.length < this.#left && (index = known.find(isLoss, index)) >= 0;) {
        const row = known.row(index);
        const found = warningFrom(known, row, lengthOf(context, row), place(row));
        if (found) warnings.push(found);
        index = known.rangeOf(row)[1];
      }
      return warnings;
    }
    for (let row = -1; warnings.length < this.#left && (row = nextLossyRow(encoded, row + 1)) >= 0;) {
      const lost = at(encoded.rows, RowField.size * row + RowField.lostSize);
      const length = lengthOf(context, row);
      const found = 10 * lost > length && this.#confirm(rows, row, Math.min(lost, length), context, place(row));
      if (found) warnings.push(found);
    }
    return warnings;
  }

  send(warnings: readonly Notice[]): void {
    const sent = warnings.slice(0, this.#left);
    this.#left -= sent.length;
    for (const notice of sent) this.#onWarning.call(undefined, notice);
  }

  #confirm(rows: RowInputs, row: number, estimate: number, context: NoticeContext, place: string): Notice | undefined {
    const { scanner } = context;
    const [input, pair, length] = [context.inputAt(row, false), rows.pairs?.[row], lengthOf(context, row)];
    const { flags, masked } = context.request;
    const isLong = length > LONGEST_COUNTED && pair === undefined && !(flags & TRUNCATES);
    // The estimate may count white space that is dropped, which is no loss.
    if (isLong && (context.model.kind === "expression" || !/\s/.test(excerpt(input as LongText, 0, LONGEST_COUNTED))))
      return warning(firstLoss(context, input), place, `about ${grouped(estimate)} of ${grouped(length)}`);

    const unpadded = flags & ~(Flag.padsToLongest | Flag.padsToMaxLength | Flag.givesOffsets);
    const request = {
      ...context.request,
      flags: unpadded | Flag.givesNotices,
      stride: -1,
      masked: rows.masks?.[row] ?? masked,
    };
    const records =
      pair === undefined
        ? scanner.attempt(input, request)?.records
        : scanner.handle.encode({ inputs: [input], pairs: [pair] }, request, ALONE).notices;
    const inputAt = (_: number, isInPair: boolean): Source => context.inputAt(row, isInPair);
    return warningFrom(new NoticeList(records, { ...context, inputAt }), 0, length, place);
  }
}
