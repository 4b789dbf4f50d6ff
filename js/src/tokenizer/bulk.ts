// For files: bytes in, and ids, row ends, window places and notices out, with no object for each record.
// It is not public. It finds every notice, but throws for none and never warns.
import { checkOptions, type Checks, BOOLEAN, COUNT, LENGTH } from "../base/checks.js";
import { CoreError } from "../engine/engine.js";
import { ALONE, type PackedInputs, type Place, type RowInputs } from "../engine/inputs.js";
import { at, type Facts, Flag, RowField } from "../engine/protocol.js";
import { type Encoded, type Request, withFlags } from "../engine/results.js";
import { type LongText, Stream } from "../engine/stream.js";
import { type NoticeContext, NoticeList } from "../notices/list.js";
import { countLostText } from "../notices/lost-text.js";
import { explained } from "../notices/refusal.js";
import type { BatchRow, EncodeOptions, LostText, Tokenizer } from "../base/types.js";
import { ByteParts } from "./byte-parts.js";
import { ENCODE_CHECKS, READING_CHECKS, requestFor, windowRequestFor } from "./request.js";
import { batchRows, checkMasks, inputsOf } from "./rows.js";
import type { Runner } from "./runner.js";
import { CoreBackedTokenizer } from "./tokenizer.js";

export interface BulkOptions extends Pick<
  EncodeOptions,
  "clean" | "unit" | "maxLength" | "truncation" | "truncationSide"
> {
  offsets?: boolean | undefined;
  tokenTypeIds?: boolean | undefined;
  /** `maxLength` is then that of a window. */
  windows?: { stride: number } | undefined;
}

/** `ids`, `offsets`, `types` and `places` are views of the module's memory, good until the next call into it. */
export interface Rows {
  ids: Int32Array;
  /** Where each row ends in `ids`. A stream without windows gives its one row in parts, and lists it with the last. */
  ends: Uint32Array;
  /** A start and an end for each id. They are equal for a token that was added. */
  offsets: Uint32Array | undefined;
  types: Uint32Array | undefined;
  /** For windows: the record, the start and the end of each. */
  places: Uint32Array | undefined;
}

export interface Block extends Rows {
  notices: RecordNotices;
}

const CHECKS: Checks<BulkOptions> = {
  ...READING_CHECKS,
  maxLength: LENGTH,
  truncation: ENCODE_CHECKS.truncation,
  truncationSide: ENCODE_CHECKS.truncationSide,
  offsets: BOOLEAN,
  tokenTypeIds: BOOLEAN,
  windows: ["{ stride }", (value) => COUNT[1]((value as BulkOptions["windows"])?.stride)],
};

export const factsOf = (tokenizer: Tokenizer): Facts => CoreBackedTokenizer.runnerOf(tokenizer).model.facts;

function toRows({ ids, rows, offsets, types, places }: Encoded): Rows {
  const ends = new Uint32Array(rows.length / RowField.size);
  for (let row = 0; row < ends.length; row++) ends[row] = at(rows, RowField.size * row + RowField.end);
  return { ids, ends, offsets, types, places };
}

/** `row` is the index of a record. */
export class RecordNotices extends NoticeList {
  /** What `Tokenizer.countLost` gives for a record, without encoding it again. */
  countLost(record: number): LostText[] {
    const { scanner, request } = this.context;
    const text = this.context.inputAt(record, false) as LongText;
    return countLostText(scanner, text, this, this.rangeOf(record), (request.flags & Flag.cleans) !== 0);
  }
}

/** One long record. Use up each iterable before the next call. */
export class RecordStream {
  readonly #stream: Stream;
  readonly #bytes = new ByteParts();
  readonly #context: NoticeContext;
  #failure: CoreError | undefined;

  constructor(runner: Runner, request: Request) {
    this.#stream = new Stream(runner.handle, request);
    this.#context = runner.contextOf(request, () => this.#bytes);
  }

  /** The chunk is kept, to quote and to try remedies on, and must not change. `ahead` is from `encodeAhead`. */
  push(chunk: Uint8Array, ahead?: Uint8Array): Iterable<Rows> {
    this.#bytes.push(chunk);
    return this.#failure ? [] : this.#rowsOf(this.#stream.push(chunk, ahead));
  }

  /** Throws if the model refuses the record. That waits until now, as the advice depends on all of it. */
  *finish(): Generator<Rows> {
    if (!this.#failure) yield* this.#rowsOf(this.#stream.finish());
    if (this.#failure) throw explained(this.#failure, this.#context);
  }

  /** Call it after `finish` and before `close`. The list outlives the stream. */
  notices(): RecordNotices {
    return new RecordNotices(this.#stream.progress().notices.slice(), this.#context);
  }

  close(): void {
    this.#stream.close();
  }

  *#rowsOf(results: Iterable<Encoded>): Generator<Rows> {
    try {
      for (const encoded of results) yield toRows(encoded);
    } catch (error) {
      if (!(error instanceof CoreError)) throw error;
      this.#failure = error;
    }
  }
}

export class BulkEncoder {
  /** How many bytes before a chunk `encodeAhead` needs. Undefined if other threads would not speed one record up. */
  readonly overlap: number | undefined;
  readonly #runner: Runner;
  readonly #request: Request;

  constructor(tokenizer: Tokenizer, options: BulkOptions) {
    this.#runner = CoreBackedTokenizer.runnerOf(tokenizer);
    const { model } = this.#runner;
    const { windows, offsets, tokenTypeIds, ...checked } = checkOptions(options, CHECKS);
    const request = windows
      ? windowRequestFor(model, { ...checked, ...windows }).request
      : withFlags(requestFor(model, checked), tokenTypeIds ? Flag.givesTypes : 0);
    this.#request = withFlags(request, Flag.givesNotices | (offsets ? Flag.givesOffsets : 0));
    // Room for the tokens of the lookahead, and for the two tokenizations to fall into step.
    const { isSlow, lookahead = 0 } = model.facts;
    this.overlap = isSlow ? 16 * lookahead + 1024 : undefined;
  }

  /** Records that lie back to back. The bytes must not change while their notices are in use. */
  encodeRecords(bytes: Uint8Array, ends: Uint32Array, place: Place = ALONE): Block {
    return this.#encode({ bytes, ends }, (record) => bytes.subarray(ends[record - 1] ?? 0, ends[record]), place);
  }

  encodeRows(rows: readonly BatchRow[], place: Place = ALONE): Block {
    const inputs = batchRows(this.#runner.model, this.#request, rows, undefined, place);
    checkMasks(inputs, this.#request, place);
    return this.#encode(inputs, inputsOf(inputs), place);
  }

  openRecord(): RecordStream {
    return new RecordStream(this.#runner, this.#request);
  }

  /** For another thread: tokenizes the `overlap` bytes before a chunk, and the chunk. The result is opaque. */
  encodeAhead(bytes: Uint8Array): Uint8Array<ArrayBuffer> {
    return this.#runner.handle.encodeAhead(bytes, this.#request);
  }

  #encode(inputs: RowInputs | PackedInputs, inputAt: NoticeContext["inputAt"], place: Place): Block {
    const context = this.#runner.contextOf(this.#request, inputAt);
    try {
      const encoded = this.#runner.handle.encodeInPlace(inputs, this.#request, place);
      return { ...toRows(encoded), notices: new RecordNotices(new Uint32Array(encoded.notices ?? []), context) };
    } catch (error) {
      throw explained(error, context);
    }
  }
}
