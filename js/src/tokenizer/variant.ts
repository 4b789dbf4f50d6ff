// The ids of a sequence without and with a variant.
import { invalidArgument, TEXT } from "../base/checks.js";
import { ScitokError } from "../base/errors.js";
import { option, phrase } from "../base/phrase.js";
import { firstIndex } from "../base/search.js";
import type {
  EncodedAllele,
  EncodedVariant,
  Inspection,
  TextInput,
  Tokenizer,
  Variant,
  VariantOptions,
} from "../base/types.js";
import { described, grouped } from "../base/wording.js";
import type { Place } from "../engine/inputs.js";
import { at, RowField } from "../engine/protocol.js";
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

function checkUncut(inspections: Inspection[], { start, edits }: Alleles): void {
  for (const edit of edits) {
    const ranges = [
      [edit.start, edit.end],
      [edit.altStart, edit.altStart + edit.alt.length],
    ] as const;
    const isCut = ranges.some(([from, to], row) =>
      inspections[row]?.notices.some(
        (notice) =>
          notice.code === "truncated" && !notice.pair && start + notice.start < to && start + notice.end > from,
      ),
    );
    if (isCut)
      throw new ScitokError(
        "lossy",
        phrase`${option("maxLength")} cuts off the change at position ${grouped(edit.start + 1)}`,
        {
          offset: edit.start,
          advice: phrase`take less of the sequence, with ${option("flank")} or ${option("length")}`,
        },
      );
  }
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
  const { flank, length, firstPosition, offsets, mask, strict, ...rest } = options;
  const { masked, ...unmasked } = requestFor(model, { ...rest, mask });
  const request = { ...unmasked, masked: undefined };
  checkLength(tokenizer, options, isVerbatim);

  const reading = readingOf(tokenizer, isVerbatim);
  const alleles = allelesOf(sequence, variant, reading, {
    flank,
    length,
    firstPosition,
    clean: rest.clean || rest.asMeant,
  });
  const { start, end } = alleles;
  const masks = masked && masksFor(masked, alleles);
  const inputs = [alleles.ref, alleles.alt].map((input, row) => (masks ? { input, mask: masks[row] } : input));
  const rows = batchRows(model, request, inputs, rest.pair, place);
  const call = { rows, request, place, strict, originOf: () => start };
  const [refIds, altIds] = runner.run(call, (encoded): Pair<Int32Array> => {
    const refLength = at(encoded.rows, RowField.end);
    return [encoded.ids.slice(0, refLength), encoded.ids.slice(refLength)];
  });

  const mayBeCut = !isVerbatim && Math.max(refIds.length, altIds.length) === request.maxLength;
  const inspections = offsets || mayBeCut ? tokenizer.inspectBatch(inputs, rest) : [];
  if (mayBeCut) checkUncut(inspections, alleles);
  const [refChanged, altChanged] = changedRanges(refIds, altIds);
  const [ref, alt] = [
    { ids: refIds, changed: refChanged },
    { ids: altIds, changed: altChanged },
  ];
  if (!offsets) return { start, end, ref, alt };
  const placed = (allele: EncodedAllele, row: number): Required<EncodedAllele> => ({
    ...allele,
    offsets: (inspections[row] as Inspection).offsets.map((offset, i, all) =>
      all[i | 1] === all[i & ~1] ? 0 : start + offset,
    ),
    changes: [],
  });
  const result = { start, end, ref: placed(ref, 0), alt: placed(alt, 1) };
  addChanges(result.ref, result.alt, alleles.edits);
  return result;
}
