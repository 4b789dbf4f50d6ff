// Reads the sequence out of a table's cell or a line, which may hold something beside it or in its place.
import { option, phrase } from "../../base/phrase.js";
import { quoted } from "../../base/wording.js";
import { couldBe } from "../../judges/index.js";
import { type Place, reject } from "../faults.js";
import type { Notes } from "../notes.js";
import { mostly } from "../text/table.js";
import { type CellKind, valuesIn } from "./evidence.js";
import { isMissingMarker, joinKmers, looksLikeKmers, PROGRAM_MARKER, startOf, withoutExtension } from "./looks.js";

export type CellReader = (cell: string, place: Required<Place>) => string;

export function withoutCxsmiles(text: string, line: number, notes: Notes): string {
  const bare = withoutExtension(text);
  if (bare.length < text.length) notes.count("cxsmiles", line);
  return bare;
}

/** A sequence that was pasted into its cell with its line breaks. */
const unwrapped = (cell: string): string =>
  cell.includes("\n") && !/[^a-z*\n-]/i.test(cell) ? cell.replaceAll("\n", "") : cell;

/** Cells that hold more or less than a sequence, and would pass for one. */
const MISWRITTEN: readonly (readonly [form: RegExp, problem: string, advice: string])[] = [
  [/^[A-Z-]\.[A-Z][^.]{3,}\.[A-Z-]$/, "has its neighbours in the protein at its ends", "remove them and the dots"],
  [/^[A-Za-z]{20,}\.\.\.$/, "is cut short, as it is printed", "save the table with the whole sequences"],
  [/^(Seq\(|b)['"]/, "is written as Python prints it", "save the sequences as str"],
];

function refuse(place: Place, problem: string, advice: string): never {
  reject(place, problem, { advice: phrase`${advice}, or pass ${option("verbatim", true)} to read it as it stands` });
}

/** `sampled` are the column's first cells, which show what it holds. */
export function cellReader(kind: CellKind, sampled: readonly string[], verbatim: boolean, notes: Notes): CellReader {
  // In prose, "None" is a word like any other.
  if (kind === "text") return unwrapped;
  const values = valuesIn(sampled);
  const isPolymer = kind !== "molecule";
  // "NA" and "ND" are spelt like sequences, and are such among others as short.
  const hasShortSequences = values.some(({ length }) => length <= 3) || mostly(values, ({ length }) => length <= 5);
  const isMissing = (cell: string): boolean => {
    if (verbatim) return PROGRAM_MARKER.test(cell) && !(isPolymer && /^NAN?$/.test(cell));
    return !(isPolymer && hasShortSequences && /^[A-Z]{2,3}$/.test(cell) && couldBe(cell, kind));
  };
  const holdsKmers = values.some(looksLikeKmers);
  const miswritten = MISWRITTEN.filter(([form]) => values.some((cell) => form.test(cell)));

  function lettersIn(cell: string, place: Required<Place>): string {
    for (const [form, problem, advice] of miswritten)
      if (form.test(cell)) refuse(place, `${quoted(cell)} ${problem}`, advice);
    if (!cell.includes(" ")) return cell;
    if (!holdsKmers && !looksLikeKmers(cell)) {
      const isWords = /^[A-Z]?[a-z]+( [a-z]+)+\.?$/.test(startOf(cell)) && couldBe(cell, "text");
      return isWords ? refuse(place, `${quoted(cell)} is words, not a sequence`, "empty the cell") : cell;
    }
    notes.count("kmers", place.line);
    return joinKmers(cell) ?? refuse(place, "some of the k-mers do not overlap as the others do", "correct them");
  }

  return (cell, place) => {
    const text = unwrapped(isPolymer ? cell : withoutCxsmiles(cell, place.line, notes));
    if (isMissingMarker(text) && isMissing(text)) {
      notes.count("missing-values", `first "${text}" on line ${place.line}`);
      return "";
    }
    return isPolymer && !verbatim ? lettersIn(text, place) : text;
  };
}
