// What a piece of text looks like. These only choose among layouts: whether a sequence is valid is for a tokenizer.

/** A long line shows what it is by its start. */
const startOf = (text: string): string => text.slice(0, 400);

// Some metals are here without their brackets, since people write NaCl.
const SMILES_PARTS = /\[[^\]\s]*(\]|$)|Br|Cl|Na|Li|Mg|Ca|Al|Si|Se|Zn|Fe|Cu|Sn|[BCNOPSFIHKbcnops*\d%()=#$:/\\.+@~>-]/g;
const ONE_TOKEN = /^(\[[^\]]*\]|Br|Cl|%\d\d|>>|<\w+>|\S)$/;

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

/** Bases, residues, a molecule or tagged text, rather than a name or a number. */
export const looksLikeSequence = (text: string): boolean =>
  /^[A-Z][A-Z*.\n-]*$|^[acgtunACGTUN\n-]{2,}$|^[a-z]{20,}$/.test(startOf(text)) ||
  looksLikeSmiles(text) ||
  looksTagged(text);

/** As "C C ( = O ) O" is, and "CCO ethanol", "C 1" and "CCO 1 -0.3" are not. */
export function looksSplit(line: string): boolean {
  const words = startOf(line).split(/\s+/, 12);
  const others = words.slice(1);
  if (others.every(isNumber)) return false;
  if (words.length === 2) return words.every((word) => ONE_TOKEN.test(word) && looksLikeSmiles(word));
  return words.every((word) => ONE_TOKEN.test(word) || isSmilesPart(word));
}

export const firstWord = (line: string): string => /^\S*/.exec(line)?.[0] ?? "";

/** Whether a header holds one of the words that name a column of sequences. A peptide can hold SMILES too. */
export const namesSequences = (header: string): boolean =>
  header.length <= 80 &&
  /smiles|sequence|rxn|reaction/i.test(header) &&
  !looksTagged(header) &&
  (!/^([A-Z]+|[a-z]+)$/.test(header) || /(smiles(string)?|sequences?|reactions?|^rxns?)$/i.test(header));
