// How well a column's cells, and its header, speak for each thing that a model may read.
import type { Kind } from "../../base/types.js";
import { couldBe } from "../../judges/index.js";
import { mostly } from "../text/table.js";
import { isMissingMarker, isNumber, looksLikeMolecule, looksTagged, startOf } from "./looks.js";

/** What a column may hold. "dna" stands for RNA too. */
export type CellKind = "dna" | "protein" | "molecule" | "text";

const ANYTHING: readonly CellKind[] = ["text", "molecule", "dna", "protein"];

export function cellKindsFor(kind: Kind | undefined): readonly CellKind[] {
  if (kind === "rna") return ["dna"];
  return kind === undefined || kind === "text" || kind === "expression" ? ANYTHING : [kind];
}

/** Cells are `possible` if they are spelt with the right letters, but so short that they may be words or codes. */
export const Fit = { none: 0, possible: 1, sure: 2 } as const;

/** A column is judged by so many of its cells. */
const JUDGED_CELLS = 32;

/** What sets a cell that is spelt as a sequence apart from a word. A tag that is never closed may be "<mask>". */
const IS_NO_WORD: Record<CellKind, (cell: string) => boolean> = {
  // "train" and "human" are spelt with IUPAC's codes.
  dna: (cell) => cell.length >= (/[^ACGTUN]/i.test(cell) ? 10 : 4) && /[AGTU]/i.test(cell),
  protein: (cell) =>
    cell.replace(/[^A-Z]/gi, "").length >= (/[a-z]/.test(cell.replace(/[<[(].*[>\])]/, "")) ? 20 : 8) &&
    !couldBe(cell, "dna") &&
    !looksLikeMolecule(cell),
  molecule: (cell) => cell.length >= 3 && /c.*c|[=[(#>]/i.test(cell),
  text: (cell) => cell.includes("</"),
};

export function fitOfCell(cell: string, kind: CellKind): number {
  const isSpelt =
    kind === "text" ? looksTagged(cell) : kind === "molecule" ? looksLikeMolecule(cell) : couldBe(cell, kind);
  if (!isSpelt || isMissingMarker(cell)) return Fit.none;
  return IS_NO_WORD[kind](kind === "text" ? cell : startOf(cell)) ? Fit.sure : Fit.possible;
}

export const valuesIn = (cells: readonly string[]): string[] =>
  cells.filter((cell) => cell !== "" && !isMissingMarker(cell));

export const holdsOnlyNumbers = (cells: readonly string[]): boolean =>
  cells.some(isNumber) && cells.every((cell) => cell === "" || isNumber(cell) || isMissingMarker(cell));

export function fitOfColumn(cells: readonly string[], kind: CellKind): number {
  const all = valuesIn(cells);
  const values = all.filter((_, i) => i % Math.ceil(all.length / JUDGED_CELLS) === 0);
  const fits = values.map((cell) => fitOfCell(cell, kind));
  const share = (least: number): number => fits.filter((fit) => fit >= least).length / values.length;
  // A word is seldom a valid SMILES, and a file may have many that are not.
  if (!(share(Fit.possible) > (kind === "molecule" ? 0.4 : 0.5))) return Fit.none;
  // Bases are spelt with letters that residues have too. IUPAC's codes do not count: "CASSYSGNTAY" is a peptide.
  const isBases = (cell: string): boolean => cell.length >= 8 && !/[^ACGTUN]/i.test(startOf(cell));
  if (kind === "protein" && mostly(values, isBases)) return Fit.none;
  // A few short words, each many times, are classes: "TRAINING", "NEGATIVE".
  const areClasses =
    kind === "protein" && 2 * new Set(all).size <= all.length && all.every(({ length }) => length < 10);
  return share(Fit.sure) >= 1 / 3 && !areClasses ? Fit.sure : Fit.possible;
}

/** How plainly a header names a column of sequences. */
export const Naming = { about: -1, none: 0, hint: 1, word: 2 } as const;

const HINTS: Record<CellKind, RegExp> = {
  dna: /^(c?dna|[a-z]{0,3}rna|cds|nt|nucleotide)s?$/,
  protein: /^(protein|peptide|translation|aa)s?$/,
  molecule: /^(smiles|smi|rxn|reaction|mol|molecule|drug|compound|ligand)s?$/,
  text: /^(text|prompt)s?$/,
};

/** As in "sequence_id" or "rxn_Class". */
const ABOUT_SEQUENCES = /(id|name|length|len|class|type|count|number|index|version)$/i;

/** "rxn_Smiles" and "targetSeq" have two each. */
export const wordsOf = (header: string): string[] =>
  header
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .match(/[a-z]+/g) ?? [];

/** Whether a header holds one of the words that name a column of sequences. A peptide can hold SMILES too. */
export const namesSequences = (header: string): boolean =>
  header.length <= 80 &&
  /smiles|sequence|rxn|reaction/i.test(header) &&
  !looksTagged(header) &&
  (!/^([A-Z]+|[a-z]+)$/.test(header) || /(smiles(string)?|sequences?|reactions?|^rxns?)$/i.test(header));

/** The kinds that a header hints at: none for "sequence", which may be any. */
export function kindsNamed(header: string): CellKind[] {
  const words = header.length <= 80 && !looksTagged(header) ? wordsOf(header) : [];
  return ANYTHING.filter((kind) => words.some((word) => HINTS[kind].test(word)));
}

export function namingOf(header: string): number {
  if (header.length > 80 || !/[a-z]{2}/i.test(header) || looksTagged(header)) return Naming.none;
  if (ABOUT_SEQUENCES.test(header) && !/acid$/i.test(header)) return Naming.about;
  if (namesSequences(header) || wordsOf(header).some((word) => /^seqs?$/.test(word))) return Naming.word;
  return kindsNamed(header).length > 0 ? Naming.hint : Naming.none;
}

/** The last word says what a column is: "target_sequence" is a sequence, and "sequence_source" is a source. */
export const endsInSequences = (header: string): boolean => namingOf(wordsOf(header).at(-1) ?? "") === Naming.word;
