import { patternFor } from "../base/wording.js";
import type { Genes } from "../worker/types.js";

/** Without an Ensembl id's version, in one case. */
const plain = (name: string): string => name.toUpperCase().replace(/^(ENS[A-Z]*\d+)\.\d+/, "$1");

/** Each name that holds what was typed, with its gene's position. A gene's own name comes before any alias. */
function namesLike({ names, aliases }: Genes, typed: string): Map<string, number> {
  const pattern = patternFor(plain(typed));
  const found = new Map<string, number>();
  for (const list of [names, aliases])
    list.forEach((all, position) => {
      for (const name of pattern.test(all) ? all.split("\t") : [])
        if (pattern.test(name) && !found.has(name)) found.set(name, position);
    });
  return found;
}

/** The position of a gene by any of its names. Near names are other genes, so they are only listed. */
export function findGene(genes: Genes, typed: string): { position: number | undefined; near: string[] } {
  const found = namesLike(genes, typed);
  const names = [...found.keys()];
  // TCGA's older tables write "TP53|7157".
  const same = found.has(typed)
    ? typed
    : names.find((name) => [name, ...name.split("|")].map(plain).includes(plain(typed)));
  return { position: found.get(same ?? ""), near: names.sort((a, b) => a.length - b.length).slice(0, 5) };
}

/** A symbol to show beside an id. */
export function otherNameOf({ names, aliases }: Genes, position: number): string | undefined {
  return aliases[position]?.split("\t").find((alias) => plain(alias) !== plain(names[position] ?? ""));
}
