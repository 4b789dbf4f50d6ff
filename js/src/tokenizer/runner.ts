// Runs one call, with all that keeps a loss from being silent: strict mode, warnings and explained errors.
import { TEXT } from "../base/checks.js";
import type { Handle } from "../engine/handle.js";
import { ALONE, checkTexts, type Place, type RowInputs } from "../engine/inputs.js";
import { Flag } from "../engine/protocol.js";
import { type Encoded, type Request, withFlags } from "../engine/results.js";
import { streamSizes } from "../engine/stream.js";
import { type NoticeContext, NoticeList } from "../notices/list.js";
import { explained } from "../notices/refusal.js";
import { Scanner } from "../notices/scanner.js";
import { Warner } from "../notices/warnings.js";
import type { Notice, TextInput } from "../base/types.js";
import { type Model, modelOf } from "./model.js";
import { checkMasks, inputsOf } from "./rows.js";

export interface Call {
  rows: RowInputs;
  request: Request;
  place: Place;
  strict?: boolean | undefined;
  onlyLooks?: boolean;
  originOf?: NoticeContext["originOf"];
}

/** The load options that say what becomes of a loss. */
export interface Policy {
  onWarning?: ((notice: Notice) => void) | undefined;
  verbatim?: boolean | undefined;
}

export class Runner {
  readonly isVerbatim: boolean;
  readonly handle: Handle;
  readonly model: Model;
  readonly scanner: Scanner;
  readonly warner: Warner;

  constructor(handle: Handle, { onWarning, verbatim = false }: Policy) {
    this.isVerbatim = verbatim;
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
      encoded = strict ? this.#encodeStrictly(rows, request, place) : this.handle.encode(rows, request, place);
    } catch (error) {
      throw explained(error, this.contextOf(request, inputsOf(rows)));
    }
    const result = read(encoded);
    if (this.warner.suspects(encoded))
      this.warner.send(this.warner.find(encoded, rows, this.contextOf(request, inputsOf(rows)), place));
    return result;
  }

  #encodeStrictly(rows: RowInputs, request: Request, place: Place): Encoded {
    const judge = (notices: Uint32Array | undefined): void => {
      if (notices?.length) new NoticeList(notices, this.contextOf(request, inputsOf(rows))).throwIfLossy(place);
    };
    // Notices need offsets, which take twice the memory of ids. A long text's are found a chunk at a time.
    const [text] = rows.inputs;
    const isLong = place === ALONE && TEXT[1](text) && (text as TextInput).length > streamSizes.longest;
    const needsWhole = rows.pairs ?? request.flags & (Flag.givesNotices | Flag.truncatesFirst);
    if (isLong && !needsWhole && request.stride < 0 && this.model.facts.lookahead !== undefined) {
      checkTexts(rows.inputs, place);
      judge(this.scanner.scan(text as TextInput, request).records);
      return this.handle.encode(rows, request, place);
    }
    const encoded = this.handle.encode(rows, withFlags(request, Flag.givesNotices), place);
    judge(encoded.notices);
    return encoded;
  }
}
