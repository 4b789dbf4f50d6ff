import { ScitokError } from "../base/errors.js";
import { textOf } from "../base/phrase.js";
import type { LostText, Notice, NoticeCode, NoticeFix, Verdict } from "../base/types.js";
import { IN_PAIR } from "../base/wording.js";
import { Flag } from "../engine/protocol.js";
import type { Request } from "../engine/results.js";
import type { LongText } from "../engine/stream.js";
import { Diagnoser, type Diagnosis } from "./diagnose.js";
import { countLostText } from "./lost-text.js";
import { isLoss, verdictOf } from "./meanings.js";
import { type Scanner, wholeRequest } from "./scanner.js";
import { type CoreNotice, NoticeTable } from "./table.js";
import type { AnyInput } from "./text.js";
import { remedyOf, wordsFor } from "./wording.js";

/** With `asMeant`, what `clean` mends gets notices. */
export type NoticeRequest = Request & { asMeant?: boolean };

/** The call that notices come from. */
export interface NoticeContext {
  scanner: Scanner;
  request: NoticeRequest;
  inputAt(row: number, isInPair: boolean): AnyInput;
  /** Where a row's input starts in the record that it was cut from. Notices then count in that record. */
  originOf?: ((row: number) => number) | undefined;
}

/** Completes a notice with what follows from the rest: its verdict, whether it is a loss, and its message. */
export function noticeOf(parts: NoticeParts): Notice {
  const { code, cause, start, end, problem, fix, advice, isInPair } = parts;
  const verdict = verdictOf(code, cause, fix);
  const notice: Notice = { code, cause, verdict, isLoss: isLoss(code), start, end, problem, message: problem };
  if (fix) notice.fix = { ...fix };
  else if (advice) notice.advice = advice;
  if (isInPair) notice.pair = true;
  const remedy = remedyOf(notice);
  if (remedy) notice.message += `; ${textOf(remedy)}`;
  return notice;
}

interface NoticeParts extends Pick<Notice, "code" | "start" | "end" | "problem">, Diagnosis {
  advice?: string | undefined;
  isInPair?: boolean;
}

/** Whether an input's ids are handed over once it has this fix. */
export function passesWith(scanner: Scanner, input: AnyInput, fix: NoticeFix): boolean {
  const left = scanner.attempt(input, fix);
  return (
    !!left && !new NoticeList(left.records, { scanner, request: wholeRequest(fix), inputAt: () => input }).objection(0)
  );
}

/** A call's notices. Code and range are there to read; cause, fix and message are found when one is asked for. */
export class NoticeList extends NoticeTable {
  readonly context: NoticeContext;
  #latest: { key: number; diagnoser: Diagnoser } | undefined;

  constructor(records: Uint32Array | undefined, context: NoticeContext) {
    const { flags, asMeant } = context.request;
    super(flags & Flag.cleans && !asMeant ? new NoticeTable(records).filter((code) => code !== "mended") : records);
    this.context = context;
  }

  get(index: number): Notice {
    const { scanner, request, originOf } = this.context;
    const [row, found] = [this.row(index), this.read(index)];
    const { code, start, end, count, limit, isInPair } = found;
    const diagnoser = this.#diagnoserFor(row, isInPair);
    const { cause, fix } = diagnoser.diagnose(found);
    const origin = isInPair ? 0 : (originOf?.(row) ?? 0);
    const { input } = diagnoser;
    const { isTpm } = request;
    // To spread `found` would take longer than all the rest.
    const [words, advice] = wordsFor({
      code,
      cause,
      start,
      end,
      count,
      limit,
      isInPair,
      scanner,
      input,
      origin,
      isTpm,
    });
    const problem = isInPair ? IN_PAIR + words : words;
    return noticeOf({ code, cause, fix, start: origin + start, end: origin + end, problem, advice, isInPair });
  }

  /** The notice that keeps a row's ids from being handed over: the first that is in doubt, or else that has a fix. */
  objection(row: number): Notice | undefined {
    let fixable = -1;
    const doubtful = this.find(
      (_, index) => {
        const verdict = this.#verdict(index);
        if (verdict === "fix" && fixable < 0) fixable = index;
        return verdict === "refuse";
      },
      ...this.rangeOf(row),
    );
    return this.#getIfAny(doubtful < 0 ? fixable : doubtful);
  }

  /** As `objection`, in strict mode: the first notice of anything that was not asked for. */
  strictObjection(row: number): Notice | undefined {
    const objects = (code: string, index: number): boolean =>
      code === "mended" ? this.#verdict(index) !== "accept" : code !== "truncated";
    return this.#getIfAny(this.find(objects, ...this.rangeOf(row)));
  }

  /** What `Tokenizer.countLost` gives for a row. */
  lostText(row: number): LostText[] {
    const { scanner, request } = this.context;
    const text = this.context.inputAt(row, false) as LongText;
    return countLostText(scanner, text, this, this.rangeOf(row), (request.flags & Flag.cleans) !== 0);
  }

  #getIfAny(index: number): Notice | undefined {
    return index < 0 ? undefined : this.get(index);
  }

  #verdict(index: number): Verdict {
    const found = this.read(index);
    const { cause, fix } = this.#diagnoserFor(this.row(index), found.isInPair).diagnose(found);
    return verdictOf(found.code, cause, fix);
  }

  #diagnoserFor(row: number, isInPair: boolean): Diagnoser {
    const key = 2 * row + Number(isInPair);
    if (this.#latest?.key !== key) {
      const [from, to] = this.rangeOf(row);
      const first = (...codes: NoticeCode[]): CoreNotice | undefined => {
        for (let index = from; (index = this.findCode((code) => codes.includes(code), index, to)) >= 0; index++)
          if (this.read(index).isInPair === isInPair) return this.read(index);
        return undefined;
      };
      const { scanner, request } = this.context;
      const input = this.context.inputAt(row, isInPair);
      const passesAsTpm = (): boolean => passesWith(scanner, input, { unit: "tpm" });
      this.#latest = { key, diagnoser: new Diagnoser(scanner, request, input, { first, passesAsTpm }) };
    }
    return this.#latest.diagnoser;
  }
}

/** The error that refuses input for this notice. */
export function lossyError(notice: Notice, place = "", isStrict = false): ScitokError {
  const remedy = remedyOf(notice);
  const mode = isStrict ? " (strict mode)" : "";
  const problem = place + notice.problem + (remedy ? "" : mode);
  return new ScitokError("lossy", problem, {
    advice: remedy ? [...remedy, mode].filter(Boolean) : [],
    notice,
    offset: notice.start,
  });
}
