// Puts the core's notices into words. Positions in a message count from 1, as in a sequence viewer.
import { at, NoticeField } from "../engine/protocol.js";
import type { ExpressionInput, Kind, Notice, TextInput } from "../types.js";
import { toText } from "../utf8.js";
import { grouped, quoted } from "../wording.js";
import { canClean, type Model } from "./request.js";

const NOTICE_CODES = [
  "unknown",
  "dropped",
  "replaced",
  "out-of-range",
  "extra-special",
  "too-long",
  "truncated",
] as const;

const UNITS: Readonly<Record<Kind, string>> = {
  dna: "bases",
  rna: "bases",
  protein: "residues",
  molecule: "characters",
  text: "characters",
  expression: "values",
};

/** How much of a run is looked at for advice. */
const SAMPLE_LENGTH = 25;

export interface Context extends Model {
  isTpm: boolean;
  /** Whether the call cleaned its input already. */
  cleans: boolean;
  /** How much of a text is unknown or dropped, with or without `clean`. */
  lossIn(text: string, clean: boolean): number;
}

function positions(start: number, end: number): string {
  return end - start > 1 ? `positions ${grouped(start + 1)} to ${grouped(end)}` : `position ${grouped(start + 1)}`;
}

function whatCleanMends(text: string): string {
  if (/[a-z]/.test(text)) return "lower-case letters are";
  if (/[\s\d]/.test(text)) return "white space and digits are";
  return text.includes("T") ? "T is" : "U is";
}

function adviceFor(context: Context, code: "unknown" | "dropped", text: string): string {
  const { kind, facts } = context;
  const fate = code === "unknown" ? "unknown to this model" : "dropped by this model";
  if (/[\p{Surrogate}\ufffd]/u.test(text)) return "this is not valid Unicode; check how the text was decoded";
  if (canClean(kind) && facts.needsSpaces && /[a-z]{2}/i.test(text) && (kind === "protein" || text.length > 8)) {
    const [parts, preset] =
      kind === "protein" ? ["residues", "protbert"] : ["k-mers", kind === "dna" ? "dnabert" : "omnigenome-kmer"];
    return `this model needs spaces between its ${parts}; add them, or use a preset such as "${preset}", which takes a plain sequence`;
  }
  if (
    canClean(kind) &&
    !context.cleans &&
    /[a-zTU\s\d]/.test(text) &&
    context.lossIn(text, true) < context.lossIn(text, false)
  ) {
    return `${whatCleanMends(text)} ${fate}; pass clean: true`;
  }
  if (
    (kind === "dna" || kind === "rna") &&
    /^[ACGU]+$|^[ACGT]+$/.test(text) &&
    context.lossIn(text.repeat(8), false) < 8 * text.length
  ) {
    return `too few bases for a whole k-mer, so they are ${fate}; lengthen or trim the sequence`;
  }
  return `${fate}, which cannot see what stands here; correct or remove it, or use another model`;
}

function outOfRange({ facts, isTpm }: Context, value: number): string {
  const edges = facts.binEdges ?? [];
  const [lowest, highest] = [at(edges, 0), at(edges, edges.length - 1)];
  const binned = isTpm ? Math.log10(1 + value) : value;
  if (Number.isNaN(binned)) return `${value} has no bin, and is read as <pad>; fill in missing values`;
  if (binned < (lowest + highest) / 2) return `${value} is under the lowest bin edge, ${lowest}, and is read as 0`;
  const advice = isTpm ? "check that the values are TPM" : 'if the values are TPM, pass unit: "tpm"';
  return `${value} is at or over the top bin edge, ${highest}, and is read as <pad>; ${advice}`;
}

function overLimit(kind: Kind, record: Uint32Array, length: number, isCut: boolean): string {
  const [start, end] = [at(record, NoticeField.start), at(record, NoticeField.end)];
  const [first, last] = start > 0 ? [0, start] : [end, length];
  const seen = first < last ? `${UNITS[kind]} ${grouped(first + 1)} to ${grouped(last)}` : "none of the input";
  const counts = `${grouped(at(record, NoticeField.tokens))} of ${grouped(at(record, NoticeField.limit))} tokens`;
  return `${counts}; the model sees ${seen}${isCut ? ", as the rest was cut" : ". Pass truncation: true, or use encodeWindows"}`;
}

/** Returns a function from a record of the core's table of notices, and its input, to a notice. */
export function noticeWriter(context: Context): (record: Uint32Array, input: TextInput | ExpressionInput) => Notice {
  const advice = new Map<string, string>();
  return (record, input) => {
    const code = NOTICE_CODES[at(record, NoticeField.code)] ?? "unknown";
    const [start, end] = [at(record, NoticeField.start), at(record, NoticeField.end)];
    const notice = (message: string): Notice => ({ code, start, end, message });
    if (code === "too-long" || code === "truncated")
      return notice(overLimit(context.kind, record, input.length, code === "truncated"));

    const place = positions(start, end);
    if (code === "out-of-range") return notice(`${place}: ${outOfRange(context, at(input as ExpressionInput, start))}`);
    if (code === "extra-special") {
      return notice(
        `before ${place}: this model adds another [CLS] after each special token in the text; to mask, pass the mask option`,
      );
    }
    const sampleEnd = Math.min(end, start + SAMPLE_LENGTH);
    const whole =
      typeof input === "string"
        ? input.slice(start, sampleEnd)
        : toText((input as Uint8Array).subarray(start, sampleEnd));
    const subject = `${quoted(whole, SAMPLE_LENGTH - 1)} at ${place}`;
    if (code === "replaced")
      return notice(`${subject}: this model reads it as something else, so the ids cannot give it back`);

    // A character that our own cut broke is no fault of the input's.
    const text = sampleEnd < end ? whole.replace(/[\ud800-\udbff\ufffd]$/, "") : whole;
    const key = code + text;
    if (!advice.has(key)) advice.set(key, adviceFor(context, code, text));
    return notice(`${subject}: ${advice.get(key) ?? ""}`);
  };
}
