// Finds the cause of a notice, and a remedy. A remedy is tried on the model before it is offered.
import { at, Flag, TRUNCATES } from "../engine/protocol.js";
import type { Request } from "../engine/results.js";
import type { LongText } from "../engine/stream.js";
import type { Suggestion } from "../loading/suggest.js";
import { canClean, type Model } from "../tokenizer/model.js";
import type { ExpressionInput, NoticeCause, NoticeFix } from "../base/types.js";
import { excerpt, type IsEnough, type Scanner, type Source, wholeRequest } from "./scanner.js";
import { type CoreCode, type Finding, isLoss, type NoticeTable } from "./table.js";

/** Overlapping words of `k` letters with spaces between them. */
export interface Spacing {
  k: number;
  /** What else must change. */
  letters: keyof typeof RESPELLINGS;
}

const RESPELLINGS = {
  same: (text: string) => text,
  upper: (text: string) => text.toUpperCase(),
  rna: (text: string) => text.toUpperCase().replaceAll("T", "U"),
  dna: (text: string) => text.toUpperCase().replaceAll("U", "T"),
};

export interface Diagnosis {
  cause: NoticeCause;
  fix?: NoticeFix;
  /** For "short-tail": trimming it helps. For "special-token": it is the mask. */
  isMendable?: boolean;
  /** For "needs-spaces": a way to write the text that the model reads. */
  spacing?: Spacing;
  /** A preset with the same tokens, which reads the text as a plain sequence. */
  preset?: Suggestion | undefined;
}

/** A whole number of k-mers for every k up to 8. No more of an input than this is rewritten to try a remedy. */
const LONGEST_TRIAL = 840 * 78;
const SAMPLE_LENGTH = 24;

const FIXED_CAUSES: Partial<Record<CoreCode, NoticeCause>> = {
  truncated: "length",
  "wrong-unit": "not-tpm",
  "wrong-length": "value-count",
  "already-split": "already-kmers",
};

const isMisfit = (code: CoreCode): boolean => code === "already-split" || code === "wrong-unit";

function kmersOf(text: string, k: number): string {
  return Array.from({ length: text.length - k + 1 }, (_, start) => text.slice(start, start + k)).join(" ");
}

/** Diagnoses the notices of one input. */
export class Diagnoser {
  readonly #scanner: Scanner;
  readonly #model: Model;
  readonly #request: Request;
  readonly #input: Source;
  readonly #firstWith: (code: CoreCode) => Finding | undefined;
  readonly #cleans: boolean;
  readonly #horizon: number;
  /** The notices that are left with `clean` or with `unit`; null if the model then refuses the input. */
  #remedied: NoticeTable | null | undefined;
  readonly #remains = new Map<CoreCode, (start: number, end: number) => boolean>();
  readonly #spacings = new Map<string, Spacing | undefined>();
  #isSplit: boolean | undefined;
  #cut: Finding | null | undefined;

  /** `firstWith` looks among the input's notices. None that ends past `horizon` will be asked about. */
  constructor(
    context: { scanner: Scanner; model: Model; request: Request },
    input: Source,
    firstWith: (code: CoreCode) => Finding | undefined,
    horizon: number,
  ) {
    ({ scanner: this.#scanner, model: this.#model, request: this.#request } = context);
    this.#input = input;
    this.#firstWith = firstWith;
    this.#horizon = horizon;
    this.#cleans = (context.request.flags & Flag.cleans) !== 0;
  }

  diagnose(finding: Finding): Diagnosis {
    const { code, start, end } = finding;
    const cause = FIXED_CAUSES[code];
    if (cause) return { cause };
    switch (code) {
      case "too-long": {
        const helps = this.#request.maxLength === finding.limit;
        return helps ? { cause: "length", fix: { truncation: true } } : { cause: "length" };
      }
      case "mask-lost": {
        this.#cut ??= (this.#request.flags & TRUNCATES && this.#firstWith("truncated")) || null;
        return { cause: this.#cut && this.#cut.start < end && start < this.#cut.end ? "mask-cut" : "mask-uncovered" };
      }
      case "extra-special":
        return { cause: "special-token", isMendable: /mask\W$/i.test(this.#text(Math.max(0, start - 5), start)) };
      case "out-of-range":
        return this.#ofValue(finding);
      default:
        return this.#ofText(finding);
    }
  }

  #ofValue(finding: Finding): Diagnosis {
    const value = at(this.#input as ExpressionInput, finding.start);
    const binned = this.#request.isTpm ? Math.log10(1 + value) : value;
    const edges = this.#model.facts.binEdges ?? [];
    if (Number.isNaN(value)) return { cause: "missing-value" };
    const cause = binned >= (at(edges, 0) + at(edges, edges.length - 1)) / 2 ? "above-bins" : "below-bins";
    return !this.#request.isTpm && this.#isRemedied(finding) ? { cause, fix: { unit: "tpm" } } : { cause };
  }

  #ofText(finding: Finding): Diagnosis {
    const { code, start, end } = finding;
    // A character that our own cut broke is no fault of the input's.
    const sample = this.#text(start, Math.min(end, start + SAMPLE_LENGTH)).replace(
      /[\ud800-\udbff\ufffd]$/,
      end > start + SAMPLE_LENGTH ? "" : "$&",
    );
    if (code !== "replaced" && /[\p{Surrogate}\ufffd]/u.test(sample)) return { cause: "invalid-unicode" };

    const isSequence = canClean(this.#model.kind);
    if (isSequence && (this.#isSplit ??= this.#firstWith("already-split") !== undefined))
      return { cause: "already-kmers" };
    if (isSequence && this.#isCleanedAway(finding, sample))
      return { cause: finding.cause ?? this.#whatCleanMends(finding, sample), fix: { clean: true } };
    if (finding.cause) return { cause: finding.cause };
    if (code === "replaced") return { cause: "substitution" };
    return (isSequence ? this.#ofSequence(finding, sample) : undefined) ?? { cause: "not-in-vocabulary" };
  }

  #isCleanedAway(finding: Finding, sample: string): boolean {
    if (this.#cleans) return false;
    // That spares a genome with gaps a second pass.
    const isHopeless = (symbol: string): boolean => /[!-~]/.test(symbol) && this.#scanner.isLostAlone(symbol, true);
    if (this.#input.length > LONGEST_TRIAL && finding.code !== "replaced" && [...sample].some(isHopeless)) return false;
    return this.#isRemedied(finding);
  }

  #whatCleanMends(finding: Finding, sample: string): NoticeCause {
    const isMended = (letter: string): boolean =>
      this.#scanner.isLostAlone(letter, false) && !this.#scanner.isLostAlone(letter, true);
    const letters = [...sample].filter((letter) => /[a-z]/i.test(letter) && isMended(letter));
    const isRead = (letter: string): boolean => !this.#scanner.isLostAlone(letter, false);
    if (letters.some((letter) => isRead(letter.toUpperCase()) || isRead(letter.toLowerCase()))) return "letter-case";
    if (letters.length > 0) return /[TU]/i.test(letters.join("")) ? "t-or-u" : "letter-case";
    if (/^\*\s*$/.test(sample) && this.#endsInput(finding)) return "stop";
    if (/\d/.test(sample)) return "digit";
    // White space elsewhere can shift the k-mers, and so leave a tail.
    return /[a-z]/.test(sample) && !/\s/.test(sample) && isMended("a") ? "letter-case" : "white-space";
  }

  #ofSequence(finding: Finding, sample: string): Diagnosis | undefined {
    const { kind, facts } = this.#model;
    const { start, end } = finding;
    if (end - start > LONGEST_TRIAL) return undefined;
    if (facts.spelling.length > 0 && /^[ACDEFGHIKLMNPQRSTVWY\s]+$/.test(this.#text(start, end)))
      return { cause: "spelling" };
    if (facts.needsSpaces) {
      const text = this.#text(start, end);
      if (!this.#spacings.has(text)) this.#spacings.set(text, this.#findSpacing(text));
      const spacing = this.#spacings.get(text);
      if (!spacing)
        return this.#hasUnreachableKmers(text) ? { cause: "lower-cased", preset: this.#scanner.twin } : undefined;
      return {
        cause: "needs-spaces",
        spacing,
        preset: spacing.letters === "same" && /^[A-Z]+$/.test(text) ? this.#scanner.twin : undefined,
      };
    }
    if (
      kind !== "protein" &&
      end - start < SAMPLE_LENGTH &&
      this.#endsInput(finding) &&
      this.#isTail(finding, sample)
    ) {
      const trimmed = this.#text(Math.max(0, start - LONGEST_TRIAL), start);
      const left = this.#scanner.attempt(trimmed, wholeRequest(this.#cleans));
      const { length } = trimmed.trimEnd();
      return { cause: "short-tail", isMendable: length > 0 && left?.overlapTest(isLoss)(length - 1, length) === false };
    }
    return undefined;
  }

  /** Whether bases are lost for their number alone. */
  #isTail({ code }: Finding, tail: string): boolean {
    if (code === "dropped" && /^[ACG]+$/.test(tail)) return true;
    if (!/^[a-z\s]+$/i.test(tail)) return false;
    return [...tail.replace(/\s/g, "")].every((letter) => !this.#scanner.isLostAlone(letter, this.#cleans));
  }

  /** A BERT folder with no config lower-cases its input, and then finds none of its own k-mers. */
  #hasUnreachableKmers(text: string): boolean {
    const isUnreachable = (kmer: string): boolean =>
      this.#scanner.handle.findToken(kmer) >= 0 && !this.#scanner.readsWhole(kmer, false);
    return /^[ACGT\s]+$/.test(text) && [3, 4, 5, 6].some((k) => k <= text.length && isUnreachable("T".repeat(k)));
  }

  #findSpacing(text: string): Spacing | undefined {
    if (!/^[a-z]{2}[a-z\s]*$/i.test(text)) return undefined;
    const isProtein = this.#model.kind === "protein";
    for (const letters of isProtein ? (["same", "upper"] as const) : (["same", "upper", "rna", "dna"] as const)) {
      const respelled = RESPELLINGS[letters](text.replace(/\s/g, ""));
      const isRead = (k: number, part: string): boolean =>
        k <= part.length && this.#scanner.readsWhole(kmersOf(part, k), this.#cleans);
      const lengths = isProtein ? [1] : [1, 3, 4, 5, 6];
      const k = lengths.find((size) => isRead(size, respelled.slice(0, SAMPLE_LENGTH)) && isRead(size, respelled));
      if (k !== undefined) return { k, letters };
    }
    return undefined;
  }

  /** Whether the option for this kind of input leaves nothing like this notice in its place. */
  #isRemedied({ code, start, end }: Finding): boolean {
    if (this.#remedied === undefined) {
      const isValues = this.#model.kind === "expression";
      // An error anywhere in the input would undo the remedy.
      const mayStop = this.#horizon < Infinity && !this.#model.facts.mayRefuse;
      const isEnough: IsEnough | undefined = mayStop ? (_, position) => position > this.#horizon : undefined;
      this.#remedied = this.#scanner.attempt(this.#input, wholeRequest(!isValues, isValues), isEnough) ?? null;
    }
    if (this.#remedied === null) return false;
    let remains = this.#remains.get(code);
    if (!remains) {
      const isMisfitted = this.#remedied.find(isMisfit) >= 0;
      remains = isMisfitted ? () => true : this.#remedied.overlapTest((left) => left === code || isLoss(left));
      this.#remains.set(code, remains);
    }
    return !remains(start, end);
  }

  #endsInput({ end }: Finding): boolean {
    return this.#input.length - end < SAMPLE_LENGTH && this.#text(end, this.#input.length).trim() === "";
  }

  #text(start: number, end: number): string {
    return excerpt(this.#input as LongText, start, end);
  }
}
