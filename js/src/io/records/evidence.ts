// How well a column's cells, and its header, speak for each thing that a model may read.
import type { Kind } from "../../base/types.js";
import { mostly } from "../text/table.js";
import { isMissingMarker, isNumber, looksLikeWholeSmiles, looksTagged, startOf, withoutExtension } from "./looks.js";

export type Content = "bases" | "residues" | "molecules" | "text";

const ANYTHING: readonly Content[] = ["text", "molecules", "bases", "residues"];

const CONTENTS: Record<Kind, readonly Content[]> = {
  dna: ["bases"],
  rna: ["bases"],
  protein: ["residues"],
  molecule: ["molecules"],
  text: ANYTHING,
  expression: ANYTHING,
};

export const contentsFor = (kind: Kind | undefined): readonly Content[] => (kind ? CONTENTS[kind] : ANYTHING);

/** Cells are `possible` if they are spelt with the right letters, but so short that they may be words or codes. */
export const Fit = { none: 0, possible: 1, sure: 2 } as const;

/** Without special tokens, modifications, gaps, stops, marks between chains, and spaces between capitals. */
function lettersOf(cell: string): string {
  const bare = startOf(cell).replace(/<[^<>]*>|\[[^[\]]*\]|\([^()]*\)|[-.*:|\n]/g, "");
  return /[a-z]{2} /.test(bare) && /[^acgtun ]/i.test(bare) ? bare : bare.replaceAll(" ", "");
}

const shareOf = (letters: string, pattern: RegExp): number => (letters.match(pattern)?.length ?? 0) / letters.length;

const areBases = (letters: string): boolean =>
  /^[ACGTUNRYKMSWBDHVX]+$/i.test(letters) && shareOf(letters, /[ACGTUN]/gi) >= 0.85;

const CELL_FIT: Record<Content, (cell: string) => number> = {
  bases(cell) {
    const letters = lettersOf(cell);
    if (!areBases(letters)) return Fit.none;
    return letters.length >= 4 && /[AGTU]/i.test(letters) ? Fit.sure : Fit.possible;
  },
  residues(cell) {
    const letters = lettersOf(cell);
    const isLong = letters.length >= 20;
    if (!(isLong ? /^[A-Z#]+$/i : /^[A-Z]+$/).test(letters) || /[=@]|\(C+\)/.test(startOf(cell))) return Fit.none;
    // Most words have one of the letters that name no standard residue.
    if (shareOf(letters, /[BJOUZ]/gi) > 0.1) return Fit.none;
    return letters.length >= 8 && !areBases(letters) && !/^[CNFPSI]+$/i.test(letters) ? Fit.sure : Fit.possible;
  },
  molecules(cell) {
    const smiles = withoutExtension(cell);
    // Tokens may stand apart, and a reaction's arrow may have spaces around it.
    const joined = startOf(smiles).replaceAll(" ", "") + smiles.slice(400, 401);
    if (!looksLikeWholeSmiles(joined) || /^\d/.test(joined)) return Fit.none;
    return joined.length >= 3 && /c.*c|[=[(#>]/i.test(joined) ? Fit.sure : Fit.possible;
  },
  // A tag that is never closed may be a special token, such as "<mask>".
  text: (cell) => (looksTagged(cell) ? (cell.includes("</") ? Fit.sure : Fit.possible) : Fit.none),
};

export const fitOfCell = (cell: string, content: Content): number =>
  isMissingMarker(cell) ? Fit.none : CELL_FIT[content](cell);

export const valuesIn = (cells: readonly string[]): string[] =>
  cells.filter((cell) => cell !== "" && !isMissingMarker(cell));

/** A table may have thousands of such columns, which need no closer look. */
export const holdsOnlyNumbers = (cells: readonly string[]): boolean =>
  cells.some(isNumber) && cells.every((cell) => cell === "" || isNumber(cell) || isMissingMarker(cell));

export function fitOfColumn(cells: readonly string[], content: Content): number {
  const values = valuesIn(cells);
  const fits = values.map(CELL_FIT[content]);
  const share = (least: number): number => fits.filter((fit) => fit >= least).length / values.length;
  if (!(share(Fit.possible) > 0.5)) return Fit.none;
  // Bases are spelt with letters that residues have too.
  if (content === "residues" && mostly(values, (cell) => CELL_FIT.bases(cell) === Fit.sure)) return Fit.none;
  // A few short words, each many times, are classes: "TRAINING", "NEGATIVE".
  const areClasses =
    content === "residues" && 2 * new Set(values).size <= values.length && values.every((cell) => cell.length < 10);
  return share(Fit.sure) >= 1 / 3 && !areClasses ? Fit.sure : Fit.possible;
}

export const writesUracil = (cells: readonly string[]): boolean =>
  mostly(
    valuesIn(cells)
      .map(startOf)
      .filter((cell) => /[TU]/i.test(cell)),
    (cell) => !/T/i.test(cell),
  );

/** How plainly a header names a column of sequences. */
export const Naming = { about: -1, none: 0, hint: 1, abbreviated: 2, word: 3, exact: 4 } as const;

const HINTS: Record<Content, RegExp> = {
  bases: /^(c?dna|[a-z]{0,3}rna|cds|nt|nucleotide)s?$/,
  residues: /^(protein|peptide|aa)s?$/,
  molecules: /^(smiles|smi|rxn|reaction|mol|molecule|drug|compound|ligand)s?$/,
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

/** The contents that a header hints at: none for "sequence", which may be any. */
export function contentsNamed(header: string): Content[] {
  const words = header.length <= 80 && !looksTagged(header) ? wordsOf(header) : [];
  return ANYTHING.filter((content) => words.some((word) => HINTS[content].test(word)));
}

export function namingOf(header: string): number {
  if (header.length > 80 || !/[a-z]{2}/i.test(header) || looksTagged(header)) return Naming.none;
  if (ABOUT_SEQUENCES.test(header) && !/acid$/i.test(header)) return Naming.about;
  if (/^(smiles|sequence|rxn|reaction)$/i.test(header)) return Naming.exact;
  if (namesSequences(header) || /^seqs?$/i.test(header)) return Naming.word;
  if (wordsOf(header).some((word) => /^seqs?$/.test(word))) return Naming.abbreviated;
  return contentsNamed(header).length > 0 ? Naming.hint : Naming.none;
}

/** The last word says what a column is: "target_sequence" is a sequence, and "sequence_source" is a source. */
export const endsInSequences = (header: string): boolean => namingOf(wordsOf(header).at(-1) ?? "") >= Naming.word;
