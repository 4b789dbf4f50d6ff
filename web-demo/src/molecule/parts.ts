// Finds the molecules in a SMILES or a reaction, and where in it their atoms are written.
import { MAX_DRAWN_ATOMS, MAX_DRAWN_RINGS } from "../limits.js";
import type { Span } from "../spans.js";

export interface Atom extends Span {
  isHydrogen: boolean;
}

export interface Part {
  smiles: string;
  /** Where it starts in the whole input, which the atoms' spans index too. */
  start: number;
  atoms: Atom[];
  /** Reactant, agent or product: 0, 1 or 2. A lone molecule is 0. */
  role: number;
}

const SYMBOLS = /(?<atom>\[[^[\]]*\]|Cl|Br|[BCNOPSFIbcnops*])|(?<ring>%\d\d|\d)|[().>]/g;

/** Throws the reason why there can be no drawing. What follows white space is a name, and is left out. */
export function splitIntoParts(text: string, within: Span): { parts: Part[]; isReaction: boolean } {
  const { 0: smiles = "", index: padding = 0 } = /\S+/.exec(text.slice(within.start, within.end)) ?? {};
  const offset = within.start + padding;
  const parts: Part[] = [];
  const openRings = new Set<number>();
  let atoms: Atom[] = [];
  let [from, role, depth, atomCount, rings] = [0, 0, 0, 0, 0];

  function endPart(end: number): void {
    if (end > from) parts.push({ smiles: smiles.slice(from, end), start: offset + from, atoms, role });
    [from, atoms, rings] = [end + 1, [], 0];
  }

  for (const { 0: symbol, groups = {}, index } of smiles.matchAll(SYMBOLS)) {
    if (groups.atom) {
      const start = offset + index;
      atoms.push({ start, end: start + symbol.length, isHydrogen: /^\[\d*H(?![a-z])/.test(symbol) });
      if (++atomCount > MAX_DRAWN_ATOMS) throw new Error(`it has over ${MAX_DRAWN_ATOMS} atoms`);
    } else if (groups.ring) {
      const label = Number(symbol.replace("%", ""));
      if (!openRings.delete(label)) openRings.add(label);
      else if (++rings > MAX_DRAWN_RINGS) throw new Error(`it has over ${MAX_DRAWN_RINGS} rings`);
    } else if (symbol === "(" || symbol === ")") {
      depth += symbol === "(" ? 1 : -1;
      if (depth < 0) throw new Error(`the ) at position ${offset + index + 1} closes no branch`);
    } else if (depth === 0 && openRings.size === 0) {
      endPart(index);
      if (symbol === ">") role++;
    }
  }
  endPart(smiles.length);

  // The drawer would show an open ring as a chain, and overlook a loose bond.
  if (/[-=#$:/\\](?:[.)>]|$)/.test(smiles)) throw new Error("a bond leads nowhere");
  const [open] = openRings;
  if (open !== undefined) throw new Error(`ring ${open} is not closed`);
  if (depth > 0) throw new Error("a branch is not closed");
  if (role !== 0 && role !== 2) throw new Error("a reaction needs two > signs");
  return { parts, isReaction: role === 2 };
}
