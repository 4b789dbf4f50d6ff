import { writeBytes } from "../base/utf8.js";
import { type Handle, own } from "./handle.js";
import { formOfString } from "./inputs.js";
import { Flag, InputForm, ResultField } from "./protocol.js";
import { type Encoded, type Request, resultOf, viewResults, withFlags } from "./results.js";

/** A string, or bytes that need not lie in one piece. */
export type LongText = string | { readonly length: number; subarray(start: number, end: number): Uint8Array };

/** Sizes in bytes, which no result depends on. Tests make them tiny. */
export const streamSizes = {
  /** What the core tokenizes at once: its ids and spans stay in the processor's cache. */
  chunk: 2 ** 15,
  /** What is copied into the core at once. */
  part: 2 ** 18,
  /** A text longer than this goes through a stream where one would do. */
  longest: 2 ** 22,
};

/** `Stream` in cpp/pipeline/stream.h. It outlives the disposal of its tokenizer, until it is closed or collected. */
export class Stream {
  readonly #handle: Handle;
  readonly #request: Request;
  readonly #address: number;
  #release: (() => void) | undefined;
  #hasAllText = false;

  /** `text` tells whether strings or bytes will come. */
  constructor(handle: Handle, request: Request, text?: LongText) {
    const { engine, facts } = handle;
    const { masked = new Uint32Array(), flags, maxLength, stride } = request;
    const form = typeof text === "string" ? formOfString(text) : InputForm.bytes;
    // The end of each chunk is tokenized again with the next.
    const chunkSize = streamSizes.chunk * Math.ceil((1 + (facts.lookahead ?? 0)) / 128);
    engine.write(masked);
    const { core } = engine;
    this.#address = engine.check(
      core.openStream(handle.alive(), masked.length, flags, maxLength, stride, form, chunkSize),
    );
    this.#release = own(this, core.freeStream.bind(undefined, this.#address));
    this.#handle = handle.share();
    this.#request = withFlags(request, Flag.givesNotices);
  }

  /** Gives what is settled once this part has come, as views that are good until the next call into the core. */
  *push(part: string | Uint8Array, ahead: Uint8Array = new Uint8Array()): Generator<Encoded, void> {
    this.#handle.alive();
    const { engine } = this.#handle;
    const room = typeof part === "string" ? 3 * part.length : part.length;
    const target = engine.memory.bytesAt(engine.reserve(room + ahead.length), room + ahead.length);
    let size = part.length;
    if (typeof part === "string") size = writeBytes(part, target).written;
    else target.set(part);
    target.set(ahead, size);
    engine.check(engine.core.appendToStream(this.#address, size, ahead.length));
    yield* this.#drain();
  }

  /** Gives the rest. */
  finish(): Generator<Encoded, void> {
    this.#hasAllText = true;
    return this.#drain();
  }

  /** Pushes a whole text, and finishes. It stops early once `isEnough`, which is asked between parts. */
  *read(text: LongText, isEnough?: () => boolean): Generator<Encoded, void> {
    for (let start = 0, end: number; start < text.length; start = end) {
      // Parts start small, as the first may be enough.
      end = Math.min(text.length, start + Math.min(streamSizes.part, start + streamSizes.chunk + 1));
      // The two halves of a character stay together.
      if (typeof text === "string" && (text.codePointAt(end - 1) ?? 0) > 0xffff) end++;
      yield* this.push(typeof text === "string" ? text.slice(start, end) : text.subarray(start, end));
      if (isEnough?.()) return;
    }
    yield* this.finish();
  }

  /** A view of the notices so far, of which those that end before `position` are final. Call it between parts. */
  progress(): { notices: Uint32Array; position: number } {
    const { notices = new Uint32Array() } = this.#next();
    return { notices, position: resultOf(this.#handle.engine, ResultField.position) };
  }

  close(): void {
    this.#release?.();
    this.#release = undefined;
    this.#handle.dispose();
    this.#handle.engine.recycleInput();
    this.#handle.engine.core.recycleResults();
  }

  #next(): Encoded {
    this.#handle.alive();
    const { engine } = this.#handle;
    engine.check(engine.core.drainStream(this.#address, this.#hasAllText));
    return viewResults(engine, this.#request);
  }

  *#drain(): Generator<Encoded, void> {
    for (let results; (results = this.#next()).ids.length + results.rows.length > 0;) yield results;
  }
}
