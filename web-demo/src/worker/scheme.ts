// Finds the molecules in a SMILES or a reaction.
import { failureOf } from "../base/failure.js";
import { MAX_DRAWN_ATOMS, MAX_DRAWN_RINGS } from "../base/limits.js";
import { countOf, range, type Span, spanAt, type Spans } from "../base/spans.js";

export interface Atom extends Span {
  isHydrogen: boolean;
}

export interface Molecule {
  smiles: string;
  /** Where it starts in the whole input, which the atoms' spans index too. */
  start: number;
  rings: number;
  /** Reactant, agent or product: 0, 1 or 2. A lone molecule is 0. */
  role: number;
}

export interface Scheme {
  molecules: (Molecule & { atoms: Atom[] })[];
  isReaction: boolean;
}

/** What follows white space is a name, unless the space stands by a > or a dot. */
const WITHOUT_NAME = /\S(?:\s*[>.]\s*|\S)*/;
/** A bracket atom is matched only to pass over its digits. */
const STRUCTURE = /\[[^[\]]*\]|(?<ring>%\d\d|\d)|[().>]/g;

/** Throws if the branches, rings and bonds do not close. */
export function splitMolecules(text: string, within: Span = { start: 0, end: text.length }): Molecule[] {
  const { 0: smiles = "", index: padding = 0 } = WITHOUT_NAME.exec(text.slice(within.start, within.end)) ?? {};
  const offset = within.start + padding;
  const molecules: Molecule[] = [];
  const openRings = new Set<number>();
  let [from, role, depth, rings] = [0, 0, 0, 0];

  function endMolecule(end: number): void {
    const written = smiles.slice(from, end).trimStart();
    if (written !== "")
      molecules.push({ smiles: written.trimEnd(), start: offset + end - written.length, rings, role });
    [from, rings] = [end + 1, 0];
  }

  for (const { 0: symbol, groups = {}, index } of smiles.matchAll(STRUCTURE)) {
    if (groups.ring) {
      const label = Number(symbol.replace("%", ""));
      if (openRings.delete(label)) rings++;
      else openRings.add(label);
    } else if (symbol === "(" || symbol === ")") {
      depth += symbol === "(" ? 1 : -1;
      if (depth < 0) throw new Error(`the ) at position ${offset + index + 1} closes no branch`);
    } else if (symbol.length === 1 && depth === 0 && openRings.size === 0) {
      endMolecule(index);
      if (symbol === ">") role++;
    }
  }
  endMolecule(smiles.length);

  // The drawer would show an open ring as a chain, and overlook a loose bond.
  if (/[-=#$:/\\]\s*(?:[.)>]|$)/.test(smiles)) throw new Error("a bond leads nowhere");
  const [open] = openRings;
  if (open !== undefined) throw new Error(`ring ${open} is not closed`);
  if (depth > 0) throw new Error("a branch is not closed");
  if (role !== 0 && role !== 2) throw new Error("a reaction needs two > signs");
  return molecules;
}

function atomsOf({ smiles, start }: Molecule, atomOffsets: (smiles: string) => Spans): Spans {
  try {
    return atomOffsets(smiles);
  } catch (cause) {
    const { offset } = failureOf(cause);
    throw offset === undefined
      ? cause
      : new Error(`it is not valid SMILES at position ${start + offset + 1}`, { cause });
  }
}

/** Throws the reason why there can be no drawing. `atomOffsets` is the library's. */
export function schemeOf(text: string, within: Span, atomOffsets: (smiles: string) => Spans): Scheme {
  let atomCount = 0;
  const molecules = splitMolecules(text, within).map((molecule) => {
    const offsets = atomsOf(molecule, atomOffsets);
    if ((atomCount += countOf(offsets)) > MAX_DRAWN_ATOMS) throw new Error(`it has over ${MAX_DRAWN_ATOMS} atoms`);
    if (molecule.rings > MAX_DRAWN_RINGS) throw new Error(`it has over ${MAX_DRAWN_RINGS} rings`);
    const atoms = range(0, countOf(offsets)).map((index) => {
      const { start, end } = spanAt(offsets, index);
      const isHydrogen = /^\[\d*H(?![a-z])/.test(molecule.smiles.slice(start, end));
      return { start: molecule.start + start, end: molecule.start + end, isHydrogen };
    });
    return { ...molecule, atoms };
  });
  const isReaction = WITHOUT_NAME.exec(text.slice(within.start, within.end))?.[0].includes(">") ?? false;
  return { molecules, isReaction };
}
