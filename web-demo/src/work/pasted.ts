// Tells one typed input from pasted records.
import { isSequence, type Tab } from "../catalog/tabs.js";

/** FASTA, FASTQ or GenBank. */
const hasTitles = (text: string): boolean => /^\s*(?:[>@]|LOCUS\s)/.test(text);

/** A table, as copied from a spreadsheet: a header that names a column of sequences, and a row. */
function isTable(text: string): boolean {
  const [header = "", row = ""] = text.trimStart().split("\n", 2);
  return /(?:^|[,\t_ ])seq(?:uence)?s?(?:$|[,\t_ ])/i.test(header) && [header, row].every((line) => /[,\t]/.test(line));
}

export function holdsRecords(tab: Tab, text: string): boolean {
  if (isSequence(tab)) return hasTitles(text) || isTable(text);
  if (tab !== "molecule") return tab === "expression";
  // What follows a SMILES on its line is a name, unless a reaction goes on.
  return /\n|[^\s>.][ \t]+[^\s>.]/.test(text.trim());
}

/** Numbers with no names. Among spaces or line ends, a comma inside a number could be a decimal one, and is refused. */
export function bareNumbers(text: string): Float64Array | undefined {
  const list = text
    .trim()
    .replace(/^\[|\]$/g, "")
    .trim();
  const separator = /[\s;]/.test(list) ? /\s*[,;]\s+|,$|[\s;]+/ : /,/;
  const words = list.split(separator).filter(Boolean);
  const isNumber = (word: string): boolean => /^(?:[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?|NaN?)$/i.test(word);
  return words.every(isNumber) ? Float64Array.from(words, Number) : undefined;
}
