// Runs one call, and sees that no loss is silent: it refuses, explains or warns.
import { ScitokError } from "../base/errors.js";
import { phrase } from "../base/phrase.js";
import type { Notice, TextInput } from "../base/types.js";
import type { Handle } from "../engine/handle.js";
import type { Place, RowInputs } from "../engine/inputs.js";
import { at, Flag, RowField, TRUNCATES } from "../engine/protocol.js";
import { type Encoded, withFlags } from "../engine/results.js";
import { streamSizes } from "../engine/stream.js";
import { lossyError, type NoticeContext, NoticeList, type NoticeRequest } from "../notices/list.js";
import { explained } from "../notices/refusal.js";
import { Scanner } from "../notices/scanner.js";
import type { AnyInput } from "../notices/text.js";
import { isMuchLost, isUnseen, warningFor } from "../notices/warning.js";
import { type Model, modelOf } from "./model.js";
import { checkMasks, inputsOf } from "./rows.js";

export interface Call {
  rows: RowInputs;
  request: NoticeRequest;
  place: Place;
  strict?: boolean | undefined;
  /** It hands the notices over with the ids, and so refuses nothing unless it is strict. */
  onlyLooks?: boolean;
  originOf?: NoticeContext["originOf"];
}

/** The load options that say what becomes of a loss. */
export interface Policy {
  onWarning?: ((notice: Notice) => void) | undefined;
  verbatim?: boolean | undefined;
}

/** The `lostSize` of a row that may be miswritten: see `mayBeMiswritten` in cpp/pipeline/misfits.h. */
const SUSPECT = 2 ** 32 - 1;
/** A warning reads no more of an input than this, if a loss lies in it. It is whole k-mers for every k up to 8. */
const WARNING_SAMPLE = 840 * 3;

export class Runner {
  readonly isVerbatim: boolean;
  readonly handle: Handle;
  readonly model: Model;
  readonly scanner: Scanner;
  readonly onWarning: (notice: Notice) => void;
  /** The console gets one warning of loss and one of length. A callback gets all. */
  readonly #warned: Set<string> | undefined;
  #isQuiet = false;

  constructor(handle: Handle, { onWarning, verbatim = false }: Policy) {
    this.isVerbatim = verbatim;
    this.handle = handle;
    this.model = modelOf(handle.facts, verbatim);
    this.scanner = new Scanner(handle, this.model.kind);
    this.onWarning = (notice) => (onWarning ? onWarning(notice) : console.warn(`scitok: ${notice.message}`));
    this.#warned = onWarning ? undefined : new Set();
  }

  contextOf(request: NoticeRequest, inputAt: NoticeContext["inputAt"], scanner = this.scanner): NoticeContext {
    return { scanner, request, inputAt };
  }

  /** A scanner that outlives the tokenizer's disposal. */
  shareScanner(): Scanner {
    return new Scanner(this.handle.share(), this.model.kind);
  }

  /** `read` runs before the user's callback for warnings, which may dispose of the tokenizer. */
  run<Result>(call: Call, read: (encoded: Encoded) => Result): Result {
    const { rows, request, place } = call;
    checkMasks(rows, request, place);
    const needsAll = this.needsAllNotices(call);
    // Notices need offsets, which take twice the memory of ids. A long text's are found later, a chunk at a time.
    const asksNow = needsAll && !(rows.inputs.length === 1 && this.#lengthOf(call, 0) > streamSizes.longest);
    let encoded: Encoded;
    try {
      encoded = this.handle.encode(rows, asksNow ? withFlags(request, Flag.givesNotices) : request, place);
    } catch (error) {
      throw explained(error, this.#contextOf(call));
    }
    const warnings = this.#judge(call, encoded, needsAll);
    const result = read(encoded);
    if (warnings) for (const warning of warnings) this.warn(warning);
    return result;
  }

  /** Whether a row that lost nothing may yet be refused. */
  needsAllNotices({ rows, request, strict }: Call): boolean {
    return (
      !!strict ||
      (!this.isVerbatim &&
        !!(request.asMeant || request.masked || rows.masks?.some(Boolean) || this.scanner.confusesCase))
    );
  }

  /** Throws if one of these notices refuses a row. `index` is the row's in the list. */
  refuseIfLossy(call: Call, row: number, notices: NoticeList, index = row): void {
    const { strict, onlyLooks, request, place } = call;
    const notice = strict ? notices.strictObjection(index) : !this.isVerbatim && !onlyLooks && notices.objection(index);
    if (!notice) return;
    const error = lossyError(notice, place(row), strict);
    if (strict || !notice.fix) throw error;

    // A fix is offered only if the call then succeeds.
    const { fix, ...unfixed } = notice;
    const fixed = { ...withFlags(request, fix.clean ? Flag.cleans : 0), isTpm: !!fix.unit, asMeant: false };
    try {
      this.quietly(() => this.run({ ...call, request: fixed }, () => undefined));
    } catch (next) {
      if (!(next instanceof ScitokError)) throw next;
      const advice = phrase`once that is mended, ${next.problem}${next.advice.length > 0 ? "; " : ""}${next.advice}`;
      throw new ScitokError("lossy", error.problem, {
        advice,
        offset: notice.start,
        notice: { ...unfixed, verdict: "refuse" },
      });
    }
    throw error;
  }

  warn(warning: Notice | undefined): void {
    const topic = warning?.isLoss ? "loss" : "length";
    if (!warning || !this.#listensFor(topic)) return;
    this.#warned?.add(topic);
    this.onWarning(warning);
  }

  /** Makes calls of our own, of which the user is not warned. */
  quietly<Result>(work: () => Result): Result {
    const wasQuiet = this.#isQuiet;
    this.#isQuiet = true;
    try {
      return work();
    } finally {
      this.#isQuiet = wasQuiet;
    }
  }

  #listensFor(topic: "loss" | "length"): boolean {
    return !this.#isQuiet && !this.#warned?.has(topic);
  }

  /** Throws for the first row that is refused, or gives the warnings. A row that lost nothing costs one look. */
  #judge(call: Call, { rows, notices }: Encoded, needsAll: boolean): Notice[] | undefined {
    let warnings: Notice[] | undefined;
    let known: NoticeList | undefined;
    if (notices?.length === 0) return undefined;
    for (let row = 0; row < call.rows.inputs.length; row++) {
      const lost = at(rows, RowField.size * row + RowField.lostSize);
      if (lost === 0 && !needsAll) continue;
      const length = this.#lengthOf(call, row);
      const mayRefuse = needsAll || (lost === SUSPECT && !this.isVerbatim && !call.onlyLooks);
      const mayWarn = isMuchLost(lost, length) && this.#listensFor("loss") && !(warnings && this.#warned);
      if (!mayRefuse && !mayWarn) continue;

      const sample = notices || mayRefuse || lost > length ? undefined : this.#noticesOfStart(call, row);
      const list = notices
        ? (known ??= new NoticeList(notices, this.#contextOf(call)))
        : (sample ?? this.#noticesOf(call, row));
      const index = notices ? row : 0;
      if (mayRefuse) this.refuseIfLossy(call, row, list, index);
      const warning = mayWarn && warningFor(list, index, length, call.place(row), sample && lost);
      if (warning) (warnings ??= []).push(warning);
    }
    return warnings;
  }

  /** Encodes one row again, as row 0 of the list. */
  #noticesOf(call: Call, row: number, input = call.rows.inputs[row] as AnyInput): NoticeList {
    const { rows, originOf } = call;
    const pair = rows.pairs?.[row];
    const flags = call.request.flags & ~(Flag.padsToLongest | Flag.padsToMaxLength | Flag.givesOffsets);
    const request = {
      ...call.request,
      flags: flags | Flag.givesNotices,
      masked: rows.masks?.[row] ?? call.request.masked,
    };
    const records =
      pair === undefined && !(flags & Flag.truncatesFirst)
        ? this.scanner.scan(input, request).records
        : this.handle.encode({ inputs: [input], pairs: [pair] }, request, call.place).notices;
    const inputAt = (_: number, isInPair: boolean): AnyInput => (isInPair ? (pair ?? "") : input);
    return new NoticeList(records, { ...this.contextOf(request, inputAt), originOf: () => originOf?.(row) ?? 0 });
  }

  /** The notices of a long text's start, if a loss lies in its first half. The cut may spoil the second. */
  #noticesOfStart(call: Call, row: number): NoticeList | undefined {
    const text = call.rows.inputs[row] as TextInput;
    if (text.length <= WARNING_SAMPLE || call.request.flags & TRUNCATES || this.model.facts.mayRefuse !== false)
      return undefined;
    const start = typeof text === "string" ? text.slice(0, WARNING_SAMPLE) : text.subarray(0, WARNING_SAMPLE);
    const notices = this.#noticesOf(call, row, start);
    return notices.find((code, index) => isUnseen(code) && notices.start(index) < WARNING_SAMPLE / 2) < 0
      ? undefined
      : notices;
  }

  #contextOf({ request, rows, originOf }: Call): NoticeContext {
    return { ...this.contextOf(request, inputsOf(rows)), originOf };
  }

  #lengthOf({ rows }: Call, row: number): number {
    return ((rows.inputs[row] as Partial<AnyInput> | undefined)?.length ?? 0) + (rows.pairs?.[row]?.length ?? 0);
  }
}
