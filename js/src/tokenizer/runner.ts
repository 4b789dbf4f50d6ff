// Runs one call, with all that keeps a loss from being silent: strict mode, warnings and explained errors.
import type { Handle } from "../engine/handle.js";
import type { Place, RowInputs } from "../engine/inputs.js";
import { Flag } from "../engine/protocol.js";
import { type Encoded, type Request, withFlags } from "../engine/results.js";
import { type NoticeContext, NoticeList } from "../notices/list.js";
import { explained } from "../notices/refusal.js";
import { Scanner } from "../notices/scanner.js";
import { Warner } from "../notices/warnings.js";
import type { Notice } from "../types.js";
import { type Model, modelOf } from "./model.js";
import { checkMasks, inputsOf } from "./rows.js";

export interface Call {
  rows: RowInputs;
  request: Request;
  place: Place;
  strict?: boolean | undefined;
}

export class Runner {
  readonly handle: Handle;
  readonly model: Model;
  readonly scanner: Scanner;
  readonly warner: Warner;

  constructor(handle: Handle, onWarning: ((notice: Notice) => void) | undefined) {
    this.handle = handle;
    this.model = modelOf(handle.facts);
    this.scanner = new Scanner(handle);
    this.warner = new Warner(onWarning);
  }

  contextOf(request: Request, inputAt: NoticeContext["inputAt"], scanner = this.scanner): NoticeContext {
    return { scanner, model: this.model, request, inputAt };
  }

  /** `read` runs before the user's callback for warnings, which may dispose of the tokenizer. */
  run<Result>({ rows, request, place, strict }: Call, read: (encoded: Encoded) => Result): Result {
    checkMasks(rows, request, place);
    let encoded: Encoded;
    try {
      encoded = this.handle.encode(rows, strict ? withFlags(request, Flag.givesNotices) : request, place);
    } catch (error) {
      throw explained(error, this.contextOf(request, inputsOf(rows)));
    }
    if (strict && encoded.notices?.length)
      new NoticeList(encoded.notices, this.contextOf(request, inputsOf(rows))).throwIfLossy(place);
    const result = read(encoded);
    if (this.warner.suspects(encoded))
      this.warner.send(this.warner.find(encoded, rows, this.contextOf(request, inputsOf(rows)), place));
    return result;
  }
}
