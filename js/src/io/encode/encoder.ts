// From letters to rows and findings, with no object for each record. It throws for no record and never warns.
import { ScitokError } from "../../base/errors.js";
import type { Notice, NoticeCode, Tokenizer } from "../../base/types.js";
import type { Place } from "../../engine/inputs.js";
import { at, fieldOf, Flag, RowField } from "../../engine/protocol.js";
import { type Encoded, type Request, withFlags } from "../../engine/results.js";
import type { LongText } from "../../engine/stream.js";
import { type Expected, firstInDoubt } from "../../judges/kind.js";
import { NoticeList } from "../../notices/list.js";
import { verdictOf } from "../../notices/meanings.js";
import { explained } from "../../notices/refusal.js";
import { requestFor, windowRequestFor } from "../../tokenizer/request.js";
import { batchRows, inputsOf } from "../../tokenizer/rows.js";
import { type Runner, SUSPECT } from "../../tokenizer/runner.js";
import { CoreBackedTokenizer } from "../../tokenizer/tokenizer.js";
import { countOf, type Letters, slicePacked, textOf } from "./batches.js";
import { type Demand, type Finding, findingsOf, type Refusal, refusalOf, refusedFinding } from "./findings.js";
import { kindRefusal, kindToExpect } from "./kinds.js";
import { joinRows, type Result, type Rows, rowsOf } from "./rows.js";
import { finishWindows } from "./token-windows.js";
import type { EncodeRecordsOptions } from "./types.js";

type PassedOn = "clean" | "unit" | "maxLength" | "windows" | "stride" | "offsets" | "maxN" | "bothStrands";

/** Plain data, from which any thread makes the same encoder. */
export interface Settings extends Demand, Pick<EncodeRecordsOptions, PassedOn> {
  tokenTypeIds: boolean;
  /** The user has asked for the letters' case as it is, whatever the model makes of it. */
  keepsCase: boolean;
  /** A refused input does not end its batch. */
  outlastsRefusals: boolean;
}

export class Encoder {
  readonly runner: Runner;
  readonly settings: Settings;
  readonly request: Request;
  /** What each input is held against. */
  readonly kind: Expected | undefined;
  /** How many bytes before a part `encodeAhead` needs. Undefined if other threads would not speed one record up. */
  readonly overlap: number | undefined;

  /** Throws for settings that do not suit the model, so that they are not taken for a fault of the first record. */
  constructor(tokenizer: Tokenizer, settings: Settings) {
    this.runner = CoreBackedTokenizer.runnerOf(tokenizer);
    this.settings = settings;
    this.kind = kindToExpect(this.runner);
    const { model } = this.runner;
    const { clean, maxLength, windows, stride, offsets, tokenTypeIds, keepsCase } = settings;
    // The reader has turned counts and FPKM into TPM.
    const unit = settings.unit && settings.unit !== "log" ? ("tpm" as const) : undefined;
    const options = { clean, unit, maxLength, asMeant: !keepsCase };
    const request = windows ? windowRequestFor(model, { ...options, stride }).request : requestFor(model, options);
    const wanted = Flag.givesNotices | (offsets ? Flag.givesOffsets : 0) | (tokenTypeIds ? Flag.givesTypes : 0);
    this.request = withFlags(request, wanted);
    // Room for the tokens of the lookahead, and for the two tokenizations to fall into step.
    const { isSlow, lookahead = 0 } = model.facts;
    this.overlap = isSlow ? 16 * lookahead + 1024 : undefined;
  }

  /** The core gives nothing for a batch in which it refuses an input, so the inputs before that one are encoded again. */
  encodeBatch(letters: Letters): Result {
    const count = countOf(letters);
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
          const { rows, findings: found } = this.#encodeRange(letters, first, end, (row = 0) => ((atFault = row), ""));
          parts.push(rows);
          for (const finding of found) findings.push(finding);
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
      if (!this.settings.outlastsRefusals) break;
    }
    const rows = parts.length === 1 ? (parts[0] as Rows) : joinRows(parts);
    return { ...finishWindows(this, rows, (index) => textOf(letters, index) as LongText), findings };
  }

  /** For another thread: tokenizes the `overlap` bytes before a part, and the part. The result is opaque. */
  encodeAhead(bytes: Uint8Array): Uint8Array<ArrayBuffer> {
    return this.runner.handle.encodeAhead(bytes, this.request);
  }

  /**
   * An input whose meaning is in doubt has the one finding that refuses it. To find out takes a diagnosis of each notice,
   * so of the rows that the core has cleared it is done only if something was mended that should not be, as digits are.
   */
  findingsOf(notices: NoticeList, first: number, cleared?: ReadonlySet<number>): Iterable<Finding> {
    function isDoubtful(code: NoticeCode, index: number): boolean {
      const cause = code === "mended" && notices.read(index).cause;
      return !!cause && verdictOf(code, cause, undefined) === "refuse";
    }
    const objectionTo = (row: number, from: number, to: number): Notice | undefined => {
      if (this.runner.isVerbatim || (cleared?.has(row) && notices.find(isDoubtful, from, to) < 0)) return undefined;
      const notice = notices.objection(row);
      return this.settings.keepsCase && notice?.cause === "letter-case" ? undefined : notice;
    };
    return findingsOf(notices, first, this.settings, objectionTo);
  }

  /** The first input from `first` on that is refused before it is encoded, or else the number of inputs. */
  #nextRefusal(letters: Letters, first: number): { index: number; refusal?: Refusal } {
    const { kind } = this;
    const count = countOf(letters);
    for (let index = first; index < count; index++) {
      let refusal: Refusal | undefined;
      if ("bytes" in letters) {
        const { bytes, ends } = letters;
        if (!kind || (index = firstInDoubt(bytes, ends, index, kind)) === count) break;
        refusal = kindRefusal(bytes, index && at(ends, index - 1), at(ends, index), kind);
      } else {
        const text = textOf(letters, index) as string;
        refusal = letters.refusals.get(index) ?? (kind && kindRefusal(text, 0, text.length, kind));
      }
      if (refusal) return { index, refusal };
    }
    return { index: count };
  }

  #encodeRange(letters: Letters, first: number, end: number, place: Place): Result {
    const { runner, request } = this;
    const inputs =
      "bytes" in letters
        ? slicePacked(letters, first, end)
        : batchRows(runner.model, request, letters.listed.slice(first, end), undefined, place);
    const context = {
      ...runner.contextOf(request, "bytes" in inputs ? (row) => textOf(inputs, row) : inputsOf(inputs)),
      originOf: (row: number): number => ("bytes" in letters ? 0 : (letters.origins[first + row] as number)),
    };
    try {
      const encoded = runner.handle.encodeInPlace(inputs, request, place);
      const notices = new NoticeList(encoded.notices?.slice(), context);
      const rows = joinRows([rowsOf(encoded, first)]);
      return { rows, findings: this.findingsOf(notices, first, this.#clearedRows(encoded, notices)) };
    } catch (error) {
      throw explained(error, context);
    }
  }

  /** Those of the rows with notices that the core knows not to be miswritten. */
  #clearedRows({ rows, places }: Encoded, notices: NoticeList): Set<number> | undefined {
    if (places || notices.length === 0) return undefined;
    const cleared = new Set<number>();
    for (let i = 0; i < notices.length; i++)
      if (fieldOf(rows, notices.row(i), RowField.lostSize) !== SUSPECT) cleared.add(notices.row(i));
    return this.runner.scanner.confusesCase ? undefined : cleared;
  }
}
