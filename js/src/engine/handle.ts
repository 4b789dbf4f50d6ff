import { allocating, ScitokError } from "../errors.js";
import { toBytes, toText } from "../utf8.js";
import { type Engine, SMALL_BYTES } from "./engine.js";
import { checkTexts, checkValues, InputWriter, type Place } from "./inputs.js";
import { at, type CoreTokenizer, type Facts, Flag, NoticeField, ResultField, RowField } from "./protocol.js";

/** The options of one call, as the core takes them. */
export interface Request {
  flags: number;
  /** -1 for none. */
  maxLength: number;
  padId: number;
  /** Ascending. */
  masked: Uint32Array | undefined;
  isTpm: boolean;
}

/** A call's results, copied out of the core. The tables are laid out as `RowField` and `NoticeField` say. */
export interface Encoded {
  ids: Int32Array;
  rows: ArrayLike<number>;
  /** These two are there if the request tracks. */
  offsets?: Uint32Array;
  notices?: Uint32Array;
}

let forgotten: FinalizationRegistry<CoreTokenizer> | undefined;

/** Owns a tokenizer in the core. No code of the user's runs between writing a call's inputs and copying its results. */
export class Handle {
  readonly facts: Facts;
  readonly #engine: Engine;
  #core: CoreTokenizer | undefined;
  /** Never touched, so it takes no real memory. It shows the garbage collector what collecting this would free. */
  ballast: ArrayBuffer | undefined;

  constructor(engine: Engine, core: CoreTokenizer) {
    this.#engine = engine;
    this.#core = core;
    if (typeof FinalizationRegistry === "function") {
      forgotten ??= new FinalizationRegistry((tokenizer) => tokenizer.delete());
    }
    forgotten?.register(this, core, this);
    this.facts = engine.check(core.describe());
  }

  dispose(): void {
    forgotten?.unregister(this);
    this.#core?.delete();
    this.#core = this.ballast = undefined;
  }

  alive(): CoreTokenizer {
    if (this.#core === undefined) throw new ScitokError("disposed", "this tokenizer was disposed of; load it again");
    return this.#core;
  }

  encode(inputs: readonly unknown[], request: Request, place: Place): Encoded {
    const engine = this.#engine;
    const values = this.facts.binEdges && checkValues(inputs, place);
    if (!values) checkTexts(inputs, place);
    const tokenizer = this.alive();
    const { flags, masked } = request;
    const tracks = (flags & Flag.tracks) !== 0;

    let isSmall = false;
    try {
      const writer = new InputWriter(engine, inputs.length, masked);
      if (values) writer.values(values, request.isTpm);
      else writer.texts(inputs as readonly string[], tracks);
      engine.check(
        tokenizer.encode(inputs.length, masked?.length ?? 0, flags, request.maxLength, request.padId),
        place,
      );
      const encoded = allocating(() => this.#copyResults(inputs.length, tracks));
      isSmall = !tracks && !(flags & Flag.truncates) && 4 * (encoded.ids.length + encoded.rows.length) < SMALL_BYTES;
      return encoded;
    } finally {
      engine.recycleInput();
      if (!isSmall) engine.core.recycleResults();
    }
  }

  #copyResults(count: number, tracks: boolean): Encoded {
    const { core, results } = this.#engine;
    const words = core.HEAPU32;
    const copy = (field: number, length: number): Uint32Array => {
      const start = at(words, results + field) >>> 2;
      return words.slice(start, start + length);
    };
    const row = at(words, results + ResultField.rows) >>> 2;
    // Making a typed array costs a tenth of a short call.
    const rows =
      count === 1
        ? [at(words, row), at(words, row + 1), at(words, row + 2)]
        : copy(ResultField.rows, RowField.size * count);
    const total = count > 0 ? at(rows, RowField.size * (count - 1) + RowField.end) : 0;
    const first = at(words, results + ResultField.ids) >>> 2;
    // `slice` clears its result before it copies. The constructor does not, but takes longer to start.
    const ids =
      total < 1024
        ? core.HEAP32.slice(first, first + total)
        : new Int32Array(core.HEAP32.subarray(first, first + total));
    if (!tracks) return { ids, rows };
    const notices = copy(ResultField.notices, NoticeField.size * at(words, results + ResultField.noticeCount));
    return { ids, rows, offsets: copy(ResultField.spans, 2 * total), notices };
  }

  /** Writes `input`, makes a call that answers with a view, and reads that before it is freed. */
  #ask<T>(input: Uint8Array, call: (tokenizer: CoreTokenizer) => T): T {
    const tokenizer = this.alive();
    const engine = this.#engine;
    try {
      const address = engine.reserve(input.length);
      engine.core.HEAPU8.set(input, address);
      return allocating(() => call(tokenizer));
    } finally {
      engine.recycleInput();
      engine.core.recycleResults();
    }
  }

  decode(ids: Int32Array, keepsSpecialTokens: boolean): string {
    const bytes = new Uint8Array(ids.buffer, ids.byteOffset, ids.byteLength);
    return this.#ask(bytes, (tokenizer) =>
      toText(this.#engine.check(tokenizer.decode(ids.length, keepsSpecialTokens))),
    );
  }

  /** -1 if there is no such token. */
  findToken(token: string): number {
    const bytes = toBytes(token);
    return this.#ask(bytes, (tokenizer) => tokenizer.findToken(bytes.length));
  }

  /** As `listTokens` in cpp/bindings/tokenizer.cpp lays them out. */
  listTokens(): Uint8Array<ArrayBuffer> {
    return this.#ask(new Uint8Array(), (tokenizer) => this.#engine.check(tokenizer.listTokens()).slice());
  }
}
