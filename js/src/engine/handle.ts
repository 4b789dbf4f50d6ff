import { allocating, ScitokError } from "../base/errors.js";
import type { TextInput } from "../base/types.js";
import { toBytes, toText, writeBytes } from "../base/utf8.js";
import { type Engine, SMALL_BYTES } from "./engine.js";
import { checkTexts, checkValues, InputWriter, type PackedInputs, type Place, type RowInputs } from "./inputs.js";
import { type CoreTokenizer, type Facts, Flag, readFacts, TRUNCATES } from "./protocol.js";
import { copyResults, type Encoded, type Request, viewResults } from "./results.js";

let forgotten: FinalizationRegistry<{ delete(): void }> | undefined;

/** Deletes an object of the core once `owner` is collected. Returns a function that does it at once. */
export function own(owner: object, owned: { delete(): void }): () => void {
  if (typeof FinalizationRegistry === "function") forgotten ??= new FinalizationRegistry((held) => held.delete());
  forgotten?.register(owner, owned, owned);
  return () => {
    forgotten?.unregister(owned);
    owned.delete();
  };
}

const countOf = (items: readonly unknown[] = []): number => items.filter((item) => item !== undefined).length;

/** Owns a tokenizer in the core. No code of the user's runs between writing a call's inputs and copying its results. */
export class Handle {
  readonly facts: Facts;
  readonly engine: Engine;
  readonly #release: () => void;
  #core: CoreTokenizer | undefined;
  /** Never touched, so it takes no real memory. It shows the garbage collector what collecting this would free. */
  ballast: ArrayBuffer | undefined;

  constructor(engine: Engine, core: CoreTokenizer, facts?: Facts) {
    this.engine = engine;
    this.#core = core;
    this.#release = own(this, core);
    this.facts = facts ?? readFacts(engine.memory, engine.core.describe(core));
  }

  /** Another owner of the same tokenizer, which outlives this one's disposal. */
  share(): Handle {
    return new Handle(this.engine, this.alive().clone(), this.facts);
  }

  dispose(): void {
    if (this.#core) this.#release();
    this.#core = this.ballast = undefined;
  }

  alive(): CoreTokenizer {
    if (this.#core === undefined) throw new ScitokError("disposed", "this tokenizer was disposed of; load it again");
    return this.#core;
  }

  /** The results are copies. */
  encode(rows: RowInputs, request: Request, place: Place): Encoded {
    let isSmall = false;
    try {
      this.#run(rows, request, place);
      const encoded = allocating(() => copyResults(this.engine, request));
      const keepsMore = request.flags & (Flag.givesOffsets | Flag.givesNotices | TRUNCATES) || request.stride >= 0;
      isSmall = !keepsMore && 4 * (encoded.ids.length + encoded.rows.length) < SMALL_BYTES;
      return encoded;
    } finally {
      this.engine.recycleInput();
      if (!isSmall) this.engine.core.recycleResults();
    }
  }

  /** For one call after another: the results are views, good until the next call, and the core keeps its buffers. */
  encodeInPlace(rows: RowInputs | PackedInputs, request: Request, place: Place): Encoded {
    this.#run(rows, request, place);
    return viewResults(this.engine, request);
  }

  #run(rows: RowInputs | PackedInputs, request: Request, place: Place): void {
    const count = "ends" in rows ? this.#writePacked(rows, request) : this.#write(rows, request, place);
    const { masked, flags, maxLength, stride, padId } = request;
    this.engine.check(this.alive().encode(count, masked?.length ?? 0, flags, maxLength, stride, padId), place);
  }

  #writePacked(rows: PackedInputs, request: Request): number {
    new InputWriter(this.engine, rows.ends.length, request.masked).packed(rows);
    return rows.ends.length;
  }

  /** Returns the number of entries. */
  #write({ inputs, pairs, masks }: RowInputs, request: Request, place: Place): number {
    const values = this.facts.binEdges && checkValues(inputs, place);
    if (!values) checkTexts(inputs, place);
    this.alive();
    const findsSurrogates = (request.flags & Flag.givesNotices) !== 0;
    const count = pairs || masks ? inputs.length + countOf(pairs) + countOf(masks) : inputs.length;
    const writer = new InputWriter(this.engine, count, request.masked);
    if (count === inputs.length) {
      if (values) writer.values(values, request.isTpm);
      else writer.texts(inputs as readonly TextInput[], findsSurrogates);
      return count;
    }
    for (let row = 0; row < inputs.length; row++) {
      if (values) writer.values(values.slice(row, row + 1), request.isTpm);
      else writer.texts([inputs[row] as TextInput], findsSurrogates);
      const [pair, mask] = [pairs?.[row], masks?.[row]];
      if (pair !== undefined) writer.pair(pair, findsSurrogates);
      if (mask) writer.mask(mask);
    }
    return count;
  }

  /** Writes `input`, makes a call that answers with a view, and reads that before it is freed. */
  #ask<T>(input: ArrayBufferView, call: (tokenizer: CoreTokenizer) => T): T {
    const tokenizer = this.alive();
    const engine = this.engine;
    try {
      engine.write(input);
      return allocating(() => call(tokenizer));
    } finally {
      engine.recycleInput();
      engine.core.recycleResults();
    }
  }

  decode(ids: Int32Array, keepsSpecialTokens: boolean): string {
    return this.#ask(ids, (tokenizer) => toText(this.engine.check(tokenizer.decode(ids.length, keepsSpecialTokens))));
  }

  /** `DecodeStream::next` in cpp/pipeline/decode.h, for one text. It must not be called after the last ids. */
  openDecoder(keepsSpecialTokens: boolean): (ids: Int32Array, isLast: boolean) => string {
    const stream = this.engine.check(this.alive().openDecodeStream(keepsSpecialTokens));
    const next = (ids: Int32Array, isLast: boolean): string => {
      const text = this.#ask(ids, () => toText(this.engine.check(stream.next(ids.length, isLast))));
      if (isLast) release();
      return text;
    };
    const release = own(next, stream);
    return next;
  }

  /** See `encodeAhead` in cpp/pipeline/chunks.h. */
  encodeAhead(bytes: Uint8Array, { flags }: Request): Uint8Array<ArrayBuffer> {
    return this.#ask(
      bytes,
      (tokenizer) => new Uint8Array(this.engine.check(tokenizer.encodeAhead(bytes.length, flags))),
    );
  }

  /** See `mayBeMiswritten` in cpp/pipeline/misfits.h. It scans the text, and encodes nothing. */
  mayBeMiswritten(text: TextInput, { flags }: Request): boolean {
    const tokenizer = this.alive();
    const address = this.engine.reserve(text.length);
    const room = this.engine.core.HEAPU8.subarray(address, address + text.length);
    try {
      if (typeof text !== "string") room.set(text);
      // A string that does not fit has characters past ASCII, which are suspect in a sequence.
      else if (writeBytes(text, room).read < text.length) return true;
      return tokenizer.mayBeMiswritten(text.length, flags);
    } finally {
      this.engine.recycleInput();
    }
  }

  /** -1 if there is no such token. */
  findToken(token: string): number {
    const bytes = toBytes(token);
    return this.#ask(bytes, (tokenizer) => tokenizer.findToken(bytes.length));
  }

  /** As `listTokens` in cpp/bindings/tokenizer.cpp lays them out. */
  listTokens(): Uint8Array<ArrayBuffer> {
    return this.#ask(new Uint8Array(), (tokenizer) => this.engine.check(tokenizer.listTokens()).slice());
  }
}
