import type { Request } from "../engine/results.js";
import { ScitokError } from "../base/errors.js";
import { type Phrase, textOf } from "../base/phrase.js";
import type { Model } from "../tokenizer/model.js";
import { Flag } from "../engine/protocol.js";
import type { LongText } from "../engine/stream.js";
import { countLostText } from "./lost-text.js";
import type { LostText, Notice } from "../base/types.js";
import { IN_PAIR } from "../base/wording.js";
import { Diagnoser } from "./diagnose.js";
import { isLoss, verdictOf } from "./meanings.js";
import type { Scanner, Source } from "./scanner.js";
import { type Finding, NoticeTable } from "./table.js";
import { remedyFor, wordsFor } from "./wording.js";

/** The call that notices come from. */
export interface NoticeContext {
  scanner: Scanner;
  model: Model;
  request: Request;
  inputAt(row: number, isInPair: boolean): Source;
  /** Where a row's input starts in the record that it was cut from. Notices then count in that record. */
  originOf?: ((row: number) => number) | undefined;
}

/** A call's notices. Code and range are there to read; cause, fix and message are found when one is asked for. */
export class NoticeList extends NoticeTable {
  readonly context: NoticeContext;
  #latest: { key: number; input: Source; diagnoser: Diagnoser } | undefined;

  constructor(records: Uint32Array | undefined, context: NoticeContext) {
    super(records);
    this.context = context;
  }

  /** With `isOnlyOne`, remedies are tried no further into a long input than this notice needs. */
  get(index: number, isOnlyOne = false): Notice {
    return this.#describe(index, isOnlyOne).notice;
  }

  /** The notice that decides a row's fate: the first to refuse it, or else to ask for a fix. */
  objection(row: number): Notice | undefined {
    const [from, to] = this.rangeOf(row);
    const notices = Array.from({ length: to - from }, (_, index) => this.get(from + index));
    return notices.find(({ verdict }) => verdict === "refuse") ?? notices.find(({ verdict }) => verdict === "fix");
  }

  /** As `objection`, in strict mode. */
  strictObjection(row: number): Notice | undefined {
    const index = this.find((code) => code !== "truncated", ...this.rangeOf(row));
    return index < 0 ? undefined : this.get(index);
  }

  lostText(row: number): LostText[] {
    const { scanner, request } = this.context;
    const text = this.context.inputAt(row, false) as LongText;
    return countLostText(scanner, text, this, this.rangeOf(row), (request.flags & Flag.cleans) !== 0);
  }

  /** Throws for the first notice that strict mode does not let pass. */
  throwIfLossy(place: (row: number) => string): void {
    const index = this.find((code) => code !== "truncated");
    if (index < 0) return;
    const { notice, remedy } = this.#describe(index, true);
    const [problem, mode] = [place(this.row(index)) + notice.problem, " (strict mode)"];
    throw new ScitokError("lossy", remedy ? problem : problem + mode, {
      advice: remedy && [...remedy, mode],
      offset: notice.start,
    });
  }

  #describe(index: number, isOnlyOne: boolean): { notice: Notice; remedy: Phrase | undefined } {
    const finding = this.finding(index);
    const isInPair = this.isInPair(index);
    const { input, diagnoser } = this.#diagnoserFor(this.row(index), isInPair, isOnlyOne ? finding.end : Infinity);
    const diagnosis = diagnoser.diagnose(finding);
    const { fix, cause } = diagnosis;
    const words = wordsFor(this.context.model, input, finding, diagnosis, this.context.request.isTpm);
    const advice = fix ? undefined : words.advice;
    const remedy = words.remedy ?? (fix ? remedyFor(fix) : advice ? [advice] : undefined);

    const problem = isInPair ? IN_PAIR + words.problem : words.problem;
    const message = remedy ? `${problem}; ${textOf(remedy)}` : problem;
    const notice: Notice = { code: finding.code, cause, start: finding.start, end: finding.end, problem, message };
    notice.verdict = verdictOf(finding.code, cause, fix);
    notice.isLoss = isLoss(finding.code);
    if (advice) notice.advice = advice;
    if (fix) notice.fix = fix;
    if (isInPair) notice.pair = true;
    return { notice, remedy };
  }

  #diagnoserFor(row: number, isInPair: boolean, horizon: number): { input: Source; diagnoser: Diagnoser } {
    const key = 2 * row + Number(isInPair);
    if (this.#latest?.key === key) return this.#latest;
    const input = this.context.inputAt(row, isInPair);
    const made = {
      key,
      input,
      diagnoser: new Diagnoser(this.context, input, (code) => this.#firstOf(row, isInPair, code), horizon),
    };
    if (horizon === Infinity) this.#latest = made;
    return made;
  }

  #firstOf(row: number, isInPair: boolean, code: Finding["code"]): Finding | undefined {
    const [from, to] = this.rangeOf(row);
    for (let index = from; index < to; index++)
      if (this.code(index) === code && this.isInPair(index) === isInPair) return this.finding(index);
    return undefined;
  }
}

/** The error that refuses input for this notice. */
export function lossyError(notice: Notice, place = ""): ScitokError {
  const advice = notice.fix ? remedyFor(notice.fix) : notice.advice;
  return new ScitokError("lossy", place + notice.problem, { advice, notice, offset: notice.start });
}
