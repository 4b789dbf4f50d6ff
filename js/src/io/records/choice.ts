// Chooses a table's column of sequences and its column of names: by the cells first, and then by the headers.
import type { Kind } from "../../base/types.js";
import { mostly } from "../text/table.js";
import {
  type Content,
  contentsFor,
  contentsNamed,
  endsInSequences,
  Fit,
  fitOfColumn,
  holdsOnlyNumbers,
  Naming,
  namingOf,
  valuesIn,
  wordsOf,
  writesUracil,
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
  content: Content;
  fit: number;
}

/** In a list of them, each breaks the ties that those before it left. */
type Criterion<Item> = (item: Item) => number;

/** Those with the highest score. */
function best<Item>(items: readonly Item[], score: Criterion<Item>): Item[] {
  const scores = items.map(score);
  const highest = scores.reduce((a, b) => Math.max(a, b), -Infinity);
  return items.filter((_, i) => scores[i] === highest);
}

/** What the column most likely holds, of the things that the model reads. */
export function appraise(column: Column, kind: Kind | undefined): Candidate {
  const named = contentsNamed(column.header);
  const { index, header, cells } = column;
  const candidates = contentsFor(kind).map((content) => ({
    index,
    header,
    cells,
    content,
    fit: fitOfColumn(cells, content),
  }));
  const criteria: Criterion<Candidate>[] = [
    ({ fit }) => fit,
    ({ content }) => Number(named.includes(content)),
    ({ content, fit }) => Number(fit === Fit.none && content === (kind === "text" ? "text" : "residues")),
  ];
  return criteria.reduce(best, candidates)[0] as Candidate;
}

/** How good a case there is for a column. */
const Standing = { none: 0, byHeaderAlone: 1, likely: 2, sure: 3 } as const;

function standingOf({ header, cells, content, fit }: Candidate, hasHeader: boolean): number {
  const naming = namingOf(header);
  if (naming === Naming.about) return Standing.none;
  if (fit === Fit.sure) return Standing.sure;
  const named = contentsNamed(header);
  if (named.length > 0 && !named.includes(content)) return Standing.none;
  if (fit === Fit.possible) {
    if (endsInSequences(header) && wordsOf(header).length === 1) return Standing.sure;
    // Any short word in capitals may be a peptide, but few are SMILES or bases.
    return naming > Naming.none || (!hasHeader && content !== "residues") ? Standing.likely : Standing.none;
  }
  const values = valuesIn(cells);
  const isNamed =
    content === "text" || values.length === 0
      ? naming > Naming.none
      : endsInSequences(header) && (content !== "molecules" || named.length > 0);
  return isNamed && !mostly(values, isNumber) ? Standing.byHeaderAlone : Standing.none;
}

/** The columns that may hold the model's sequences. With more than one, the table leaves it in doubt. */
export function sequenceColumns(columns: readonly Column[], kind: Kind | undefined, hasHeader: boolean): Candidate[] {
  const candidates = columns.filter(({ cells }) => !holdsOnlyNumbers(cells)).map((column) => appraise(column, kind));
  const standing = (candidate: Candidate): number => standingOf(candidate, hasHeader);
  const criteria: Criterion<Candidate>[] = [
    standing,
    ({ content, fit }) => Number(kind === "text" && content === "text" && fit === Fit.sure),
    ({ cells }) => Number((kind === "dna" || kind === "rna") && writesUracil(cells) === (kind === "rna")),
    // Without a model, "protein" is no reason to pass over a column of bases.
    ({ header }) => Math.max(namingOf(header), kind ? Naming.none : Naming.hint),
  ];
  return criteria.reduce(
    best,
    candidates.filter((candidate) => standing(candidate) > Standing.none),
  );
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
  const criteria: Criterion<Column>[] = [
    (column) => Number(distinctness(column, sequences) > 0.75),
    (column) => -rank(column),
    // "Target_ID" names "Target".
    (column) => Number(subject.includes(wordsOf(column.header)[0] ?? "")),
    (column) => distinctness(column, sequences),
  ];
  return criteria.reduce(best, candidates)[0];
}
