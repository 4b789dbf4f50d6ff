import type { Genes } from "../worker/types.js";

/** Without an Ensembl id's version, in one case. */
const plain = (name: string): string => name.toUpperCase().replace(/^(ENS[A-Z]*\d+)\.\d+/, "$1");

/** The position of a gene by any of its names, or -1. */
export function findGene({ names, aliases }: Genes, typed: string): number {
  const sought = plain(typed);
  const tests = [
    (name: string) => name === typed,
    (name: string) => plain(name) === sought,
    // TCGA's older tables write "TP53|7157".
    (name: string) => plain(name).split("|").includes(sought),
  ];
  for (const test of tests) {
    const own = names.findIndex(test);
    const found = own >= 0 ? own : aliases.findIndex((others) => others.some(test));
    if (found >= 0) return found;
  }
  return -1;
}

/** A symbol to show beside an id. */
export function otherNameOf({ names, aliases }: Genes, position: number): string | undefined {
  return aliases[position]?.find((alias) => plain(alias) !== plain(names[position] ?? ""));
}

/** Names that hold what was typed, the shortest first. They are other genes, so none is opened without a word. */
export function nearNames({ names, aliases }: Genes, typed: string): string[] {
  const sought = plain(typed);
  const near = new Set([...names, ...aliases.flat()].filter((name) => plain(name).includes(sought)));
  return [...near].sort((a, b) => a.length - b.length).slice(0, 5);
}
