// Puts a notice into words. Positions in a message count from 1, as in a sequence viewer.
import { option, type Phrase, phrase } from "../base/phrase.js";
import type { ExpressionInput, Notice, NoticeCause } from "../base/types.js";
import { toText } from "../base/utf8.js";
import { counted, grouped, quoted } from "../base/wording.js";
import type { LongText } from "../engine/stream.js";
import { canClean } from "./meanings.js";
import type { Scanner } from "./scanner.js";
import type { CoreNotice } from "./table.js";
import { type AnyInput, excerpt, partsOf } from "./text.js";

/** What is wrong, and a remedy that lies in the input. */
type Words = [problem: string, advice?: string | undefined];

/** A notice with what it takes to word it. `origin` is added to each position. */
export interface Subject extends CoreNotice {
  cause: NoticeCause;
  scanner: Scanner;
  input: AnyInput;
  origin: number;
  isTpm: boolean;
}

const QUOTED_LENGTH = 24;

/** These are said of the input as a whole, and of each loss in it. */
const WRONG_FORMS: Partial<Record<NoticeCause, Words>> = {
  "already-kmers": [
    "the input is already k-mers, and this model cuts a sequence itself, so it reads each base several times",
    "give the plain sequence",
  ],
  "fasta-title": [
    "the input has a FASTA or FASTQ title, which is no part of a sequence",
    "give each record's sequence alone",
  ],
  "three-letter-codes": ["the protein is written in three-letter codes", "write one letter for each residue"],
};

const MENDINGS: Partial<Record<NoticeCause, string>> = {
  "letter-case": "letters are read in the model's case",
  "t-or-u": "T and U are read as the one that the model knows",
  "white-space": "white space is left out",
  stop: "the closing stop is left out",
  spelling: "residues without a structure letter get a #",
  digit: "digits are no part of a sequence, and may be its numbering",
};

/** What to do about a notice, if anything is left to do. */
export function remedyOf({ code, cause, verdict, fix, advice }: Notice): Phrase | undefined {
  if (code === "mended" && verdict === "accept") return undefined;
  if (fix?.clean) return phrase`pass ${option("clean", true)}`;
  if (fix?.unit) return phrase`if the values are TPM, pass ${option("unit", "tpm")}`;
  if (fix?.truncation) return phrase`pass ${option("truncation", true)}, or use ${option("encodeWindows")}`;
  if (advice) return [advice];
  if (cause === "not-tpm") return phrase`if they are log10(1 + TPM), leave out ${option("unit")}`;
  const meansToMask = cause === "mask-as-text" || cause === "special-token";
  return meansToMask ? phrase`to mask, pass the ${option("mask")} option` : undefined;
}

const rounded = (value: number): string => String(Number.isInteger(value) ? value : Number(value.toPrecision(6)));

/** How many residues or bases stand in a range; NaN if it has special tokens, which are neither. */
function countResidues(text: LongText, start: number, end: number): number {
  let count = 0;
  for (const part of partsOf(text, start, end)) count += /[<[]/.test(part) ? NaN : part.replace(/[\s\d]+/g, "").length;
  return count;
}

function whatIsSeen({ scanner: { kind, handle }, input, start, end, origin }: Subject): string {
  const [first, last] = start > 0 ? [0, start] : [end, input.length];
  if (first >= last) return "none of the input";
  const range = (unit: string, before: number, count: number): string =>
    `${unit} ${grouped(origin + before + 1)} to ${grouped(origin + before + count)}`;
  // A model with a spelling of its own takes more than one letter for a residue.
  if (canClean(kind) && handle.facts.spelling.length === 0) {
    const [before, count] = [countResidues(input as LongText, 0, first), countResidues(input as LongText, first, last)];
    if (before >= 0 && count > 0) return range(kind === "protein" ? "residues" : "bases", before, count);
  }
  return range(kind === "expression" ? "values" : "characters", first, last - first);
}

function ofValue({ scanner, input, start, cause, isTpm }: Subject): Words {
  if (cause === "missing-value") return ["NaN has no bin, and is read as <pad>", "fill in missing values"];
  const values = input as ExpressionInput;
  while (Number.isNaN(values[start])) start++;
  const value = values[start] as number;
  const edges = scanner.handle.facts.binEdges ?? [];
  const edge = (index: number): string => `${rounded(edges[index] as number)}${isTpm ? " after log10(1 + x)" : ""}`;
  const advice = cause === "outlier" ? undefined : "check the unit of the values";
  if ((isTpm ? Math.log10(1 + value) : value) > ((edges[0] as number) + (edges[edges.length - 1] as number)) / 2)
    return [
      `${rounded(value)} is at or over the top bin edge, ${edge(edges.length - 1)}, and is read as <pad>`,
      advice,
    ];
  // The logarithm of such a value is NaN.
  const fate = isTpm && value < -1 ? "<pad>" : "0";
  return [`${rounded(value)} is under the lowest bin edge, ${edge(0)}, and is read as ${fate}`, advice];
}

function ofText({ scanner, code, cause, start }: Subject, text: string): Words {
  const fate =
    code === "replaced" ? "read as something else" : `${code === "unknown" ? "unknown to" : "dropped by"} this model`;
  const removal = "correct or remove it, or use another model";
  switch (cause) {
    case "letter-case":
      return [`${/[a-z]/.test(text) ? "lower" : "upper"}-case letters are ${fate}`, "write them in the model's case"];
    case "white-space":
      if (code === "replaced" && /^\s$/.test(text)) return ["white space changes the tokens around it"];
      return [/\s/.test(text) ? `white space is ${fate}` : `white space beside it leaves this ${fate}`];
    case "digit":
      return [`digits are ${fate}`];
    case "t-or-u":
      return [`${scanner.lossOf("T", false) && scanner.lossOf("t", false) ? "T" : "U"} is ${fate}`];
    case "stop":
      return [`a closing * or . is a stop, which is ${fate}`];
    case "short-tail": {
      const advice = `trim ${counted(text.replace(/\s/g, "").length, "base")} from the end`;
      return [`too few bases for a whole k-mer, so they are ${fate}`, start > 0 ? advice : undefined];
    }
    case "needs-spaces": {
      const k = scanner.wordSize;
      const words = k > 1 ? `overlapping ${k}-mers` : scanner.kind === "protein" ? "residues" : "bases";
      return [`this model needs spaces between its ${words}`, `write it as ${words} with spaces between them`];
    }
    case "spelling":
      return [`residues that are not in the model's notation are ${fate}`, toText(scanner.handle.facts.spelling)];
    case "mask-as-text":
      return ["this model does not find that mask in the text, so it masks nothing"];
    case "invalid-unicode":
      return ["this is not valid Unicode", "check how the text was decoded"];
    case "read-as-padding":
      return [`${fate}, which reads it as padding`, removal];
    case "substitution":
      return ["this model reads it as something else, so the ids cannot give it back"];
    case "lower-cased":
      return [
        "this model's files make it lower-case its input, though its tokens tell the cases apart",
        "set do_lower_case to false in them, or load it with verbatim if it was trained so",
      ];
    case "not-sequence":
      return ["this is no part of a sequence, but this model reads it as a token", "remove it"];
    default:
      return WRONG_FORMS[cause] ?? [`${fate}, which cannot see what stands here`, removal];
  }
}

export function wordsFor(subject: Subject): Words {
  const { code, cause, start, end, count, limit, input, origin } = subject;
  const first = grouped(origin + start + 1);
  const place = end - start > 1 ? `positions ${first} to ${grouped(origin + end)}` : `position ${first}`;
  const about = (what: string, [problem, advice]: Words): Words => [`${what}: ${problem}`, advice];
  switch (code) {
    case "too-long":
    case "truncated": {
      const cut = code === "truncated" ? ", as the rest was cut" : "";
      return [`${grouped(count)} of ${grouped(limit)} tokens; the model sees ${whatIsSeen(subject)}${cut}`];
    }
    case "wrong-unit": {
      let sum = 0;
      for (const value of input as ExpressionInput) if (value > 0) sum += value;
      return [
        `the values sum to ${grouped(Math.round(sum))}, so they are not TPM, which sum to a million`,
        sum > 1e6 ? "convert counts to TPM first" : undefined,
      ];
    }
    case "wrong-length":
      return [
        `this model takes ${grouped(limit)} genes by position, and the input has values for ${grouped(count)}`,
        "give one value for each of its genes, in its order",
      ];
    case "already-split":
    case "wrong-form":
      return ofText(subject, "");
    case "mended":
      return [`${MENDINGS[cause]}, first at ${place}`];
    case "mask-lost":
      return [
        `the mask at ${place} masks nothing, as ${cause === "mask-cut" ? "it was cut off" : "no token covers it"}`,
      ];
    case "extra-special":
      return [`before ${place}: this model adds another [CLS] after each special token in the text`];
    case "out-of-range":
      return about(place, ofValue(subject));
    default: {
      const text = excerpt(input as LongText, start, Math.min(end, start + QUOTED_LENGTH + 1));
      return about(`${quoted(text, QUOTED_LENGTH)} at ${place}`, ofText(subject, text));
    }
  }
}
