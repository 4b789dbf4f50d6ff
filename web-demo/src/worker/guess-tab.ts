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
