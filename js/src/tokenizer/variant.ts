// The ids of a sequence without and with a variant.
import { invalidArgument, TEXT } from "../base/checks.js";
import { ScitokError } from "../base/errors.js";
import { option, phrase } from "../base/phrase.js";
import { firstIndex } from "../base/search.js";
import type { EncodedAllele, EncodedVariant, TextInput, Tokenizer, Variant, VariantOptions } from "../base/types.js";
import { described, grouped } from "../base/wording.js";
import type { Place } from "../engine/inputs.js";
import { at, Flag, fieldOf, RowField, TRUNCATES } from "../engine/protocol.js";
import { NoticeTable } from "../notices/table.js";
import { requestFor } from "./request.js";
import { batchRows } from "./rows.js";
import type { Runner } from "./runner.js";
import { type Alleles, allelesOf, type Edit, readingOf } from "./variant-alleles.js";
import { checkLength } from "./variant-length.js";

type Range = [start: number, end: number];
type Pair<Item> = [ref: Item, alt: Item];

const place: Place = (row) => (row === undefined ? "" : row === 0 ? "ref: " : "alt: ");

/** Where a position of the reference lies in the alternative. One in an edit that changes the length is all its letters. */
function movedBy(edits: readonly Edit[], position: number): Range {
  const edit = edits[firstIndex(edits.length, (i) => (edits[i] as Edit).start > position) - 1];
  if (!edit) return [position, position + 1];
  const altEnd = edit.altStart + edit.alt.length;
  if (position < edit.end && edit.alt.length !== edit.end - edit.start) return [edit.altStart, altEnd];
  return [altEnd + position - edit.end, altEnd + position - edit.end + 1];
}

function masksFor(masked: Uint32Array, { start, end, alt, edits }: Alleles): Pair<number[]> {
  const masks: Pair<number[]> = [[], []];
  for (const position of masked) {
    if (position < start || position >= end)
      invalidArgument(`mask position ${position} is outside the stretch that is encoded, from ${start} to ${end}`);
    masks[0].push(position - start);
    const [from, to] = movedBy(edits, position);
    for (let i = from - start; i < Math.min(to - start, alt.length); i++) masks[1].push(i);
  }
  return masks;
}

/** What is left of each allele's ids without those that both begin with, and then those that both end in. */
export function changedRanges(ref: Int32Array, alt: Int32Array): Pair<Range> {
  const shorter = Math.min(ref.length, alt.length);
  let [prefix, suffix] = [0, 0];
  while (prefix < shorter && ref[prefix] === alt[prefix]) prefix++;
  while (prefix + suffix < shorter && ref[ref.length - 1 - suffix] === alt[alt.length - 1 - suffix]) suffix++;
  return [
    [prefix, ref.length - suffix],
    [prefix, alt.length - suffix],
  ];
}

/** Splits `changed` at the tokens that both alleles have at the same place. */
function addChanges(ref: Required<EncodedAllele>, alt: Required<EncodedAllele>, edits: readonly Edit[]): void {
  const [[first, refEnd], [, altEnd]] = [ref.changed, alt.changed];
  let [i, j, refFrom, altFrom] = [first, first, first, first];
  const close = (refTo: number, altTo: number): void => {
    if (refFrom === refTo && altFrom === altTo) return;
    ref.changes.push([refFrom, refTo]);
    alt.changes.push([altFrom, altTo]);
  };
  while (i < refEnd && j < altEnd) {
    const lead = movedBy(edits, at(ref.offsets, 2 * i))[0] - at(alt.offsets, 2 * j);
    if (lead === 0 && ref.ids[i] === alt.ids[j]) {
      close(i, j);
      [refFrom, altFrom] = [++i, ++j];
    } else if (lead > 0) j++;
    else i++;
  }
  close(refEnd, altEnd);
}

function checkUncut(notices: NoticeTable, { start, edits }: Alleles): void {
  const isCutOff = (edit: Edit, index: number): boolean => {
    const { code, isInPair, start: cutStart, end: cutEnd } = notices.read(index);
    const [from, to] =
      notices.row(index) === 0 ? [edit.start, edit.end] : [edit.altStart, edit.altStart + edit.alt.length];
    return code === "truncated" && !isInPair && start + cutStart < to && start + cutEnd > from;
  };
  const lost = edits.find((edit) => notices.find((_, index) => isCutOff(edit, index)) >= 0);
  if (!lost) return;
  throw new ScitokError(
    "lossy",
    phrase`${option("maxLength")} cuts off the change at position ${grouped(lost.start + 1)}`,
    {
      offset: lost.start,
      advice: phrase`take less of the sequence, with ${option("flank")} or ${option("length")}`,
    },
  );
}

/** `options` must have passed their checks. */
export function encodeVariant(
  runner: Runner,
  sequence: TextInput,
  variant: Variant,
  options: VariantOptions,
  tokenizer: Tokenizer,
): EncodedVariant {
  const { model, isVerbatim } = runner;
  if (model.kind === "expression")
    invalidArgument('a variant is of a sequence, and this tokenizer\'s kind is "expression"');
  if (!TEXT[1](sequence)) invalidArgument(`the sequence must be ${TEXT[0]}, not ${described(sequence)}`);
  const { offsets, pair, strict } = options;
  const request = requestFor(model, options);
  // Each allele gets a mask of its own, from the start of its letters.
  const { masked } = request;
  request.masked = undefined;
  checkLength(tokenizer, options, isVerbatim);

  const alleles = allelesOf(sequence, variant, readingOf(tokenizer, isVerbatim), options);
  const { start, end } = alleles;
  const masks = masked && masksFor(masked, alleles);
  const inputs = [alleles.ref, alleles.alt].map((input, row) => (masks ? { input, mask: masks[row] } : input));
  const rows = batchRows(model, request, inputs, pair, place);
  const mayBeCut = !isVerbatim && !!(request.flags & TRUNCATES);
  request.flags |= (offsets ? Flag.givesOffsets : 0) | (mayBeCut ? Flag.givesNotices : 0);

  return runner.run({ rows, request, place, strict, originOf: () => start }, (encoded) => {
    if (mayBeCut) checkUncut(new NoticeTable(encoded.notices), alleles);
    const border = fieldOf(encoded.rows, 0, RowField.end);
    const [refIds, altIds] = [encoded.ids.slice(0, border), encoded.ids.slice(border)];
    const [refChanged, altChanged] = changedRanges(refIds, altIds);
    const ref = { ids: refIds, changed: refChanged };
    const alt = { ids: altIds, changed: altChanged };
    if (!encoded.offsets) return { start, end, ref, alt };

    const placed = encoded.offsets.map((offset, i, all) => (all[i ^ 1] === offset ? 0 : start + offset));
    const placedRef = { ...ref, offsets: placed.slice(0, 2 * border), changes: [] };
    const placedAlt = { ...alt, offsets: placed.slice(2 * border), changes: [] };
    addChanges(placedRef, placedAlt, alleles.edits);
    return { start, end, ref: placedRef, alt: placedAlt };
  });
}
