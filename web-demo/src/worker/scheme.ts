// The molecules to draw, with the places of their atoms in the input.
import { atomOffsets } from "scitok";
import { checkSmiles } from "scitok/io";
import { MAX_DRAWINGS, MAX_DRAWN_ATOMS, MAX_DRAWN_RINGS } from "../base/limits.js";
import { countOf, range, type Span, spanAt } from "../base/spans.js";
import { counted, grouped } from "../base/wording.js";

export interface Atom extends Span {
  isHydrogen: boolean;
}

export interface Molecule {
  smiles: string;
  /** Reactant, agent or product: 0, 1 or 2. A lone molecule is 0. */
  role: number;
  atoms: Atom[];
}

export type Scheme = { molecules: Molecule[]; isReaction: boolean } | { failure: string };

function atomsOf(smiles: string, from: number): Atom[] {
  const offsets = atomOffsets(smiles);
  return range(0, Math.min(countOf(offsets), MAX_DRAWN_ATOMS + 1)).map((index) => {
    const { start, end } = spanAt(offsets, index);
    return { start: from + start, end: from + end, isHydrogen: /^\[\d*H(?![a-z])/.test(smiles.slice(start, end)) };
  });
}

function schemeOf(text: string, from: number): Scheme {
  const verdict = checkSmiles(text);
  if (verdict.fault) {
    const { start, end, problem } = verdict.fault;
    return { failure: `its SMILES is not valid, as position ${grouped(from + Math.min(start + 1, end))} ${problem}` };
  }
  if (verdict.molecules.some(({ rings }) => rings > MAX_DRAWN_RINGS))
    return { failure: `it has over ${MAX_DRAWN_RINGS} rings` };
  const molecules = verdict.molecules.slice(0, MAX_DRAWN_ATOMS + 1).map(({ start, end, role }) => {
    const smiles = text.slice(start, end);
    return { smiles, role, atoms: atomsOf(smiles, from + start) };
  });
  return molecules.flatMap(({ atoms }) => atoms).length > MAX_DRAWN_ATOMS
    ? { failure: `it has over ${MAX_DRAWN_ATOMS} atoms` }
    : { molecules, isReaction: verdict.isReaction };
}

export function schemesOf(text: string, spans: Span[]): Scheme[] {
  const schemes = spans.slice(0, MAX_DRAWINGS).map(({ start, end }) => schemeOf(text.slice(start, end), start));
  const failure = `${counted(spans.length - MAX_DRAWINGS, "more molecule")}, as the page draws the first ${MAX_DRAWINGS}`;
  return spans.length > MAX_DRAWINGS ? [...schemes, { failure }] : schemes;
}
