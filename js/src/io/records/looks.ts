// What a cell or a line looks like. These only choose among layouts: whether a sequence is valid is for a tokenizer.
import { checkSmiles, couldBe } from "../../judges/index.js";

/** A long line shows what it is by its start. */
export const startOf = (text: string): string => text.slice(0, 400);

export function firstWord(line: string): string {
  const end = line.search(/\s/);
  return end < 0 ? line : line.slice(0, end);
}

export const isNumber = (text: string): boolean => text.length < 40 && /^[-+]?[\d.,]+(e[-+]?\d+)?$/i.test(text);

export const looksTagged = (text: string): boolean => /<\/?[a-z]{3,12}\d?(mer)?>/.test(text);

/** SELFIES count too. */
export const looksLikeMolecule = (text: string): boolean =>
  /[a-z*]/i.test(text) && (couldBe(text, "molecule") || /^(\[[^[\]\s]+\]\.?){3}/.test(text));

/** As in "C[C@H](N)O |&1:1|". */
const CXSMILES_EXTENSION = /(?<=\S)[ \t]+\|[^\s|][^|\t]*\|(?![^\s,;"])/;

export const withoutExtension = (text: string): string =>
  text.includes("|") ? text.replace(CXSMILES_EXTENSION, "") : text;

/** What pandas, R, databases and spreadsheets write for a missing value. */
export const PROGRAM_MARKER = /^(NA|NAN|NaN|nan|#?N\/A|n\/a|<NA>|None|NONE|none|NULL|Null|null|\\N|#[A-Z/0]+[!?])$/;
/** What people type for one, and what BioMart writes. */
const TYPED_MARKER =
  /^(ND|TBD|n\.?[ad]\.|n\/d|[-–—?.]|--|unknown|missing|not (available|determined|found)|Sequence unavailable|No UTR is .*)$/i;

export const isMissingMarker = (cell: string): boolean =>
  (cell.length < 16 || /^(Se|No)/.test(cell)) && (PROGRAM_MARKER.test(cell) || TYPED_MARKER.test(cell));

const ONE_TOKEN = /^(\[[^\]]*\]|Br|Cl|%\d\d|>>|<\w+>|\S)$/;

/** As "C C ( = O ) O" and "CCO CCN CCCl" are, and "CCO ethanol", "C 1" and "CCO 1 -0.3" are not. */
export function looksSplit(line: string): boolean {
  // Most lines are a SMILES and a name of one word.
  if (/^\S{3,}\s+[^\s[]\S{2,}$/.test(line)) return false;
  const words = startOf(line).split(/\s+/);
  if (words.slice(1).every(isNumber)) return false;
  const areTokens = words.slice(0, 12).every((word) => ONE_TOKEN.test(word));
  if (words.length > 2) return areTokens || !checkSmiles(words.join("")).fault;
  return areTokens && words.every(looksLikeMolecule);
}

/** The sequence that k-mers such as "GATT ATTA TTAC" spell. Undefined unless each overlaps the last in all but a letter. */
export function joinKmers(text: string): string | undefined {
  const [first = "", ...others] = text.split(" ");
  if (!/^[A-Za-z]{2,12}$/.test(first)) return undefined;
  const overlap = (kmer: string, i: number): boolean => kmer.slice(0, -1) === (others[i - 1] ?? first).slice(1);
  return others.every(overlap) ? first + others.map((kmer) => kmer.at(-1)).join("") : undefined;
}

/** Whether a text has too many overlapping k-mers for chance. Blocks of one repeated letter overlap too. */
export function looksLikeKmers(text: string): boolean {
  const words = startOf(text).split(" ").slice(0, 12);
  const overlapping = (words.length - 1) * (firstWord(text).length - 1);
  return overlapping >= 5 && new Set(joinKmers(words.join(" "))).size > 1;
}

/** As RNAfold writes it under a sequence, with its energy or without. */
export const isDotBracket = (line: string): boolean => /^[.(][.()[\]{}]{3,}(\s+\(\s*-?[\d.]+\))?$/.test(line);

/** Accessions, ids or gene symbols. Many symbols have no digit, but no list of them lacks one. */
export function isListOfNames(lines: readonly string[]): boolean {
  const names = lines.filter((line) => /^"?([A-Za-z][\w.:-]{1,29}|\d[A-Za-z\d]{3}(_\w)?)"?,*$/.test(line));
  const numbered = names.filter((name) => /\d/.test(name) && !isNumber(name) && !looksLikeMolecule(name));
  return names.length > 0.8 * lines.length && numbered.length > 0.2 * lines.length;
}
