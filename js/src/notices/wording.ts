// Puts a notice into words. Positions in a message count from 1, as in a sequence viewer.
import { at } from "../engine/protocol.js";
import type { LongText } from "../engine/stream.js";
import type { Suggestion } from "../loading/suggest.js";
import { option, type Phrase, phrase } from "../base/phrase.js";
import { canClean, type Model } from "../tokenizer/model.js";
import type { ExpressionInput, NoticeFix } from "../base/types.js";
import { toText } from "../base/utf8.js";
import { counted, grouped, quoted } from "../base/wording.js";
import type { Diagnosis, Spacing } from "./diagnose.js";
import { excerpt, type Source } from "./scanner.js";
import type { Finding } from "./table.js";

export interface Words {
  problem: string;
  /** A remedy that lies in the input. */
  advice?: string | undefined;
  /** One that names an option. */
  remedy?: Phrase | undefined;
}

const QUOTED_LENGTH = 24;

const positions = (start: number, end: number): string =>
  end - start > 1 ? `positions ${grouped(start + 1)} to ${grouped(end)}` : `position ${grouped(start + 1)}`;

const rounded = (value: number): string => String(Number.isInteger(value) ? value : Number(value.toPrecision(6)));

export function remedyFor(fix: NoticeFix): Phrase {
  if (fix.clean) return phrase`pass ${option("clean", true)}`;
  if (fix.unit) return phrase`if the values are TPM, pass ${option("unit", "tpm")}`;
  return phrase`pass ${option("truncation", true)}, or use ${option("encodeWindows")}`;
}

/** How many residues or bases stand in a stretch; undefined if it has special tokens, which are neither. */
function countResidues(text: LongText, start: number, end: number): number | undefined {
  const step = 2 ** 20;
  let count = 0;
  for (let from = start; from < end; from += step) {
    const part = excerpt(text, from, Math.min(end, from + step));
    if (/[<[]/.test(part)) return undefined;
    count += part.replace(/[\s\d]+/g, "").length;
  }
  return count;
}

function whatIsSeen({ kind, facts }: Model, input: Source, { start, end }: Finding): string {
  const [first, last] = start > 0 ? [0, start] : [end, input.length];
  if (first >= last) return "none of the input";
  const range = (unit: string, before: number, count: number): string =>
    `${unit} ${grouped(before + 1)} to ${grouped(before + count)}`;
  if (kind === "expression") return range("values", first, last - first);
  // A model with a spelling of its own takes more than one letter for a residue.
  if (canClean(kind) && facts.spelling.length === 0) {
    const [before, count] = [countResidues(input as LongText, 0, first), countResidues(input as LongText, first, last)];
    if (before !== undefined && count) return range(kind === "protein" ? "residues" : "bases", before, count);
  }
  return range("characters", first, last - first);
}

function ofValue({ facts }: Model, value: number, { cause }: Diagnosis, isTpm: boolean): Words {
  const edges = facts.binEdges ?? [];
  const edge = (index: number): string => `${rounded(at(edges, index))}${isTpm ? " after log10(1 + x)" : ""}`;
  if (cause === "missing-value")
    return { problem: "NaN has no bin, and is read as <pad>", advice: "fill in missing values" };
  if (cause === "above-bins") {
    const problem = `${rounded(value)} is at or over the top bin edge, ${edge(edges.length - 1)}, and is read as <pad>`;
    return { problem, advice: isTpm ? "check that the values are TPM" : undefined };
  }
  // The logarithm of such a value is NaN.
  const fate = isTpm && value < -1 ? "<pad>" : "0";
  return { problem: `${rounded(value)} is under the lowest bin edge, ${edge(0)}, and is read as ${fate}` };
}

const RESPELLED: Readonly<Record<Spacing["letters"], string>> = {
  same: "",
  upper: ", in upper case",
  rna: ", in upper case and with U for T",
  dna: ", in upper case and with T for U",
};

const usePreset = ({ name, k }: Suggestion): string =>
  `give the plain sequence to the preset "${name}"${k ? ` with k ${k}` : ""}, which has the same tokens`;

function ofSpaces({ kind }: Model, { k, letters }: Spacing, preset: Suggestion | undefined): Words {
  const singles = kind === "protein" ? "residues" : "bases";
  const spaced = `write it as ${k > 1 ? `overlapping ${k}-mers` : singles} with spaces between them${RESPELLED[letters]}`;
  return {
    problem: `this model needs spaces between its ${k > 1 ? "k-mers" : singles}`,
    advice: preset ? `${spaced}, or ${usePreset(preset)}` : spaced,
  };
}

function ofText(model: Model, text: string, { code }: Finding, diagnosis: Diagnosis): Words {
  const fate =
    code === "replaced"
      ? "read as something else"
      : code === "unknown"
        ? "unknown to this model"
        : "dropped by this model";
  const removal = "correct or remove it, or use another model";
  switch (diagnosis.cause) {
    case "letter-case":
      return { problem: `${/[a-z]/.test(text) ? "lower" : "upper"}-case letters are ${fate}` };
    case "white-space":
      return { problem: /\s/.test(text) ? `white space is ${fate}` : `white space or digits leave this ${fate}` };
    case "digit":
      return { problem: `digits are ${fate}` };
    case "t-or-u":
      return { problem: `${/T/i.test(text) ? "T" : "U"} is ${fate}` };
    case "stop":
      return { problem: `a closing * is a stop, which is ${fate}`, remedy: phrase`${option("clean", true)} drops it` };
    case "short-tail": {
      const count = text.replace(/\s/g, "").length;
      const advice = `trim ${counted(count, "base")} from the end`;
      return {
        problem: `too few bases for a whole k-mer, so they are ${fate}`,
        advice: diagnosis.isMendable ? advice : undefined,
      };
    }
    case "needs-spaces":
      return ofSpaces(model, diagnosis.spacing ?? { k: 1, letters: "same" }, diagnosis.preset);
    case "spelling":
      return { problem: fate, advice: toText(model.facts.spelling) };
    case "already-kmers":
      return { problem: `${fate}, as the input is already k-mers` };
    case "invalid-unicode":
      return { problem: "this is not valid Unicode", advice: "check how the text was decoded" };
    case "read-as-padding":
      return { problem: `${fate}, which reads it as padding`, advice: removal };
    case "substitution":
      return { problem: "this model reads it as something else, so the ids cannot give it back" };
    case "lower-cased":
      if (code === "replaced")
        return { problem: "this model reads it in lower case, which is another token of its vocabulary" };
      return {
        problem: `${fate}, whose files make it lower-case its input, though its k-mers are in upper case`,
        advice: diagnosis.preset && usePreset(diagnosis.preset),
      };
    case "not-sequence":
      return { problem: "this is no part of a sequence, but this model reads it as a token", advice: "remove it" };
    default:
      return { problem: `${fate}, which cannot see what stands here`, advice: removal };
  }
}

export function wordsFor(model: Model, input: Source, finding: Finding, diagnosis: Diagnosis, isTpm: boolean): Words {
  const { code, start, end, count, limit } = finding;
  const about = (subject: string, words: Words): Words => ({ ...words, problem: `${subject}: ${words.problem}` });
  switch (code) {
    case "too-long":
    case "truncated": {
      const sight = `${grouped(count)} of ${grouped(limit)} tokens; the model sees ${whatIsSeen(model, input, finding)}`;
      return { problem: code === "truncated" ? `${sight}, as the rest was cut` : sight };
    }
    case "wrong-unit": {
      let sum = 0;
      for (const value of input as ExpressionInput) if (value > 0) sum += value;
      return {
        problem: `the values sum to ${grouped(Math.round(sum))}, so they are not TPM, which sum to a million`,
        advice: "convert counts to TPM first",
      };
    }
    case "wrong-length":
      return {
        problem: `this model takes ${grouped(limit)} genes by position, and the input has values for ${grouped(count)}`,
        advice: "give one value for each of its genes, in its order",
      };
    case "already-split":
      return {
        problem:
          "the input is already k-mers, and this model cuts a sequence itself, so it reads each base several times",
        advice: "give the plain sequence",
      };
    case "mask-lost": {
      const reason = diagnosis.cause === "mask-cut" ? "it was cut off" : "no token covers it";
      return { problem: `the mask at ${positions(start, end)} masks nothing, as ${reason}` };
    }
    case "extra-special":
      return {
        problem: `before ${positions(start, end)}: this model adds another [CLS] after each special token in the text`,
        remedy: diagnosis.isMendable ? phrase`to mask, pass the ${option("mask")} option` : undefined,
      };
    case "out-of-range":
      return about(positions(start, end), ofValue(model, at(input as ExpressionInput, start), diagnosis, isTpm));
    default: {
      const text = excerpt(input as LongText, start, Math.min(end, start + QUOTED_LENGTH + 1));
      return about(
        `${quoted(text, QUOTED_LENGTH)} at ${positions(start, end)}`,
        ofText(model, text, finding, diagnosis),
      );
    }
  }
}
