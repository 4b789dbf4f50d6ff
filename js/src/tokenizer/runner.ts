// Runs one call, and sees that no loss is silent: it refuses, explains or warns.
import { ScitokError } from "../base/errors.js";
import type { Expectations } from "../base/expectations.js";
import { phrase } from "../base/phrase.js";
import type { Notice } from "../base/types.js";
import type { Handle } from "../engine/handle.js";
import type { Place, RowInputs } from "../engine/inputs.js";
import { fieldOf, Flag, RowField } from "../engine/protocol.js";
import { type Encoded, withFlags } from "../engine/results.js";
import { streamSizes } from "../engine/stream.js";
import { lossyError, type NoticeContext, NoticeList, type NoticeRequest } from "../notices/list.js";
import { explained } from "../notices/refusal.js";
import { Scanner } from "../notices/scanner.js";
import type { NoticeTable } from "../notices/table.js";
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

/** What a tokenizer is made with, beside its part in the core. */
export interface Settings {
  expects?: Expectations | undefined;
  onWarning?: ((notice: Notice) => void) | undefined;
  verbatim?: boolean | undefined;
}

/** The `lostSize` of a row that may be miswritten: see `mayBeMiswritten` in cpp/pipeline/misfits.h. */
export const SUSPECT = 2 ** 32 - 1;

const lengthOf = ({ inputs, pairs }: RowInputs, row: number): number =>
  ((inputs[row] as Partial<AnyInput> | undefined)?.length ?? 0) + (pairs?.[row]?.length ?? 0);

export class Runner {
  readonly isVerbatim: boolean;
  readonly handle: Handle;
  readonly model: Model;
  readonly scanner: Scanner;
  readonly #onWarning: Settings["onWarning"];
  /** The console hears once of loss, and once of rows over the limit. */
  readonly #silenced = new Set<string>();

  constructor(handle: Handle, { expects = {}, onWarning, verbatim = false }: Settings) {
    this.isVerbatim = verbatim;
    this.handle = handle;
    this.model = modelOf(handle.facts, expects, verbatim);
    this.scanner = new Scanner(handle, this.model.kind);
    this.#onWarning = onWarning;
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
    const encoded = this.#encode(call);
    const warnings = this.#judge(call, encoded);
    const result = read(encoded);
    if (warnings) for (const warning of warnings) this.warn(warning);
    return result;
  }

  /** Whether a row that lost nothing may yet be refused. */
  judgesEveryRow({ rows, request, strict }: Call): boolean {
    if (strict || this.isVerbatim) return !!strict;
    return !!(request.asMeant || request.masked || rows.masks?.some(Boolean) || this.scanner.confusesCase);
  }

  /** Throws if one of these notices refuses a row. `index` is the row's in the list. */
  refuseIfLossy(call: Call, row: number, notices: NoticeList, index = row): void {
    const { strict, onlyLooks, place } = call;
    const notice = strict ? notices.strictObjection(index) : !this.isVerbatim && !onlyLooks && notices.objection(index);
    if (!notice) return;
    const error = lossyError(notice, place(row), strict);
    throw strict ? error : this.#withTestedFix(call, error);
  }

  warn(warning: Notice | undefined): void {
    if (!warning) return;
    if (this.#onWarning) return this.#onWarning(warning);
    const topic = warning.isLoss ? "loss" : warning.code;
    if (this.#silenced.has(topic)) return;
    if (topic !== "truncated") this.#silenced.add(topic);
    console.warn(`scitok: ${warning.message}`);
  }

  #encode(call: Call): Encoded {
    const { rows, request, place } = call;
    checkMasks(rows, request, place);
    // Notices need offsets, which take twice the memory of ids. A long text's are found later, a chunk at a time.
    const needsNotices =
      this.judgesEveryRow(call) && !(rows.inputs.length === 1 && lengthOf(rows, 0) > streamSizes.longest);
    try {
      return this.handle.encode(rows, needsNotices ? withFlags(request, Flag.givesNotices) : request, place);
    } catch (error) {
      throw this.#withTestedFix(call, explained(error, this.#contextOf(call)));
    }
  }

  /** An error keeps its fix only if the whole call then succeeds. Otherwise it tells what would be wrong next. */
  #withTestedFix(call: Call, error: unknown): unknown {
    if (!(error instanceof ScitokError) || !error.notice) return error;
    const { fix, ...unfixed } = error.notice;
    if (!fix) return error;
    const request = { ...withFlags(call.request, fix.clean ? Flag.cleans : 0), isTpm: !!fix.unit, asMeant: false };
    const fixed = { ...call, request };
    try {
      this.#judge(fixed, this.#encode(fixed));
      return error;
    } catch (next) {
      if (!(next instanceof ScitokError)) return next;
      return new ScitokError(error.code, error.problem, {
        advice: phrase`once that is mended, ${next.problem}${next.advice.length > 0 ? "; " : ""}${next.advice}`,
        offset: error.offset,
        notice: { ...unfixed, verdict: "refuse" },
      });
    }
  }

  /** Throws for the first row that is refused, or gives the warnings. A row that lost nothing costs one look. */
  #judge(call: Call, { rows, notices }: Encoded): Notice[] | undefined {
    if (notices?.length === 0) return undefined;
    const known = notices && new NoticeList(notices, this.#contextOf(call));
    const judgesEveryRow = this.judgesEveryRow(call);
    let warnings: Notice[] | undefined;
    for (let row = 0; row < call.rows.inputs.length; row++) {
      const lost = fieldOf(rows, row, RowField.lostSize);
      if (lost === 0 && !judgesEveryRow) continue;
      const length = lengthOf(call.rows, row);
      const mayRefuse = judgesEveryRow || (lost === SUSPECT && !this.isVerbatim && !call.onlyLooks);
      const mayWarn = isMuchLost(lost, length) && (this.#onWarning || !(warnings ?? this.#silenced.has("loss")));
      if (!mayRefuse && !mayWarn) continue;

      // A warning quotes only the first loss. For the rest of a long text, the core's own count will do.
      let isEstimate = false;
      const haveLoss = (list: NoticeTable): boolean => (isEstimate = list.find(isUnseen) >= 0);
      const list = known ?? this.#noticesOf(call, row, mayRefuse || lost > length ? undefined : haveLoss);
      const index = known ? row : 0;
      if (mayRefuse) this.refuseIfLossy(call, row, list, index);
      const warning = mayWarn && warningFor(list, index, length, call.place(row), isEstimate ? lost : undefined);
      if (warning) (warnings ??= []).push(warning);
    }
    return warnings;
  }

  /** Encodes one row again, as row 0 of the list. */
  #noticesOf(call: Call, row: number, areEnough?: (notices: NoticeTable) => boolean): NoticeList {
    const { rows, originOf } = call;
    const input = rows.inputs[row] as AnyInput;
    const pair = rows.pairs?.[row];
    const flags = call.request.flags & ~(Flag.padsToLongest | Flag.padsToMaxLength | Flag.givesOffsets);
    const masked = rows.masks?.[row] ?? call.request.masked;
    const request = { ...call.request, flags: flags | Flag.givesNotices, masked };
    const alone = { inputs: [input], pairs: [pair] };
    const records =
      pair === undefined && !(flags & Flag.truncatesFirst)
        ? this.scanner.scan(input, request, areEnough).records
        : this.handle.encode(alone, request, call.place).notices;
    return new NoticeList(records, {
      ...this.contextOf(request, inputsOf(alone)),
      originOf: () => originOf?.(row) ?? 0,
    });
  }

  #contextOf({ request, rows, originOf }: Call): NoticeContext {
    return { ...this.contextOf(request, inputsOf(rows)), originOf };
  }
}
