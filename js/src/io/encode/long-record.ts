// A record that comes in parts, and whose rows leave in parts.
import type { ScitokError } from "../../base/errors.js";
import { CoreError } from "../../engine/engine.js";
import type { Encoded } from "../../engine/results.js";
import { Stream } from "../../engine/stream.js";
import { NoticeList } from "../../notices/list.js";
import { explained } from "../../notices/refusal.js";
import { giveBack } from "../bytes/spares.js";
import type { Part } from "./batches.js";
import type { Encoder } from "./encoder.js";
import { type Finding, refusalOf, refusedFinding } from "./findings.js";
import { KeptLetters } from "./kept-letters.js";
import { kindRefusal } from "./kinds.js";
import { noRows, type Result, rowsOf } from "./rows.js";
import { finishWindows } from "./token-windows.js";

export class LongRecord {
  readonly #encoder: Encoder;
  readonly #origin: number;
  readonly #letters = new KeptLetters();
  #stream: Stream;
  /** The model's refusal waits for the record's end, as its advice depends on all of it. */
  #failure: CoreError | undefined;

  /** `origin` is the position of the first letter, for notices. */
  constructor(encoder: Encoder, origin: number) {
    this.#encoder = encoder;
    this.#origin = origin;
    this.#stream = new Stream(encoder.runner.handle, encoder.request);
  }

  /** `ahead` is from `Encoder.encodeAhead`. Rows may be views of the core's memory, good until the next is asked for. */
  *push({ part, isLast }: Part, ahead: Uint8Array | undefined): Generator<Result> {
    const { findingsFirst } = this.#encoder.settings;
    this.#letters.push(part);
    for (const encoded of [this.#stream.push(part, ahead), isLast ? this.#stream.finish() : []])
      for (const result of this.#resultsOf(encoded)) if (!findingsFirst) yield result;
    giveBack(part);
    if (!isLast) return;

    yield { rows: noRows(), findings: this.#findings(), isOpen: findingsFirst };
    this.close();
    if (!findingsFirst) return;
    // To encode a record twice takes less memory than to hold its ids until its end.
    this.#stream = new Stream(this.#encoder.runner.handle, this.#encoder.request);
    yield* this.#resultsOf(this.#stream.read(this.#letters));
    yield { rows: noRows(), findings: [] };
    this.close();
  }

  close(): void {
    this.#stream.close();
  }

  *#resultsOf(parts: Iterable<Encoded>): Generator<Result> {
    if (this.#failure) return;
    try {
      for (const encoded of parts)
        yield { ...finishWindows(this.#encoder, rowsOf(encoded), () => this.#letters), findings: [], isOpen: true };
    } catch (error) {
      if (!(error instanceof CoreError)) throw error;
      this.#failure = error;
    }
  }

  #findings(): Iterable<Finding> {
    const { runner, request, kind } = this.#encoder;
    const letters = this.#letters;
    const context = { ...runner.contextOf(request, () => letters), originOf: () => this.#origin };
    const refusal =
      (kind && kindRefusal(letters, 0, letters.length, kind)) ??
      (this.#failure && refusalOf(explained(this.#failure, context) as ScitokError));
    if (refusal) return [refusedFinding(0, refusal)];
    return this.#encoder.findingsOf(new NoticeList(this.#stream.progress().notices.slice(), context), 0);
  }
}
