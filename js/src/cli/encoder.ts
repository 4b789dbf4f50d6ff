// Tokenizes groups of inputs by the cheapest route that still finds every notice.
import { ScitokError } from "../errors.js";
import type { Notice, Tokenizer } from "../types.js";
import { type Input, placeOf } from "./inputs.js";
import { encodeLong, isLong } from "./long-record.js";

export interface Settings {
  /** What every call gets. */
  common: { clean: boolean | undefined; unit: "tpm" | undefined };
  /** The length to cut to: a record's, or with `windows` a window's. */
  maxLength?: number | undefined;
  windows?: { stride: number } | undefined;
  strict?: boolean | undefined;
}

/** A record's ids, or a window's with its place. */
export interface Part {
  ids: Int32Array;
  start?: number;
  end?: number;
}

export interface Row extends Part {
  input: Input;
}

/** Few enough that a notice in one costs its neighbours little. */
const BATCH_INPUTS = 32;

/** What the call gives in strict mode, or undefined if there is a notice or a fault to look into. */
function ifFlawless<Result>(call: () => Result): Result | undefined {
  try {
    return call();
  } catch (error) {
    if (error instanceof ScitokError) return undefined;
    throw error;
  }
}

export class Encoder {
  readonly #tokenizer: Tokenizer;
  readonly #settings: Settings;
  readonly #onNotice: (notice: Notice, input: Input) => void;

  constructor(tokenizer: Tokenizer, settings: Settings, onNotice: (notice: Notice, input: Input) => void) {
    this.#tokenizer = tokenizer;
    this.#settings = settings;
    this.#onNotice = onNotice;
    // A setting that does not suit the model is refused now, and not as a fault of the first record.
    const { common, maxLength, windows } = settings;
    if (windows)
      tokenizer.encodeWindows(tokenizer.kind === "expression" ? [] : "", { ...common, maxLength, ...windows });
    else tokenizer.encodeBatch([], { ...common, maxLength });
  }

  *encode(inputs: readonly Input[]): Generator<Row> {
    const { common, maxLength, windows } = this.#settings;
    const options = { ...common, maxLength, strict: true };
    for (let first = 0; first < inputs.length; first += BATCH_INPUTS) {
      const batch = inputs.slice(first, first + BATCH_INPUTS);
      const contents = batch.map(({ content }) => content);
      const canBatch = !windows && !contents.some((content) => isLong(this.#tokenizer, content));
      const rows = canBatch ? ifFlawless(() => this.#tokenizer.encodeBatch(contents, options)) : undefined;
      for (const [i, input] of batch.entries()) {
        const ids = rows?.[i];
        // Strict mode lets a cut pass, and a full row may have been cut.
        if (ids && ids.length !== maxLength) yield { input, ids };
        else for (const part of this.#alone(input)) yield { input, ...part };
      }
    }
  }

  #alone(input: Input): Iterable<Part> {
    const report = (notice: Notice): void => {
      if (this.#settings.strict && notice.code !== "truncated")
        throw new ScitokError("lossy", `${notice.message} (--strict)`);
      this.#onNotice(notice, input);
    };
    const { content } = input;
    try {
      const parts = isLong(this.#tokenizer, content) && encodeLong(this.#tokenizer, content, this.#settings, report);
      return parts || this.#whole(content, report);
    } catch (cause) {
      if (!(cause instanceof ScitokError)) throw cause;
      throw new ScitokError(cause.code, `${placeOf(input)}: ${cause.message}`, { cause });
    }
  }

  #whole(content: Input["content"], report: (notice: Notice) => void): Iterable<Part> {
    const tokenizer = this.#tokenizer;
    const { common, maxLength, windows } = this.#settings;
    if (!windows) {
      const { ids, notices } = tokenizer.inspect(content, { ...common, maxLength });
      notices.forEach(report);
      return [{ ids }];
    }
    const options = { ...common, maxLength, ...windows };
    const flawless = ifFlawless(() => tokenizer.encodeWindows(content, { ...options, strict: true }));
    if (flawless) return flawless;
    for (const notice of tokenizer.inspect(content, common).notices) if (notice.code !== "too-long") report(notice);
    return tokenizer.encodeWindows(content, options);
  }
}
