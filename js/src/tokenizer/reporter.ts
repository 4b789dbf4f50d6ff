// Tells the user what a call lost: as notices, as the error of strict mode, and as a warning.
import type { Encoded, Handle, Request } from "../engine/handle.js";
import type { Place } from "../engine/inputs.js";
import { at, Flag, NoticeField, RowField } from "../engine/protocol.js";
import { ScitokError } from "../errors.js";
import type { ExpressionInput, Notice, TextInput } from "../types.js";
import { grouped } from "../wording.js";
import { noticeWriter } from "./notices.js";
import type { Model } from "./request.js";

type Input = TextInput | ExpressionInput;

export const ALONE: Place = () => "";
export const IN_BATCH: Place = (row) => (row === undefined ? "" : `inputs[${row}]: `);

/** A warning quotes the first loss in this much of an input, which keeps it cheap on a genome. */
const WARNING_SAMPLE = 2048;

export class Reporter {
  readonly #handle: Handle;
  readonly #model: Model;
  readonly #onWarning: (notice: Notice) => void;
  #warningsLeft: number;

  constructor(handle: Handle, model: Model, onWarning: ((notice: Notice) => void) | undefined) {
    this.#handle = handle;
    this.#model = model;
    this.#onWarning = onWarning ?? ((notice) => console.warn(`scitok: ${notice.message}`));
    this.#warningsLeft = onWarning ? Infinity : 1;
  }

  *notices(
    { notices = new Uint32Array() }: Encoded,
    inputs: readonly Input[],
    request: Request,
  ): Generator<[Notice, row: number]> {
    if (notices.length === 0) return;
    const write = noticeWriter({
      ...this.#model,
      isTpm: request.isTpm,
      cleans: (request.flags & Flag.cleans) !== 0,
      lossIn: (text, clean) => this.#lossIn(text, clean),
    });
    for (let i = 0; i < notices.length; i += NoticeField.size) {
      const row = at(notices, i + NoticeField.row);
      yield [write(notices.subarray(i, i + NoticeField.size), inputs[row] ?? ""), row];
    }
  }

  throwIfLossy(encoded: Encoded, inputs: readonly Input[], request: Request, place: Place): void {
    for (const [{ code, message, start }, row] of this.notices(encoded, inputs, request)) {
      if (code !== "truncated")
        throw new ScitokError("lossy", `${place(row)}${message} (strict mode)`, { offset: start });
    }
  }

  warnIfMostlyLost({ rows }: Encoded, inputs: readonly Input[], request: Request, place: Place): void {
    // All are written before the first callback, which may dispose of the tokenizer.
    const warnings: Notice[] = [];
    for (let row = 0; row < inputs.length && this.#warningsLeft > 0; row++) {
      const lossy = at(rows, RowField.size * row + RowField.lossy);
      const length = at(rows, RowField.size * row + RowField.length);
      if (10 * lossy <= length) continue;
      const notice = this.#firstLoss(inputs[row] ?? "", request);
      const share = `${grouped(lossy)} of ${grouped(length)} ids are ${notice.code.replaceAll("-", " ")}`;
      warnings.push({ ...notice, message: `${place(row)}${share}; ${notice.message}` });
      this.#warningsLeft--;
    }
    for (const warning of warnings) this.#onWarning.call(undefined, warning);
  }

  #track(input: Input, flags: number, isTpm: boolean): [Encoded, Input[], Request] {
    const request = { flags: flags | Flag.tracks | Flag.unbounded, maxLength: -1, padId: -1, masked: undefined, isTpm };
    return [this.#handle.encode([input], request, ALONE), [input], request];
  }

  #lossIn(text: string, clean: boolean): number {
    try {
      const [{ notices = [] }] = this.#track(text, clean ? Flag.cleans : 0, false);
      let loss = 0;
      for (let i = 0; i < notices.length; i += NoticeField.size)
        loss += at(notices, i + NoticeField.end) - at(notices, i + NoticeField.start);
      return loss;
    } catch {
      // A text out of its context may have a bad tag.
      return Infinity;
    }
  }

  #firstLoss(input: Input, { flags, isTpm }: Request): Notice {
    const code = this.#model.kind === "expression" ? "out-of-range" : "unknown";
    for (const [notice] of this.notices(...this.#track(input.slice(0, WARNING_SAMPLE), flags & Flag.cleans, isTpm))) {
      if (notice.code !== code) continue;
      // Trouble that begins at the end of the sample may come from the cut.
      if (input.length <= WARNING_SAMPLE || notice.start < WARNING_SAMPLE - 16) return notice;
    }
    return { code, start: 0, end: input.length, message: "inspect tells where and why" };
  }
}
