// From letters to rows and findings, with no object for each record. It throws for no record and never warns.
import { ScitokError } from "../../base/errors.js";
import type { Kind, Notice, Tokenizer } from "../../base/types.js";
import { toBytes } from "../../base/utf8.js";
import { CoreError } from "../../engine/engine.js";
import { ALONE, type PackedInputs, type RowInputs } from "../../engine/inputs.js";
import { at, Flag, PlaceField, RowField } from "../../engine/protocol.js";
import { type Encoded, type Request, withFlags } from "../../engine/results.js";
import { type LongText, Stream } from "../../engine/stream.js";
import { NoticeList } from "../../notices/list.js";
import { explained } from "../../notices/refusal.js";
import { requestFor, windowRequestFor } from "../../tokenizer/request.js";
import { batchRows, inputsOf } from "../../tokenizer/rows.js";
import type { Runner } from "../../tokenizer/runner.js";
import { CoreBackedTokenizer } from "../../tokenizer/tokenizer.js";
import { otherStrand, shareOfN } from "./bases.js";
import { type Letters, textOf } from "./batches.js";
import type { ByteParts } from "./byte-parts.js";
import { type Detail, type Finding, findingsOf, type Refusal, refusalOf, refusedFinding } from "./findings.js";
import { kindError, kindToExpect } from "./kinds.js";
import { counting, filterRows, joinRows, noRows, type Rows, sliceRows } from "./rows.js";
import type { EncodeRecordsOptions } from "./types.js";

/** Plain data, from which any thread makes the same encoder. */
export interface Settings
  extends
    Detail,
    Pick<
      EncodeRecordsOptions,
      "clean" | "unit" | "maxLength" | "windows" | "stride" | "offsets" | "maxN" | "bothStrands"
    > {
  tokenTypeIds: boolean;
  /** The user has asked for the letters' case as it is, whatever the model makes of it. */
  keepsCase: boolean;
  /** A refused input does not end its batch. */
  outlastsRefusals: boolean;
}

export interface Result {
  rows: Rows;
  findings: Iterable<Finding>;
  /** Of windows: how many had too many N, and how many of the minus strand were cut to fit. */
  leftOut?: number;
  cut?: number;
}

/** Views of the core's memory, which are good until the next call into it. */
function rowsOf({ ids, rows, offsets, types, places }: Encoded, first: number): Rows {
  const count = rows.length / RowField.size;
  const result: Rows = { ids, ends: new Uint32Array(count), inputs: counting(count, first) };
  for (let row = 0; row < count; row++) result.ends[row] = at(rows, RowField.size * row + RowField.end);
  if (offsets) result.offsets = offsets;
  if (types) result.tokenTypeIds = types;
  if (!places) return result;
  const spans = (result.spans = new Uint32Array(2 * count));
  for (let row = 0; row < count; row++) {
    result.inputs[row] = first + at(places, PlaceField.size * row);
    spans[2 * row] = at(places, PlaceField.size * row + 1);
    spans[2 * row + 1] = at(places, PlaceField.size * row + 2);
  }
  return result;
}

export class Encoder {
  readonly runner: Runner;
  readonly request: Request;
  /** How many bytes before a part `encodeAhead` needs. Undefined if other threads would not speed one record up. */
  readonly overlap: number | undefined;
  readonly #settings: Settings;
  readonly #kind: Kind | undefined;

  /** Throws for settings that do not suit the model, so that they are not taken for a fault of the first record. */
  constructor(tokenizer: Tokenizer, settings: Settings) {
    this.runner = CoreBackedTokenizer.runnerOf(tokenizer);
    this.#settings = settings;
    this.#kind = kindToExpect(this.runner);
    const { model } = this.runner;
    const { clean, unit, maxLength, windows, stride, offsets, tokenTypeIds } = settings;
    const options = {
      clean,
      unit: unit && unit !== "log" ? ("tpm" as const) : undefined,
      maxLength,
      asMeant: !settings.keepsCase,
    };
    const request = windows ? windowRequestFor(model, { ...options, stride }).request : requestFor(model, options);
    const wanted = Flag.givesNotices | (offsets ? Flag.givesOffsets : 0) | (tokenTypeIds ? Flag.givesTypes : 0);
    this.request = withFlags(request, wanted);
    // Room for the tokens of the lookahead, and for the two tokenizations to fall into step.
    const { isSlow, lookahead = 0 } = model.facts;
    this.overlap = isSlow ? 16 * lookahead + 1024 : undefined;
  }

  /** The core gives nothing for a batch in which it refuses an input, so the inputs before that one are encoded again. */
  encodeBatch(letters: Letters): Result & { findings: Finding[] } {
    const count = "listed" in letters ? letters.listed.length : letters.ends.length;
    const parts: Rows[] = [];
    const findings: Finding[] = [];
    let next = this.#nextRefusal(letters, 0);
    for (let first = 0, length = count; first < count;) {
      let refusal = next.index === first ? next.refusal : undefined;
      if (refusal) {
        next = this.#nextRefusal(letters, first + 1);
      } else {
        const end = Math.min(next.index, first + length);
        let atFault = 0;
        try {
          const { rows, notices } = this.#encodeRange(letters, first, end, (row = 0) => ((atFault = row), ""));
          parts.push(rows);
          for (const finding of this.#findingsOf(notices, first)) findings.push(finding);
          [first, length] = [end, 2 * length];
        } catch (error) {
          if (!(error instanceof ScitokError)) throw error;
          if (atFault === 0) refusal = refusalOf(error);
          // Short steps keep the time linear where many inputs are refused.
          length = Math.max(1, atFault);
        }
      }
      if (!refusal) continue;
      findings.push(refusedFinding(first++, refusal));
      if (!this.#settings.outlastsRefusals) break;
    }
    const rows = parts.length === 1 ? (parts[0] as Rows) : joinRows(parts);
    return { ...this.#finishWindows(rows, (index) => textOf(letters, index) as LongText), findings };
  }

  /** For another thread: tokenizes the `overlap` bytes before a part, and the part. The result is opaque. */
  encodeAhead(bytes: Uint8Array): Uint8Array<ArrayBuffer> {
    return this.runner.handle.encodeAhead(bytes, this.request);
  }

  /** Starts a long record. The caller adds each part to `text` before it pushes it, and closes the record. */
  openRecord(text: ByteParts, origin: number): LongRecord {
    const stream = new Stream(this.runner.handle, this.request);
    const context = { ...this.runner.contextOf(this.request, () => text), originOf: () => origin };
    let failure: CoreError | undefined;
    const finishWindows = (rows: Rows): Omit<Result, "findings"> => this.#finishWindows(rows, () => text);
    function* resultsOf(drain: () => Iterable<Encoded>): Generator<Result> {
      try {
        for (const encoded of failure ? [] : drain()) yield { ...finishWindows(rowsOf(encoded, 0)), findings: [] };
      } catch (error) {
        if (!(error instanceof CoreError)) throw error;
        failure = error;
      }
    }
    return {
      push: (part, ahead) => resultsOf(() => stream.push(part, ahead)),
      finish: () => resultsOf(() => stream.finish()),
      // A refusal waits until now, as its advice depends on the whole record.
      verdict: () => {
        const error =
          (this.#kind && kindError(text, 0, text.length, this.#kind)) ??
          (failure && (explained(failure, context) as ScitokError));
        if (error) return { rows: noRows(), findings: [refusedFinding(0, refusalOf(error))] };
        const notices = new NoticeList(stream.progress().notices.slice(), context);
        return { rows: noRows(), findings: this.#findingsOf(notices, 0) };
      },
      close: () => stream.close(),
    };
  }

  /** An input whose meaning is in doubt has the one finding that refuses it. */
  #findingsOf(notices: NoticeList, first: number): Iterable<Finding> {
    const objectionTo = (row: number): Notice | undefined => {
      const notice = this.runner.isVerbatim ? undefined : notices.objection(row);
      return this.#settings.keepsCase && notice?.cause === "letter-case" ? undefined : notice;
    };
    return findingsOf(notices, first, this.#settings, objectionTo);
  }

  /** The first input from `first` on that is refused before it is encoded, or else the number of inputs. */
  #nextRefusal(letters: Letters, first: number): { index: number; refusal?: Refusal } {
    const kind = this.#kind;
    const isListed = "listed" in letters;
    const count = isListed ? letters.listed.length : letters.ends.length;
    for (let index = first; index < count; index++) {
      let error: ScitokError | undefined;
      if (isListed) {
        const refusal = letters.refusals.get(index);
        if (refusal) return { index, refusal };
        const text = textOf(letters, index) as string;
        error = kind && kindError(text, 0, text.length, kind);
      } else {
        error = kind && kindError(letters.bytes, letters.ends[index - 1] ?? 0, at(letters.ends, index), kind);
      }
      if (error) return { index, refusal: refusalOf(error) };
    }
    return { index: count };
  }

  #encodeRange(letters: Letters, first: number, end: number, place: typeof ALONE): { rows: Rows; notices: NoticeList } {
    const { runner, request } = this;
    let inputs: RowInputs | PackedInputs;
    let inputAt: ReturnType<typeof inputsOf>;
    if ("listed" in letters) {
      inputs = batchRows(runner.model, request, letters.listed.slice(first, end), undefined, place);
      inputAt = inputsOf(inputs);
    } else {
      const start = letters.ends[first - 1] ?? 0;
      const ends = letters.ends.subarray(first, end);
      const bytes = letters.bytes.subarray(start, at(letters.ends, end - 1));
      inputs = { bytes, ends: start > 0 ? ends.map((place) => place - start) : ends };
      inputAt = (row) => textOf(letters, first + row);
    }
    const originOf = (row: number): number => ("listed" in letters ? at(letters.origins, first + row) : 0);
    const context = { ...runner.contextOf(request, inputAt), originOf };
    try {
      const encoded = runner.handle.encodeInPlace(inputs, request, place);
      const notices = new NoticeList(new Uint32Array(encoded.notices ?? []), context);
      return { rows: joinRows([rowsOf(encoded, first)]), notices };
    } catch (error) {
      throw explained(error, context);
    }
  }

  /** Leaves out the windows of tokens that have too many N, and adds to each of the others its minus strand. */
  #finishWindows(all: Rows, textAt: (input: number) => LongText): Omit<Result, "findings"> {
    const { windows, maxN, bothStrands } = this.#settings;
    if (!windows || (maxN === undefined && !bothStrands)) return { rows: all };
    const basesOf = ({ inputs, spans = inputs }: Rows, row: number): Uint8Array => {
      const [text, start, end] = [textAt(at(inputs, row)), at(spans, 2 * row), at(spans, 2 * row + 1)];
      return typeof text === "string" ? toBytes(text.slice(start, end)) : text.subarray(start, end);
    };
    const kept = maxN === undefined ? all : filterRows(all, (row) => shareOfN(basesOf(all, row)) <= maxN);
    const leftOut = all.ends.length - kept.ends.length;
    if (!bothStrands) return { rows: kept, leftOut };

    const plus = joinRows([kept]);
    const { model, handle } = this.runner;
    const inputs = Array.from(plus.inputs, (_, row) => otherStrand(basesOf(plus, row), model.kind));
    // With learned tokens, the other strand of a full window may need a few more than there is room for.
    const request = withFlags({ ...this.request, stride: -1 }, Flag.truncatesLongest);
    const encoded = handle.encodeInPlace({ inputs }, request, ALONE);
    const minus: Rows = { ...rowsOf(encoded, 0), inputs: plus.inputs, spans: plus.spans ?? plus.inputs };
    const pairs = Array.from(plus.inputs).flatMap((_, row) => {
      const mirrored = sliceRows(minus, row, row + 1);
      mirror(mirrored);
      return [sliceRows(plus, row, row + 1), mirrored];
    });
    const notices = new NoticeList(encoded.notices, this.runner.contextOf(request, inputsOf({ inputs })));
    let cut = 0;
    for (let i = 0; i < notices.length; i++) cut += Number(notices.code(i) === "truncated");
    return { rows: joinRows(pairs), leftOut, cut };
  }
}

/** Use up each iterable before the next call. Rows may be views of the core's memory. */
export interface LongRecord {
  /** `ahead` is from `encodeAhead`. */
  push(part: Uint8Array, ahead?: Uint8Array): Iterable<Result>;
  finish(): Iterable<Result>;
  /** After `finish`: the record's findings. */
  verdict(): Result;
  close(): void;
}

/** Turns the offsets of one window's minus strand into positions of the plus strand. */
function mirror({ offsets, spans }: Rows): void {
  const end = spans?.[1] ?? 0;
  for (let i = 0; offsets && i < offsets.length; i += 2)
    [offsets[i], offsets[i + 1]] = [end - at(offsets, i + 1), end - at(offsets, i)];
}
