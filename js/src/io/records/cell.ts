// Parts a sequence from what a file may hold in its place or beside it.
import type { Notes } from "../notes.js";
import type { Content } from "./evidence.js";
import { isMissingMarker, withoutExtension } from "./looks.js";

/** The markers that are also spelt like a sequence. */
const AMBIGUOUS: Partial<Record<Content, RegExp>> = { bases: /^NAN?$/, residues: /^NAN?$/ };

export function withoutCxsmiles(text: string, line: number, notes: Notes): string {
  const bare = withoutExtension(text);
  if (bare.length < text.length) notes.count("cxsmiles", line);
  return bare;
}

/** Empty for a missing-value marker. In prose, "None" is a word like any other. */
export function withoutMarker(cell: string, content: Content, line: number, notes: Notes): string {
  if (content === "text" || !isMissingMarker(cell)) return cell;
  const isAmbiguous = AMBIGUOUS[content]?.test(cell);
  notes.count(isAmbiguous ? "maybe-missing" : "missing-values", `first "${cell}" on line ${line}`);
  return isAmbiguous ? cell : "";
}

/** A sequence that was pasted into its cell with its line breaks. */
const unwrapped = (cell: string): string =>
  cell.includes("\n") && !/[^a-z*\n-]/i.test(cell) ? cell.replaceAll("\n", "") : cell;

export function sequenceIn(cell: string, content: Content, line: number, notes: Notes): string {
  const bare = content === "molecules" ? withoutCxsmiles(cell, line, notes) : cell;
  return withoutMarker(unwrapped(bare), content, line, notes);
}
