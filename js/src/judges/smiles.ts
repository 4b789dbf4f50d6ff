// Whether a text follows the grammar of SMILES. Valence and aromaticity are chemistry, and are not judged.
import { invalidArgument } from "../base/checks.js";
import { described, grouped, quoted } from "../base/wording.js";
import { problemOfStray, symbolsOf } from "./smiles-symbols.js";

export interface SmilesFault {
  reason: "character" | "atom" | "bond" | "branch" | "ring" | "unclosed" | "dot" | "reaction" | "empty";
  /** The range of the symbol at fault. */
  start: number;
  end: number;
  /** What is wrong with that symbol, such as "opens a ring that is not closed". */
  problem: string;
  /** The symbol, its position and the problem. */
  message: string;
}

export interface SmilesMolecule {
  start: number;
  end: number;
  /** Reactant, agent or product: 0, 1 or 2. Outside a reaction it is 0. */
  role: number;
  rings: number;
}

export type SmilesVerdict =
  | { fault: SmilesFault }
  | {
      fault?: undefined;
      /** The parts between dots and `>` signs. Parts that a ring or a branch joins are one. */
      molecules: SmilesMolecule[];
      isReaction: boolean;
      /** Where the SMILES ends. What follows is a name or an extension. */
      end: number;
    };

const ELEMENT =
  "A[cglmrstu]|B[aehikr]?|C[adeflmnorsu]?|D[bsy]|E[rsu]|F[elmr]?|G[ade]|H[efgos]?|I[nr]?|Kr?|L[airuv]|M[cdgnot]|" +
  "N[abdehiop]?|O[gs]?|P[abdmortu]?|R[abefghnu]|S[bcegimnr]?|T[abcehilms]|U|V|W|Xe|Yb?|Z[nr]";

// Isotope, element, chirality, hydrogens, charge and atom map.
const BRACKET_ATOM = new RegExp(
  String.raw`^\[\d*(${ELEMENT}|s[ei]|as|te|[bcnops*]|#\d+)(@(@|(TH|AL|SP|TB|OH)\d*)?)?(H\d*)?(\+\+|--|[-+]\d*)?(:\d+)?\]$`,
);

/** For each type of symbol, the types that it may come after. */
const MAY_FOLLOW = {
  atom: ["start", "atom", "ring", "bond", "(", ")", ".", ">"],
  ring: ["atom", "ring", "bond", ")"],
  bond: ["atom", "ring", "(", ")"],
  "(": ["atom", "ring", ")"],
  ")": ["atom", "ring", ")"],
  ".": ["atom", "ring", ")"],
  ">": ["start", "atom", "ring", ")", ">"],
};

type SymbolType = keyof typeof MAY_FOLLOW;
type Reason = SmilesFault["reason"];

const REASONS: Record<SymbolType, Reason> = {
  atom: "atom",
  ring: "ring",
  bond: "bond",
  "(": "branch",
  ")": "branch",
  ".": "dot",
  ">": "reaction",
};

function typeOf({ 0: text, 1: atom }: RegExpExecArray): SymbolType {
  if (atom) return "atom";
  if (text === "(" || text === ")" || text === "." || text === ">") return text;
  return /^[%\d]/.test(text) ? "ring" : "bond";
}

function faultAt({ 0: text, index }: RegExpExecArray, reason: Reason, problem: string): SmilesFault {
  const message = `${quoted(text)} at position ${grouped(index + 1)} ${problem}`;
  return { reason, start: index, end: index + text.length, problem, message };
}

/** Takes the symbols in turn. Atoms are known by their offsets. */
class Parser {
  readonly molecules: SmilesMolecule[] = [];
  readonly arrows: RegExpExecArray[] = [];
  last: RegExpExecArray | undefined;
  #lastType: SymbolType | "start" = "start";
  #typeBeforeLast: SymbolType | "start" = "start";
  #molecule: SmilesMolecule | undefined;
  /** The atom that the next one is bonded to, or -1. */
  #atom = -1;
  readonly #neighbours = new Map<number, number>();
  readonly #ringBonds = new Set<string>();
  readonly #branches: { symbol: RegExpExecArray; atom: number }[] = [];
  readonly #rings = new Map<number, { symbol: RegExpExecArray; atom: number }>();

  take(symbol: RegExpExecArray): SmilesFault | undefined {
    if (symbol[3]) return faultAt(symbol, "character", problemOfStray(symbol[3]));
    const type = typeOf(symbol);
    const fault = this.#checkOrder(symbol, type) ?? this.#apply(symbol, type);
    if (this.#molecule) this.#molecule.end = symbol.index + symbol[0].length;
    [this.last, this.#lastType, this.#typeBeforeLast] = [symbol, type, this.#lastType];
    return fault;
  }

  finish(): SmilesFault | undefined {
    const [arrow, second, third] = this.arrows;
    const fault = this.#looseEnd() ?? this.#leftOpen();
    const odd = second ? third : arrow;
    return fault ?? (odd && faultAt(odd, "reaction", "is not one of the two signs of a reaction"));
  }

  #checkOrder(symbol: RegExpExecArray, type: SymbolType): SmilesFault | undefined {
    const opensBranch = type === "ring" && this.#lastType === "bond" && this.#typeBeforeLast === "(";
    if (MAY_FOLLOW[type].includes(this.#lastType) && !opensBranch) return undefined;
    if (this.last && this.#lastType === "(" && type === ")")
      return faultAt(this.last, "branch", "opens an empty branch");
    return this.#looseEnd() ?? faultAt(symbol, REASONS[type], "follows no atom");
  }

  #looseEnd(): SmilesFault | undefined {
    const type = this.#lastType;
    return this.last && (type === "bond" || type === ".")
      ? faultAt(this.last, REASONS[type], "leads to no atom")
      : undefined;
  }

  #leftOpen(): SmilesFault | undefined {
    const [branch] = this.#branches;
    if (branch) return faultAt(branch.symbol, "unclosed", "opens a branch that is not closed");
    const [ring] = this.#rings.values();
    return ring && faultAt(ring.symbol, "unclosed", "opens a ring that is not closed");
  }

  #apply(symbol: RegExpExecArray, type: SymbolType): SmilesFault | undefined {
    switch (type) {
      case "atom":
        return this.#addAtom(symbol);
      case "ring":
        return this.#addRingBond(symbol);
      case "(":
        this.#branches.push({ symbol, atom: this.#atom });
        return undefined;
      case ")": {
        const branch = this.#branches.pop();
        this.#atom = branch?.atom ?? -1;
        return branch ? undefined : faultAt(symbol, "branch", "closes no branch");
      }
      case ".":
      case ">": {
        const open = this.#leftOpen();
        this.#atom = -1;
        if (!open) this.#molecule = undefined;
        if (type === ".") return undefined;
        this.arrows.push(symbol);
        return open;
      }
      case "bond":
        return undefined;
    }
  }

  #addAtom(symbol: RegExpExecArray): SmilesFault | undefined {
    const { 0: text, index } = symbol;
    if (!this.#molecule) {
      this.#molecule = { start: index, end: index, role: this.arrows.length, rings: 0 };
      this.molecules.push(this.#molecule);
    }
    this.#neighbours.set(index, this.#atom);
    this.#atom = index;
    return text.startsWith("[") && !BRACKET_ATOM.test(text) ? faultAt(symbol, "atom", "is not an atom") : undefined;
  }

  #addRingBond(symbol: RegExpExecArray): SmilesFault | undefined {
    const label = parseInt(symbol[0].replace(/^%\(?/, ""));
    if (Number.isNaN(label)) return faultAt(symbol, "ring", "needs two digits after it");
    const atom = this.#atom;
    const other = this.#rings.get(label)?.atom;
    if (other === undefined) {
      this.#rings.set(label, { symbol, atom });
      return undefined;
    }
    if (other === atom) return faultAt(symbol, "ring", "bonds an atom to itself");
    const [first, second] = [Math.min(atom, other), Math.max(atom, other)];
    const bond = `${first} ${second}`;
    if (this.#neighbours.get(second) === first || this.#ringBonds.has(bond))
      return faultAt(symbol, "ring", "joins two atoms that are bonded already");
    this.#ringBonds.add(bond);
    this.#rings.delete(label);
    if (this.#molecule) this.#molecule.rings++;
    return undefined;
  }
}

/** The first fault of a SMILES or a reaction, or else its molecules. */
export function checkSmiles(smiles: string): SmilesVerdict {
  if (typeof smiles !== "string") invalidArgument(`the SMILES must be a string, not ${described(smiles)}`);
  const parser = new Parser();
  for (const symbol of symbolsOf(smiles)) {
    const fault = parser.take(symbol);
    if (fault) return { fault };
  }
  const fault = parser.finish();
  if (fault) return { fault };
  const { molecules, arrows, last } = parser;
  if (!last || molecules.length === 0)
    return { fault: { reason: "empty", start: 0, end: 0, problem: "has no atom", message: "the SMILES has no atom" } };
  return { molecules, isReaction: arrows.length > 0, end: last.index + last[0].length };
}
