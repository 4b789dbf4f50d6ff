// Chooses a table's column of sequences and its column of names: by the cells first, and then by the headers.
import type { Kind } from "../../base/types.js";
import { mostly } from "../text/table.js";
import {
  type CellKind,
  cellKindsFor,
  endsInSequences,
  Fit,
  fitOfColumn,
  holdsOnlyNumbers,
  kindsNamed,
  Naming,
  namingOf,
  valuesIn,
  wordsOf,
} from "./evidence.js";
import { isNumber } from "./looks.js";

export interface Column {
  index: number;
  /** Empty if there is none. */
  header: string;
  /** The sampled ones. */
  cells: readonly string[];
}

export interface Candidate extends Column {
  kind: CellKind;
  fit: number;
}

/** Those with the highest score. Each criterion breaks the ties that those before it left. */
export function best<Item>(items: Item[], ...criteria: ((item: Item) => number)[]): Item[] {
  for (const criterion of criteria) {
    const scores = items.map(criterion);
    const highest = scores.reduce((a, b) => Math.max(a, b), -Infinity);
    items = items.filter((_, i) => scores[i] === highest);
  }
  return items;
}

/** What the column most likely holds, of the things that a model of the kind `wanted` reads. */
export function appraise(column: Column, wanted: Kind | undefined): Candidate {
  // A table may have thousands of such columns.
  const cells = holdsOnlyNumbers(column.cells) ? [] : column.cells;
  return best(
    cellKindsFor(wanted).map((kind) => ({ ...column, kind, fit: fitOfColumn(cells, kind) })),
    ({ fit }) => fit,
    ({ kind }) => Number(kindsNamed(column.header).includes(kind)),
    ({ kind, fit }) => Number(fit === Fit.none && kind === (wanted === "text" ? "text" : "protein")),
  )[0] as Candidate;
}

/** How good a case there is for a column. A header alone is enough only where any cells would do, or there are none. */
const Standing = { none: 0, named: 1, likely: 2, sure: 3 } as const;

function standingOf({ header, cells, kind, fit }: Candidate, hasHeader: boolean): number {
  const naming = namingOf(header);
  if (naming === Naming.about) return Standing.none;
  if (fit === Fit.sure) return Standing.sure;
  const named = kindsNamed(header);
  if (named.length > 0 && !named.includes(kind)) return Standing.none;
  if (fit === Fit.none)
    return naming > Naming.none && (kind === "text" || valuesIn(cells).length === 0) ? Standing.named : Standing.none;
  if (endsInSequences(header)) return wordsOf(header).length === 1 ? Standing.sure : Standing.likely;
  // Any short word may be a peptide, but few are SMILES or bases.
  if (kind === "protein" && mostly(cells, (cell) => /[a-z]/.test(cell))) return Standing.none;
  return naming > Naming.none || (!hasHeader && kind !== "protein") ? Standing.likely : Standing.none;
}

/** The headers that mark the main one among several columns of sequences, from the plainest. */
const MAIN_HEADERS = [
  /^(smiles|sequence|rxn|reaction)$/i,
  /^(canonical|iso(meric)?|rxn|reaction|protein|aa|dna|rna|nt)?[ _.]?(smiles|seqs?|sequences?)$/i,
];

/** A variant is as likely to be meant as its wild type. ProteinGym's `target_seq` is only there for reference. */
function mainColumns(candidates: Candidate[]): Candidate[] {
  const headed = (pattern: RegExp): Candidate[] => candidates.filter(({ header }) => pattern.test(header));
  if (headed(/^(mutated_sequence|target_seq)$/).length === candidates.length && candidates.length === 2)
    return headed(/^mutated/);
  if (headed(/mut|variant/i).length > 0) return candidates;
  return MAIN_HEADERS.map(headed).find(({ length }) => length > 0) ?? candidates;
}

/** The columns that may hold the model's sequences. With more than one, the table leaves it in doubt. */
export function sequenceColumns(columns: readonly Column[], wanted: Kind | undefined, hasHeader: boolean): Candidate[] {
  const standing = (candidate: Candidate): number => standingOf(candidate, hasHeader);
  const candidates = columns
    .filter(({ cells }) => !holdsOnlyNumbers(cells))
    .map((column) => appraise(column, wanted))
    .filter((candidate) => standing(candidate) > Standing.none);
  const likeliest = best(
    candidates,
    standing,
    ({ kind, fit }) => Number(wanted === "text" && kind === "text" && fit === Fit.sure),
    ({ cells }) =>
      Number((wanted === "dna" || wanted === "rna") && mostly(cells, (cell) => /U/i.test(cell)) === (wanted === "rna")),
  );
  return mainColumns(likeliest);
}

/** From the likeliest. */
const ID_HEADERS = [
  /^#?\s*(id|identifier)$/i,
  /[ _.-]id$|^(c|s|seq|mol|patent|compound|chembl|zinc|sequence|reaction|rxn)id$/i,
  /^(accession|entry)$/i,
  /^#?\s*(name|title)$/i,
  /[ _.-]name$/i,
  /^(idx|index|#|)$/i,
];

export const namesRecords = (header: string): boolean => header !== "" && ID_HEADERS.some((id) => id.test(header));

/** 1 if no name stands for two sequences, and near 0 if one stands for all. Replicates may share their name. */
function distinctness({ cells }: Column, sequences: Column): number {
  const pairs = new Set(cells.map((name, row) => `${name}\n${sequences.cells[row] ?? ""}`));
  return pairs.size === 0 ? 1 : new Set(cells.filter(Boolean)).size / pairs.size;
}

/** Without a header: text that tells the rows apart, or else whole numbers that stand before the sequences. */
function unheadedNames(columns: readonly Column[], sequences: Column): Column | undefined {
  const distinct = columns.filter((column) => distinctness(column, sequences) > 0.9);
  const holdsSequences = (column: Column): boolean => appraise(column, undefined).fit === Fit.sure;
  return (
    distinct.find((column) => !mostly(valuesIn(column.cells), isNumber) && !holdsSequences(column)) ??
    distinct.find(({ index, cells }) => index < sequences.index && mostly(cells, (cell) => /^\d+$/.test(cell)))
  );
}

/** `columns` are the others. */
export function nameColumn(columns: readonly Column[], sequences: Column, hasHeader: boolean): Column | undefined {
  if (!hasHeader) return unheadedNames(columns, sequences);
  const rank = ({ header }: Column): number => ID_HEADERS.findIndex((pattern) => pattern.test(header));
  const candidates = columns.filter((column) => rank(column) >= 0 && (column.header || column.cells.some(Boolean)));
  const subject = wordsOf(sequences.header);
  return best(
    candidates,
    (column) => Number(distinctness(column, sequences) > 0.75),
    (column) => -rank(column),
    // "Target_ID" names "Target".
    (column) => Number(subject.includes(wordsOf(column.header)[0] ?? "")),
    (column) => distinctness(column, sequences),
  )[0];
}
