// Checks a variant against its sequence, and cuts out the letters of both alleles.
import { checkOptions, type Checks, COUNT, invalidArgument, STRING } from "../base/checks.js";
import { ScitokError } from "../base/errors.js";
import type { TextInput, Tokenizer, Variant, VariantOptions } from "../base/types.js";
import { toBytes, toText } from "../base/utf8.js";
import { described, grouped, quoted, tagOf } from "../base/wording.js";
import { canClean } from "../notices/meanings.js";
import { type Change, parseVariant } from "./variant-notation.js";

/** The sequence does not have what the variant says that it has. */
export class MismatchError extends ScitokError {}

/** How a model reads a variant. */
export interface Reading {
  /** Undefined if the sequence may be either protein or bases. */
  isProtein: boolean | undefined;
  /** Blanks and digits may lie between the letters, and are not counted. */
  hasGaps: boolean;
  ignoresCase: boolean;
  isVerbatim: boolean;
  refusesStops: boolean;
}

/** A change in the units of the input. It begins at `altStart` in the whole alternative allele. */
export interface Edit {
  start: number;
  end: number;
  alt: TextInput;
  altStart: number;
}

/** Both begin at `start`, and `ref` ends at `end`. */
export interface Alleles {
  start: number;
  end: number;
  ref: TextInput;
  alt: TextInput;
  edits: Edit[];
}

export function readingOf(tokenizer: Tokenizer, isVerbatim: boolean): Reading {
  const { kind, caseMatters } = tokenizer;
  const isSequence = canClean(kind);
  return {
    isProtein: kind === "protein" || (isSequence && !caseMatters ? false : undefined),
    hasGaps: isSequence,
    ignoresCase: isSequence && !caseMatters,
    isVerbatim,
    refusesStops: isSequence && !isVerbatim && tokenizer.tokenToId("*") === undefined,
  };
}

const cut = (text: TextInput, start: number, end?: number): TextInput =>
  typeof text === "string" ? text.slice(start, end) : text.subarray(start, end);
const asText = (text: TextInput): string => (typeof text === "string" ? text : toText(text));
const codeAt = (text: TextInput, index: number): number | undefined =>
  typeof text === "string" ? text.charCodeAt(index) : text[index];

function joined(parts: TextInput[]): TextInput {
  if (typeof parts[0] === "string") return parts.join("");
  const bytes = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let size = 0;
  for (const part of parts) {
    bytes.set(part as Uint8Array, size);
    size += part.length;
  }
  return bytes;
}

/** The index that lies `count` letters after `index`, or before it if negative. It may be outside the text. */
type Step = (text: TextInput, index: number, count: number) => number;

const stepPlainly: Step = (_, index, count) => index + count;

const isBlankOrDigit = (code: number): boolean => code <= 32 || (code >= 48 && code <= 57);

const stepOverGaps: Step = (text, index, count) => {
  const direction = Math.sign(count);
  for (; count !== 0 && Number.isFinite(count); index += direction) {
    const code = codeAt(text, direction > 0 ? index : index - 1);
    if (code === undefined || Number.isNaN(code)) break;
    if (!isBlankOrDigit(code)) count -= direction;
  }
  return index + count;
};

const ALLELE_CHECKS: Checks<Exclude<Variant, string>> = { position: COUNT, ref: STRING, alt: STRING };

function changeOf(variant: Exclude<Variant, string>, inUnits: (text: string) => TextInput): Change {
  const usage = 'the variant must be { position, ref, alt } or a string such as "K2A"';
  if (tagOf(variant) !== "Object") invalidArgument(`${usage}, not ${described(variant)}`);
  const { position, ref, alt } = checkOptions(
    { position: variant.position, ref: variant.ref, alt: variant.alt },
    ALLELE_CHECKS,
  );
  if (position === undefined || ref === undefined || alt === undefined) invalidArgument(`${usage}, with all three`);
  return { start: position, end: position + inUnits(ref).length, alt, expected: [[position, ref]] };
}

/** The edits, and by how many letters they lengthen the sequence. */
function editsOf(sequence: TextInput, variant: Variant, reading: Reading, firstPosition = 1): [Edit[], number] {
  const inUnits = (text: string): TextInput => (typeof sequence === "string" ? text : toBytes(text));
  const isWritten = typeof variant === "string";
  const changes = isWritten ? parseVariant(variant, reading.isProtein, firstPosition) : [changeOf(variant, inUnits)];
  const hasGaps = isWritten && reading.hasGaps;
  const step = hasGaps ? stepOverGaps : stepPlainly;
  const folded = (text: string): string => (reading.ignoresCase ? text.toUpperCase() : text);
  const numbered = (position: number): string => grouped(position + (isWritten ? firstPosition : 1));

  const mismatch = (position: number, letters: string, fault: string, offset: number): never => {
    const claim = `${letters ? `has ${quoted(letters)}` : "is"} at position ${numbered(position)}`;
    throw new MismatchError("invalid-input", `the variant ${claim}, but the sequence ${fault}`, { offset });
  };

  // The letter last asked for, and its index. A FASTA title holds no letters of the sequence.
  let [letter, index] = [0, hasGaps && asText(cut(sequence, 0, 1)) === ">" ? asText(sequence).indexOf("\n") + 1 : 0];
  function rangeOf(start: number, end: number, letters = ""): [number, number] {
    if (start < 0) mismatch(start, letters, `starts at ${numbered(0)}`, 0);
    [letter, index] = [start, step(sequence, index, start - letter)];
    const from = start < end ? step(sequence, index, 1) - 1 : index;
    const to = step(sequence, from, end - start);
    if (to > sequence.length) mismatch(start, letters, `ends at ${numbered(end - 1 - to + sequence.length)}`, from);
    return [from, to];
  }

  let [shift, growth] = [0, 0];
  const edits = changes.map(({ start, end, alt, expected }, i): Edit => {
    for (const [position, letters] of expected.filter(([, letters]) => letters)) {
      const range = rangeOf(position, position + inUnits(letters).length, letters);
      const text = asText(cut(sequence, ...range));
      const found = hasGaps ? text.replace(/[\s\d]/g, "") : text;
      if (folded(found) !== folded(letters)) mismatch(position, letters, `has ${quoted(found)}`, range[0]);
    }
    const [from, to] = rangeOf(start, end);
    if (start < (changes[i - 1]?.end ?? 0))
      throw new ScitokError("invalid-input", `the variant changes position ${numbered(start)} twice`, { offset: from });
    if (typeof alt === "string" && reading.refusesStops && alt.includes("*"))
      throw new ScitokError(
        "lossy",
        `the variant has a stop at position ${numbered(start)}, for which the model has no token`,
        {
          offset: from,
          advice: "write it as a deletion of the rest",
        },
      );
    const letters =
      typeof alt === "number"
        ? cut(sequence, ...rangeOf(alt, end))
        : inUnits(isWritten && !reading.isVerbatim ? folded(alt) : alt);
    const edit = { start: from, end: to, alt: letters, altStart: from + shift };
    shift += letters.length - (to - from);
    growth += (typeof alt === "number" ? end - alt : letters.length) - (end - start);
    return edit;
  });
  return [edits, growth];
}

export function allelesOf(
  sequence: TextInput,
  variant: Variant,
  reading: Reading,
  { flank = Infinity, length, firstPosition, clean, asMeant }: VariantOptions,
): Alleles {
  const [edits, growth] = editsOf(sequence, variant, reading, firstPosition);
  const step = reading.hasGaps && (clean || asMeant || typeof variant === "string") ? stepOverGaps : stepPlainly;
  const inside = (index: number): number => Math.max(0, Math.min(index, sequence.length));
  const [first = { start: 0 }, last = { start: 0, end: sequence.length, altStart: 0 }] = [edits[0], edits.at(-1)];
  const altFrom = (start: number, end: number): TextInput =>
    joined([
      ...edits.flatMap((edit, i) => [cut(sequence, edits[i - 1]?.end ?? start, edit.start), edit.alt]),
      cut(sequence, edits.at(-1)?.end ?? start, end),
    ]);

  if (length === undefined) {
    const [start, end] = [inside(step(sequence, first.start, -flank)), inside(step(sequence, last.end, flank))];
    return { start, end, ref: cut(sequence, start, end), alt: altFrom(start, end), edits };
  }
  // The shorter allele decides how near the record's end both may start.
  const needed = length + Math.max(0, -growth);
  const middle = Math.floor((first.start + last.start) / 2);
  const start = inside(Math.min(step(sequence, middle, -(length >> 1)), step(sequence, sequence.length, -needed)));
  const end = inside(step(sequence, start, length));
  const longer = altFrom(start, inside(step(sequence, start, needed)));
  const alt = cut(longer, 0, step(longer, 0, length));
  if (edits.length > 0 && (first.start < start || (last.start >= end && last.altStart >= start + alt.length)))
    throw new ScitokError("lossy", `the variant does not lie within ${grouped(length)} letters`);
  return { start, end, ref: cut(sequence, start, end), alt, edits };
}
