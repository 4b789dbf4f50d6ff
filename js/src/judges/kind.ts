// What kind of sequence a text is, by its letters. Every base is a residue's letter too, and "CCN" is a peptide, three
// bases and a molecule, so a text may fit several kinds and be sure of none.
import { invalidArgument, isBytes } from "../base/checks.js";
import type { Kind } from "../base/types.js";
import { toText } from "../base/utf8.js";
import { described } from "../base/wording.js";
import { checkSmiles } from "./smiles.js";
import { symbolsOf } from "./smiles-symbols.js";

type Sequence = string | Uint8Array;
export type SequenceKind = Exclude<Kind, "expression">;
/** What a model reads. One for molecules may want them in SELFIES, and not in SMILES. */
export type Expected = Kind | "selfies";

const SAMPLE_LENGTH = 512;
const SAMPLE_PARTS = 8;

/** By chance, one peptide of 12 residues in a hundred million is spelt with A, C, G and T alone. */
const SURE_BASES = 12;
const SURE_RESIDUES = 8;

function textOf(sequence: Sequence, start: number, end: number): string {
  if (typeof sequence === "string") return sequence.slice(start, end);
  if (!isBytes(sequence)) invalidArgument(`the sequence must be a string or UTF-8 bytes, not ${described(sequence)}`);
  return toText(sequence.subarray(start, end));
}

// Special tokens, modifications, gaps, stops, and the marks between chains or for an unknown structure.
const NOT_LETTERS = /<[^<>]*>|\[[^[\]]*\]|\([^()]*\)|[-.*:|#]/g;

/** Stretches from all along a long sequence, since a chromosome may begin with a million N. */
function sampleOf(sequence: Sequence): string {
  if (sequence.length <= SAMPLE_LENGTH) return textOf(sequence, 0, SAMPLE_LENGTH);
  const starts = Array.from({ length: SAMPLE_PARTS }, (_, part) => Math.floor((part * sequence.length) / SAMPLE_PARTS));
  return starts.map((start) => textOf(sequence, start, start + SAMPLE_LENGTH / SAMPLE_PARTS)).join("");
}

/** Words differ in length and have small letters. Blocks of ten, k-mers and codons do not. */
function isWords(start: string): boolean {
  const words = start
    .replace(NOT_LETTERS, "")
    .trim()
    .split(/[ \t]+/);
  const [first = "", ...others] = words;
  const areBlocks = others.slice(0, -1).every(({ length }) => length === first.length);
  const areEven =
    areBlocks && (others.at(-1)?.length ?? 0) <= first.length && (words.length > 2 || first.length === 10);
  return others.length > 0 && !areEven && /[a-z]{2}/.test(start) && /[^acgtun\s]/i.test(words.join(""));
}

/** Counts the given capitals in a sequence, in either case. It is undefined unless the sequence is made of letters. */
function lettersOf(sequence: Sequence, start: string): ((letters: string) => number) | undefined {
  const letters = sampleOf(sequence).replace(NOT_LETTERS, "").replace(/\s/g, "");
  const strays = letters.replace(/[a-z]/gi, "").length;
  if (letters === "" || strays > letters.length / 50 || isWords(start)) return undefined;
  const counts = new Map<string, number>();
  for (const letter of letters.toUpperCase()) counts.set(letter, (counts.get(letter) ?? 0) + 1);
  return (wanted) => [...wanted].reduce((sum, letter) => sum + (counts.get(letter) ?? 0), 0);
}

const BASES = "ACGTU";
/** Sets of bases in IUPAC's code, and inosine. */
const AMBIGUOUS = "RYKMSWBDHVI";
const ONLY_RESIDUES = "EFLPQ";
/** These name no standard residue. Most words have one. */
const RARE_RESIDUES = "BJOUZ";
const ALL = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

function kindOfLetters(count: (letters: string) => number): SequenceKind | undefined {
  const bases = count(BASES);
  const others = count(ALL) - bases - count("NX");
  // Silk, antifreeze proteins and repeats such as poly(GA) are nearly all A, G and T, but lack one of the four.
  const variety = ["A", "C", "G", "TU"].filter((base) => count(base) > bases / 32).length;
  const isVaried = variety === 4 || (variety === 3 && others === 0 && (bases >= 100 || count("U") > 1));
  if (isVaried && bases - 9 * others >= SURE_BASES) return count("U") > count("T") ? "rna" : "dna";

  const total = bases + others;
  const isProtein = count(ONLY_RESIDUES) >= total / 20 && others >= 0.4 * total && count(RARE_RESIDUES) <= total / 10;
  return isProtein && count(ALL) >= SURE_RESIDUES && total > 0 ? "protein" : undefined;
}

/** The SMILES that a text is, without spaces between its tokens. People write NaCl, so such metals pass. */
function smilesIn(start: string): string | undefined {
  const smiles = start
    .replace(/\s\|.*/s, "")
    .replace(/^<\w+>|\s/g, "")
    .replace(
      /\[[^\]]*\]?|(Na|Li|Mg|Ca|Al|Si|Se|Zn|Fe|Cu|Sn|K(?=[A-Z][a-z]|O)|(?<=O)H|H(?=[A-Z][a-z]))/g,
      (all, bare) => (bare ? "*" : all),
    );
  const { fault } = checkSmiles(smiles);
  if (!fault) return smiles;
  // The start of a long one leaves things open, and may end inside an atom.
  const isFromCut = fault.reason === "unclosed" || fault.reason === "reaction" || fault.start > smiles.length - 16;
  return start.length >= SAMPLE_LENGTH && isFromCut ? smiles : undefined;
}

/** The kind of a sequence, or undefined if it has too few letters, or too odd ones, to be sure. */
export function kindOf(sequence: Sequence): SequenceKind | undefined {
  const start = textOf(sequence, 0, SAMPLE_LENGTH);
  if (/<\/[a-z]\w+>/.test(start)) return "text";
  const smiles = smilesIn(start);
  if (smiles && /[=[(>]|\d.*\d|Cl|Br|CCO|OCC/.test(smiles)) return smiles.length >= 3 ? "molecule" : undefined;
  const count = lettersOf(sequence, start);
  if (!count) return isWords(start) && /(\b[a-z]{2,}[,.]? ){3}/.test(start) ? "text" : undefined;
  const kind = kindOfLetters(count);
  return smiles && kind === "protein" ? undefined : kind;
}

/** As a generative model writes them: the symbols are those of SMILES, whatever their order. */
const isFaultySmiles = (start: string): boolean =>
  /c/i.test(start) && /[=#(]/.test(start) && !/\s/.test(start) && [...symbolsOf(start)].every(({ 3: stray }) => !stray);

const areBases = (kind: Expected): boolean => kind === "dna" || kind === "rna";
const areAlike = (a: Kind, b: Expected): boolean => a === b || (areBases(a) && areBases(b));

/** Whether a sequence is spelt as one of that kind, however short it is. DNA and RNA count as one kind. */
export function couldBe(sequence: Sequence, kind: SequenceKind): boolean {
  const sure = kindOf(sequence);
  if (sure) return areAlike(sure, kind);
  const start = textOf(sequence, 0, SAMPLE_LENGTH);
  if (kind === "text") return /<[a-z]\w+>/.test(start) || isWords(start);
  if (kind === "molecule") return smilesIn(start) !== undefined || isFaultySmiles(start);
  const count = lettersOf(sequence, start);
  if (!count) return false;
  if (kind === "protein") return count(RARE_RESIDUES) <= count(ALL) / 10 && count(ALL) > 0;
  return count(`${BASES}${AMBIGUOUS}NX`) === count(ALL) && count(`${BASES}N`) >= count(ALL) / 2;
}

/** A look at the first few letters for one that `stops` it, which either shows the kind or casts doubt on it. */
interface Glance {
  length: number;
  stops: Uint8Array;
  stopShowsKind: boolean;
}

const stopsAt = (pattern: RegExp): Uint8Array =>
  Uint8Array.from({ length: 129 }, (_, code) => Number(pattern.test(String.fromCharCode(code))));
const FOR_BASES: Glance = { length: 16, stops: stopsAt(/[^ACGTUN]/i), stopShowsKind: false };
const GLANCES: Partial<Record<Expected, Glance>> = {
  dna: FOR_BASES,
  rna: FOR_BASES,
  protein: { length: 64, stops: stopsAt(/[ELQ]/), stopShowsKind: true },
  molecule: { length: 64, stops: stopsAt(/[(=1]/), stopShowsKind: true },
  // No letter shows SELFIES, so each record is looked at.
  selfies: { length: 0, stops: new Uint8Array(), stopShowsKind: true },
};

/** Nearly every record of a sound file passes, and is not looked at again. */
function passes({ length, stops, stopShowsKind }: Glance, sequence: Sequence, start: number, end: number): boolean {
  const last = Math.min(end, start + length);
  // The last of `stops` stands for all that is not ASCII.
  if (typeof sequence === "string")
    while (start < last && stops[Math.min(128, sequence.charCodeAt(start))] === 0) start++;
  else while (start < last && stops[Math.min(128, sequence[start] as number)] === 0) start++;
  return start < last === stopShowsKind;
}

/** Of ASCII records that lie back to back, the first from `first` on that needs `otherKind`, or else their number. */
export function firstInDoubt(bytes: Uint8Array, ends: Uint32Array, first: number, expected: Expected): number {
  const glance = GLANCES[expected];
  if (!glance) return ends.length;
  for (let start = ends[first - 1] ?? 0; first < ends.length; first++) {
    const end = ends[first] as number;
    if (!passes(glance, bytes, start, end)) break;
    start = end;
  }
  return first;
}

/** SELFIES have every symbol in brackets. The start of a long one may end inside a symbol. */
const isSelfies = (text: string): boolean => !/[^\s.]/.test(text.replace(/\[[^[\]]*\]?|<\w+>/g, ""));

/**
 * The kind that a sequence surely is, if a model of kind `expected` does not read it. It is quick enough for every
 * record of a file. `start` and `end` give the record's place in a larger block.
 */
export function otherKind(
  sequence: Sequence,
  expected: Expected | undefined,
  start = 0,
  end = sequence.length,
): SequenceKind | undefined {
  const glance = expected && GLANCES[expected];
  if (!glance || passes(glance, sequence, start, end)) return undefined;
  const record = typeof sequence === "string" ? sequence.slice(start, end) : sequence.subarray(start, end);
  if (expected === "selfies")
    return isSelfies(textOf(record, 0, SAMPLE_LENGTH)) ? undefined : (kindOf(record) ?? "molecule");
  const kind = kindOf(record);
  return kind && !areAlike(kind, expected) ? kind : undefined;
}
