import type { Tab } from "../catalog/tabs.js";
import type { Entry } from "./types.js";

const shareOf = (text: string, pattern: RegExp): number => (text.match(pattern)?.length ?? 0) / text.length;

/** The tab that a file's first records belong in. Where they could be either, `open` stays. */
export function guessTab(entries: Entry[], open: Tab): Tab {
  const sample = entries
    .slice(0, 50)
    .map(({ input }) => input.slice(0, 2000).toString())
    .join("");
  if (sample === "") return open === "expression" ? "dna" : open;
  if (/<\/?[a-z]\w*>/.test(sample) || /[a-z]{3} [a-z]{2}/.test(sample)) return "text";
  // Alignments have gaps, and translations stops.
  const isLetters = shareOf(sample, /[a-z.*-]/gi) > 0.99;
  const couldBeSmiles = /^(?:Cl|Br|[BCNOPSFI.])+$/.test(sample);
  if (!isLetters || (couldBeSmiles && (open === "molecule" || /O|Cl|Br/.test(sample)))) return "molecule";
  const bases = shareOf(sample, /[ACGTUN.-]/gi);
  const couldBeBases = /^[ACGTUNRYKMSWBDHV.-]+$/i.test(sample);
  return bases > 0.9 || (couldBeBases && (bases > 0.6 || open === "dna")) ? "dna" : "protein";
}

const mostly = (items: readonly string[], test: (item: string) => boolean): boolean =>
  items.filter(test).length > 0.8 * items.length;

/** Ids and symbols, as opposed to peptides or molecules. Many symbols have no digit, but no list lacks them. */
export function looksLikeGenes(names: readonly string[]): boolean {
  const sample = names.slice(0, 500);
  const isName = (name: string): boolean => /^[A-Z][\w.-]{1,29}$/.test(name);
  const isNumbered = (name: string): boolean => /\d/.test(name) && !/^(?:Cl|Br|[BCNOPSFIcnos\d.-])+$/.test(name);
  return mostly(sample, isName) && sample.filter(isNumbered).length > 0.2 * sample.length;
}

/** Whether a file's first lines are mostly numbers, with no sequence among them. */
export function looksLikeValues(lines: readonly string[]): boolean {
  const cells = lines.slice(1).flatMap((line) => line.split(/[\t,;]/, 50));
  const numbers = cells.filter((cell) => cell !== "" && Number.isFinite(Number(cell)));
  return numbers.length >= 0.4 * cells.length && numbers.length > 0 && !cells.some((cell) => /^[A-Z]{12}/.test(cell));
}
