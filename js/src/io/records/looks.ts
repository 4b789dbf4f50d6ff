// What a piece of text looks like. These only choose among layouts: whether a sequence is valid is for a tokenizer.

/** A long line shows what it is by its start. */
export const startOf = (text: string): string => text.slice(0, 400);

// Some metals are here without their brackets, since people write NaCl.
const SMILES_PARTS = /\[[^\]\s]*(\]|$)|Br|Cl|Na|Li|Mg|Ca|Al|Si|Se|Zn|Fe|Cu|Sn|[BCNOPSFIHKbcnops*\d%()=#$:/\\.+@~>-]/g;
const ONE_TOKEN = /^(\[[^\]]*\]|Br|Cl|%\d\d|>>|<\w+>|\S)$/;

/** As in "C[C@H](N)O |&1:1|". */
const CXSMILES_EXTENSION = /(?<=\S)[ \t]+\|[^\s|][^|\t]*\|(?![^\s,;"])/;

/** As pandas, R, databases and spreadsheets write them. */
const MISSING_MARKER = /^(NA|NAN|NaN|nan|#?N\/A|n\/a|<NA>|None|NONE|none|NULL|Null|null|\\N|#[A-Z/0]+[!?])$/;

export const isMissingMarker = (cell: string): boolean => cell.length < 10 && MISSING_MARKER.test(cell);

export const withoutExtension = (text: string): string =>
  text.includes("|") ? text.replace(CXSMILES_EXTENSION, "") : text;

export const isNumber = (text: string): boolean => text.length < 40 && /^[-+]?[\d.,]+(e[-+]?\d+)?$/i.test(text);

const isSmilesPart = (word: string): boolean => startOf(word).replace(SMILES_PARTS, "") === "";

export const looksLikeSmiles = (word: string): boolean => /[a-z*]/i.test(word) && isSmilesPart(word);

/** An id such as "P12345" is made of SMILES's characters too, but leaves its rings open. */
export function looksLikeWholeSmiles(word: string): boolean {
  if (word !== startOf(word)) return looksLikeSmiles(word);
  const open = new Set<string>();
  for (const [label] of word.replace(/\[.*?\]/g, "").matchAll(/%\d\d|\d/g)) if (!open.delete(label)) open.add(label);
  return open.size === 0 && looksLikeSmiles(word);
}

export const looksTagged = (text: string): boolean => /<\/?[a-z]{3,12}\d?(mer)?>/.test(text);

/** As "C C ( = O ) O" is, and "CCO ethanol", "C 1" and "CCO 1 -0.3" are not. */
export function looksSplit(line: string): boolean {
  const words = startOf(line).split(/\s+/, 12);
  const others = words.slice(1);
  if (others.every(isNumber)) return false;
  if (words.length === 2) return words.every((word) => ONE_TOKEN.test(word) && looksLikeSmiles(word));
  return words.every((word) => ONE_TOKEN.test(word) || isSmilesPart(word));
}

export const firstWord = (line: string): string => /^\S*/.exec(line)?.[0] ?? "";
