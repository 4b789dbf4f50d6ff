// The ids of a sequence without and with a variant.
import { checkOptions, type Checks, COUNT, invalidArgument, STRING, TEXT } from "../base/checks.js";
import type { Place } from "../engine/inputs.js";
import { at, RowField } from "../engine/protocol.js";
import { ScitokError } from "../base/errors.js";
import { excerpt } from "../notices/scanner.js";
import type { EncodedVariant, TextInput, Tokenizer, Variant, VariantOptions } from "../base/types.js";
import { toBytes } from "../base/utf8.js";
import { described, grouped, quoted, tagOf } from "../base/wording.js";
import { canClean } from "./model.js";
import { requestFor } from "./request.js";
import { batchRows } from "./rows.js";
import type { Runner } from "./runner.js";

type Change = Exclude<Variant, string>;

/** A change in the units of the sequence: `alt` takes the place of what lies from `start` to `end`. */
interface Edit {
  start: number;
  end: number;
  alt: TextInput;
}

const CHANGE_CHECKS: Checks<Change> = { position: COUNT, ref: STRING, alt: STRING };

function parseSubstitution(text: string): Change {
  const [, ref, number, alt] = /^\s*([a-z*])([1-9]\d*)([a-z*])\s*$/i.exec(text) ?? [];
  if (ref === undefined || alt === undefined) {
    throw new ScitokError("invalid-input", `${quoted(text)} is not a substitution`, {
      advice: 'write the old letter, its position from 1 and the new letter, as in "K2A" or "K2A:A4G"',
    });
  }
  return { position: Number(number) - 1, ref, alt };
}

/** In the order of their positions. */
function changesOf(variant: Variant): Change[] {
  if (typeof variant === "string")
    return variant
      .split(":")
      .map(parseSubstitution)
      .sort((a, b) => a.position - b.position);
  const expected = 'the variant must be { position, ref, alt } or a string such as "K2A"';
  if (tagOf(variant) !== "Object") invalidArgument(`${expected}, not ${described(variant)}`);
  const { position, ref, alt } = checkOptions(
    { position: variant.position, ref: variant.ref, alt: variant.alt },
    CHANGE_CHECKS,
  );
  if (position === undefined || ref === undefined || alt === undefined) invalidArgument(`${expected}, with all three`);
  return [{ position, ref, alt }];
}

function toEdits(sequence: TextInput, changes: Change[], ignoresCase: boolean): Edit[] {
  const inUnits = (text: string): TextInput => (typeof sequence === "string" ? text : toBytes(text));
  return changes.map(({ position: start, ref, alt }, index) => {
    const end = start + inUnits(ref).length;
    const refuse = (problem: string): never => {
      throw new ScitokError(
        "invalid-input",
        `the variant has ${quoted(ref)} at position ${grouped(start + 1)}, ${problem}`,
        {
          offset: start,
        },
      );
    };
    if (end > sequence.length) refuse(`but the sequence ends at ${grouped(sequence.length)}`);
    if (changes[index - 1]?.position === start) refuse("and changes it twice");
    const found = excerpt(sequence, start, end);
    if (found !== ref && !(ignoresCase && found.toUpperCase() === ref.toUpperCase()))
      refuse(`but the sequence has ${quoted(found)}`);
    return { start, end, alt: inUnits(alt) };
  });
}

function edited(sequence: TextInput, start: number, end: number, edits: readonly Edit[]): TextInput {
  const cut = (from: number, to: number): TextInput =>
    typeof sequence === "string" ? sequence.slice(from, to) : sequence.subarray(from, to);
  const parts = edits.flatMap((edit, index) => [cut(edits[index - 1]?.end ?? start, edit.start), edit.alt]);
  parts.push(cut(edits.at(-1)?.end ?? start, end));
  if (typeof sequence === "string") return parts.join("");
  const bytes = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let size = 0;
  for (const part of parts) {
    bytes.set(part as Uint8Array, size);
    size += part.length;
  }
  return bytes;
}

/** Where masked positions of the reference lie in the stretch with these edits. One in a ref masks all of its alt. */
function movedMask(masked: Uint32Array, start: number, end: number, edits: readonly Edit[]): number[] {
  return [...masked].flatMap((position) => {
    if (position < start || position >= end)
      invalidArgument(`mask position ${position} is outside the stretch that is encoded, from ${start} to ${end}`);
    let shift = -start;
    for (const edit of edits) {
      if (position < edit.start) break;
      const growth = edit.alt.length - (edit.end - edit.start);
      if (position < edit.end && growth !== 0)
        return Array.from({ length: edit.alt.length }, (_, i) => edit.start + shift + i);
      shift += growth;
    }
    return [position + shift];
  });
}

function compared(ref: Int32Array, alt: Int32Array): Pick<EncodedVariant, "ref" | "alt"> {
  const shorter = Math.min(ref.length, alt.length);
  let [prefix, suffix] = [0, 0];
  while (prefix < shorter && ref[prefix] === alt[prefix]) prefix++;
  while (prefix + suffix < shorter && ref[ref.length - 1 - suffix] === alt[alt.length - 1 - suffix]) suffix++;
  return {
    ref: { ids: ref, changed: [prefix, ref.length - suffix] },
    alt: { ids: alt, changed: [prefix, alt.length - suffix] },
  };
}

/** `options` must have passed their checks. */
export function encodeVariant(
  runner: Runner,
  sequence: TextInput,
  variant: Variant,
  options: VariantOptions,
  _tokenizer?: Tokenizer,
): EncodedVariant {
  const { model } = runner;
  if (model.kind === "expression")
    invalidArgument('a variant is of a sequence, and this tokenizer\'s kind is "expression"');
  if (!TEXT[1](sequence)) invalidArgument(`the sequence must be ${TEXT[0]}, not ${described(sequence)}`);
  const { flank = Infinity, strict, pair } = options;
  const { masked, ...unmasked } = requestFor(model, options);
  const request = { ...unmasked, masked: undefined };
  const edits = toEdits(sequence, changesOf(variant), canClean(model.kind) && !model.facts.caseMatters);
  const start = Math.max(0, (edits[0]?.start ?? 0) - flank);
  const end = Math.min(sequence.length, (edits.at(-1)?.end ?? 0) + flank);

  const alleles = [[], edits].map((applied) => {
    const input = edited(sequence, start, end, applied);
    return masked ? { input, mask: movedMask(masked, start, end, applied) } : input;
  });
  const from = start > 0 ? `, counting from position ${grouped(start + 1)}` : "";
  const place: Place = (row) => (row === undefined ? "" : `${row === 0 ? "ref" : "alt"}${from}: `);
  const rows = batchRows(model, request, alleles, pair, place);
  try {
    return runner.run({ rows, request, place, strict }, ({ ids, rows: records }) => {
      const refLength = at(records, RowField.end);
      return { start, end, ...compared(ids.slice(0, refLength), ids.slice(refLength)) };
    });
  } catch (error) {
    // The offset of an error indexes the caller's sequence, not the stretch.
    if (!(error instanceof ScitokError) || error.offset === undefined) throw error;
    throw new ScitokError(error.code, error.problem, { advice: error.advice, offset: start + error.offset });
  }
}
