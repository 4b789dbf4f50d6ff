// Finds the cause of a notice, and whether the fix for that cause helps.
import { firstIndex } from "../base/search.js";
import type { ExpressionInput, NoticeCause, NoticeCode, NoticeFix } from "../base/types.js";
import { Flag } from "../engine/protocol.js";
import type { Request } from "../engine/results.js";
import type { LongText } from "../engine/stream.js";
import { canClean, CLEAN, fixFor, isLoss } from "./meanings.js";
import type { Scanner } from "./scanner.js";
import type { CoreNotice, NoticeTable } from "./table.js";
import { type AnyInput, excerpt, findIn, isRun } from "./text.js";

export interface Diagnosis {
  cause: NoticeCause;
  fix?: NoticeFix | undefined;
}

const SAMPLE_LENGTH = 24;
/** If more of a sample's values are past an end of the bins, they are not outliers but in another unit. */
const OUTLIER_SHARE = 0.01;

const FIXED_CAUSES: Partial<Record<NoticeCode, NoticeCause>> = {
  truncated: "length",
  "wrong-unit": "not-tpm",
  "wrong-length": "value-count",
  "already-split": "already-kmers",
  "extra-special": "special-token",
};

const diagnosis = (cause: NoticeCause, isFixed = false): Diagnosis => ({
  cause,
  fix: isFixed ? fixFor(cause) : undefined,
});

type RangeTest = (start: number, end: number) => boolean;

/** A test of whether a range meets a loss. */
function lossTest(notices: NoticeTable): RangeTest {
  const starts: number[] = [];
  const reaches: number[] = [];
  for (let index = 0; (index = notices.find(isLoss, index)) >= 0; index++) {
    starts.push(notices.start(index));
    reaches.push(Math.max(reaches.at(-1) ?? 0, notices.end(index)));
  }
  return (start, end) =>
    (starts[firstIndex(reaches.length, (index) => (reaches[index] as number) > start)] ?? end) < end;
}

/** What the notices of an input say as a whole. */
interface Findings {
  /** The input's first notice with one of these codes. */
  first(...codes: NoticeCode[]): CoreNotice | undefined;
  passesAsTpm(): boolean;
}

/** Diagnoses the notices of one input. */
export class Diagnoser {
  readonly input: AnyInput;
  readonly #scanner: Scanner;
  readonly #request: Request;
  /** What is wrong with the input as a whole, which then explains each loss in it. */
  readonly #wrongForm: NoticeCause | undefined;
  readonly #findings: Findings | undefined;
  #cut: CoreNotice | null | undefined;
  #lostOnceClean: RangeTest | null | undefined;
  readonly #pastBins: Partial<Record<NoticeCause, Diagnosis>> = {};

  constructor(scanner: Scanner, request: Request, input: AnyInput, findings?: Findings) {
    this.input = input;
    this.#scanner = scanner;
    this.#request = request;
    this.#findings = findings;
    const form = findings?.first("already-split", "wrong-form");
    this.#wrongForm = form && (form.cause ?? FIXED_CAUSES[form.code]);
  }

  diagnose(notice: CoreNotice): Diagnosis {
    const { code, start, end, cause = FIXED_CAUSES[code] } = notice;
    if (code === "too-long") return diagnosis("length", this.#request.maxLength === notice.limit);
    if (code === "out-of-range") return this.#ofValue(start, end);
    if (code === "mask-lost") {
      if (this.#cut === undefined) this.#cut = this.#findings?.first("truncated") ?? null;
      return diagnosis(this.#cut && this.#cut.start < end && start < this.#cut.end ? "mask-cut" : "mask-uncovered");
    }
    if (cause && !isLoss(code)) return diagnosis(cause, code === "mended");
    if (this.#wrongForm) return diagnosis(this.#wrongForm);
    return (
      this.#ofWriting(notice) ?? diagnosis(cause ?? (code === "replaced" ? "substitution" : this.#ofContent(notice)))
    );
  }

  #ofValue(start: number, end: number): Diagnosis {
    const values = this.input as ExpressionInput;
    const edges = this.#scanner.handle.facts.binEdges ?? [];
    const { isTpm } = this.#request;
    const [low, high] = [edges[0] as number, edges[edges.length - 1] as number];
    const binned = (value: number): number => (isTpm && value > -1 ? Math.log10(1 + value) : value);
    // A run may start with a missing value and go on with others.
    while (start < end && Number.isNaN(values[start])) start++;
    if (start === end) return diagnosis("missing-value");

    const isAbove = binned(values[start] as number) > (low + high) / 2;
    const cause = isAbove ? "above-bins" : "below-bins";
    const ofAllValues = (): Diagnosis => {
      let [measured, past] = [0, 0];
      for (const value of values) {
        if (!value) continue;
        measured++;
        if (isAbove ? binned(value) > high : binned(value) < low) past++;
      }
      if (past <= OUTLIER_SHARE * measured) return diagnosis("outlier");
      return diagnosis(cause, isAbove && !isTpm && this.#findings?.passesAsTpm());
    };
    return (this.#pastBins[cause] ??= ofAllValues());
  }

  /** Undefined unless the text is lost for how it is written. */
  #ofWriting({ start, end, cause }: CoreNotice): Diagnosis | undefined {
    const scanner = this.#scanner;
    const { needsSpaces, caseMatters, spelling, mayRefuse } = scanner.handle.facts;
    if (scanner.kind === "text") return cause === "lower-cased" ? diagnosis("substitution") : undefined;
    // A mask has six characters, so one that lies within five of the loss has a part in it.
    if (/[<[]mask[>\]]/i.test(this.#text(start - 5, Math.min(end, start + SAMPLE_LENGTH) + 5)))
      return diagnosis("mask-as-text");
    if (!canClean(scanner.kind)) return undefined;

    const sample = this.#text(start, Math.min(end, start + SAMPLE_LENGTH));
    if (/\n\s*>/.test(this.#text(start - 1, start) + sample)) return diagnosis("fasta-title");
    // Not even "A" is known to a folder that lower-cases its input and lists its tokens in upper case.
    if (needsSpaces && scanner.lossOf("A", true)) return diagnosis("lower-cased");
    if (needsSpaces && new RegExp(`[a-z]{${scanner.wordSize + 1}}`, "i").test(sample)) return diagnosis("needs-spaces");
    // Where case has a meaning, `clean` leaves residues in lower case as they are.
    if (caseMatters && /^[a-z]+$/.test(sample) && (spelling.length > 0 || /[efilpq]/.test(sample)))
      return diagnosis(spelling.length > 0 ? "spelling" : "letter-case");
    if (this.#request.flags & Flag.cleans) return undefined;
    const isKnown = cause && cause !== "not-sequence" && fixFor(cause)?.clean;
    const mended = isKnown ? cause : this.#whatCleanMends(start, end);
    if (!mended) return undefined;
    // Without its white space, an input may no longer be whole codons.
    const helps = mayRefuse === false || this.#tryClean() !== null;
    return diagnosis(mended !== "digit" && cause === "not-sequence" ? cause : mended, helps);
  }

  #whatCleanMends(start: number, end: number): NoticeCause | undefined {
    const scanner = this.#scanner;
    // Most long losses are a run of one character, such as N, and that is then all there is to look at.
    const last = isRun(this.input as LongText, start, end) ? start + 1 : end;
    const find = (character: RegExp): string | undefined => findIn(this.input as LongText, start, last, character);
    if (find(scanner.mendable("0123456789"))) return "digit";
    const letter = find(scanner.mendable());
    if (letter) {
      if (scanner.handle.facts.spelling.length > 0) return "spelling";
      const isLostInEitherCase =
        scanner.lossOf(letter.toUpperCase(), false) && scanner.lossOf(letter.toLowerCase(), false);
      return scanner.kind !== "protein" && isLostInEitherCase && /[TU]/i.test(letter) ? "t-or-u" : "letter-case";
    }
    if (scanner.kind === "protein" && this.#text(end, end + SAMPLE_LENGTH).trim() === "") {
      const last = this.#text(end - SAMPLE_LENGTH, this.input.length);
      if (/(\*|[a-z]\.)[\s*]*$/i.test(last) && find(/[*.]/)) return "stop";
    }
    if (find(/\s/) && scanner.mendable(" ").test(" ")) return "white-space";
    // White space that the model skips can still break a k-mer beside it.
    const touchesSpace = findIn(this.input as LongText, start - 1, end + 1, /\s/);
    return touchesSpace && this.#tryClean()?.(start, end) === false ? "white-space" : undefined;
  }

  #ofContent({ start, end }: CoreNotice): NoticeCause {
    const scanner = this.#scanner;
    // A character that our own cut would break is no fault of the input's.
    const sample = this.#text(start, Math.min(end, start + SAMPLE_LENGTH + 4)).slice(0, SAMPLE_LENGTH);
    const whole = end - start > SAMPLE_LENGTH ? sample.replace(/[\ud800-\udbff\ufffd]+$/, "") : sample;
    if (/[\p{Surrogate}\ufffd]/u.test(whole)) return "invalid-unicode";
    const isTail =
      (scanner.kind === "dna" || scanner.kind === "rna") &&
      end - start < SAMPLE_LENGTH &&
      /^[a-z\s]+$/i.test(sample) &&
      this.#text(end, end + SAMPLE_LENGTH).trim() === "" &&
      [...sample].every((letter) => !scanner.lossOf(letter, true));
    return isTail ? "short-tail" : "not-in-vocabulary";
  }

  /** What stays lost with `clean`, or null if the model then refuses the input. */
  #tryClean(): RangeTest | null {
    if (this.#lostOnceClean === undefined) {
      const left = this.#scanner.attempt(this.input, CLEAN);
      this.#lostOnceClean = left ? lossTest(left) : null;
    }
    return this.#lostOnceClean;
  }

  #text(start: number, end: number): string {
    return excerpt(this.input as LongText, start, end);
  }
}
