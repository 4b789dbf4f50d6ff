import { allocating, ScitokError } from "../base/errors.js";
import type { TextInput } from "../base/types.js";
import { toBytes, toText, writeBytes } from "../base/utf8.js";
import { type Engine, SMALL_BYTES } from "./engine.js";
import { checkTexts, checkValues, InputWriter, type PackedInputs, type Place, type RowInputs } from "./inputs.js";
import { type Core, type Facts, Flag, readFacts, TRUNCATES } from "./protocol.js";
import { copyResults, type Encoded, type Request, viewResults } from "./results.js";

let forgotten: FinalizationRegistry<() => void> | undefined;

/**
 * Frees an object of the core once `owner` is collected, so `free` must not refer to `owner`. Returns a function that
 * does it at once, and must be called only once.
 */
export function own(owner: object, free: () => void): () => void {
  if (typeof FinalizationRegistry === "function") forgotten ??= new FinalizationRegistry((held) => held());
  forgotten?.register(owner, free, free);
  return () => {
    forgotten?.unregister(free);
    free();
  };
}

/** A tokenizer in the core, which lives while it has an owner. */
interface Shared {
  address: number;
  owners: number;
}

function leave({ core }: Engine, shared: Shared): void {
  if (--shared.owners === 0) core.freeTokenizer(shared.address);
}

type Bytes = Uint8Array<ArrayBuffer>;
const copied = (bytes: Bytes): Bytes => new Uint8Array(bytes);

const countOf = (items: readonly unknown[] = []): number => items.filter((item) => item !== undefined).length;

/** Owns a tokenizer in the core. No code of the user's runs between writing a call's inputs and copying its results. */
export class Handle {
  readonly facts: Facts;
  readonly engine: Engine;
  readonly #release: () => void;
  #shared: Shared | undefined;
  /** Never touched, so it takes no real memory. It shows the garbage collector what collecting this would free. */
  ballast: ArrayBuffer | undefined;

  /** Takes over the tokenizer at an address, or joins the owners of a handle's. */
  constructor(engine: Engine, tokenizer: number | Handle) {
    const isNew = typeof tokenizer === "number";
    const shared = isNew ? { address: tokenizer, owners: 0 } : tokenizer.#live();
    shared.owners++;
    this.engine = engine;
    this.#shared = shared;
    this.#release = own(this, leave.bind(undefined, engine, shared));
    this.facts = isNew ? readFacts(engine.memory, engine.core.describe(tokenizer)) : tokenizer.facts;
  }

  /** Another owner of the same tokenizer, which outlives this one's disposal. */
  share(): Handle {
    return new Handle(this.engine, this);
  }

  dispose(): void {
    if (this.#shared) this.#release();
    this.#shared = this.ballast = undefined;
  }

  /** Gives the tokenizer's address. */
  alive(): number {
    return this.#live().address;
  }

  #live(): Shared {
    if (!this.#shared) throw new ScitokError("disposed", "this tokenizer was disposed of; load it again");
    return this.#shared;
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
    const { engine } = this;
    engine.check(
      engine.core.encodeRows(this.alive(), count, masked?.length ?? 0, flags, maxLength, stride, padId),
      place,
    );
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

  /** Writes `input`, makes a call that answers with bytes, and reads those before they are freed. */
  #ask<T>(input: ArrayBufferView, call: (core: Core, tokenizer: number) => number, read: (bytes: Bytes) => T): T {
    const tokenizer = this.alive();
    const { engine } = this;
    try {
      engine.write(input);
      const reply = engine.check(call(engine.core, tokenizer));
      return allocating(() => read(engine.memory.view(Uint8Array, reply)));
    } finally {
      engine.recycleInput();
      engine.core.recycleResults();
    }
  }

  decode(ids: Int32Array, keepsSpecialTokens: boolean): string {
    return this.#ask(ids, (core, tokenizer) => core.decodeIds(tokenizer, ids.length, keepsSpecialTokens), toText);
  }

  /** `DecodeStream::next` in cpp/pipeline/decode.h, for one text. It must not be called after the last ids. */
  openDecoder(keepsSpecialTokens: boolean): (ids: Int32Array, isLast: boolean) => string {
    const { core } = this.engine;
    const stream = this.engine.check(core.openDecoder(this.alive(), keepsSpecialTokens));
    const next = (ids: Int32Array, isLast: boolean): string => {
      const text = this.#ask(ids, () => core.decodeNext(stream, ids.length, isLast), toText);
      if (isLast) release();
      return text;
    };
    const release = own(next, core.freeDecoder.bind(undefined, stream));
    return next;
  }

  /** See `encodeAhead` in cpp/pipeline/chunks.h. */
  encodeAhead(bytes: Uint8Array, { flags }: Request): Bytes {
    return this.#ask(bytes, (core, tokenizer) => core.encodeTextAhead(tokenizer, bytes.length, flags), copied);
  }

  /** See `mayBeMiswritten` in cpp/pipeline/misfits.h. It scans the text, and encodes nothing. */
  mayBeMiswritten(text: TextInput, { flags }: Request): boolean {
    const tokenizer = this.alive();
    const { engine } = this;
    const room = engine.memory.bytesAt(engine.reserve(text.length), text.length);
    try {
      if (typeof text !== "string") room.set(text);
      // A string that does not fit has characters past ASCII, which are suspect in a sequence.
      else if (writeBytes(text, room).read < text.length) return true;
      return engine.core.isSuspect(tokenizer, text.length, flags) !== 0;
    } finally {
      engine.recycleInput();
    }
  }

  /** -1 if there is no such token. */
  findToken(token: string): number {
    const [tokenizer, bytes] = [this.alive(), toBytes(token)];
    this.engine.write(bytes);
    const id = this.engine.core.findToken(tokenizer, bytes.length);
    this.engine.recycleInput();
    return id;
  }

  /** As `listTokens` in cpp/bindings/tokenizer.cpp lays them out. */
  listTokens(): Bytes {
    return this.#ask(new Uint8Array(), (core, tokenizer) => core.listTokens(tokenizer), copied);
  }
}
