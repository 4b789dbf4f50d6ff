// Reads a written variant: "K2A:A4G", "20 A>T", or HGVS (hgvs-nomenclature.org) on a protein or a genome.
import { ScitokError } from "../base/errors.js";
import { quoted } from "../base/wording.js";

/** What lies from `start` to `end`, counted from 0, becomes `alt`. */
export interface Change {
  start: number;
  end: number;
  /** A number stands for the sequence's own letters from there to `end`. */
  alt: string | number;
  /** What the variant says that the sequence has. */
  expected: [position: number, letters: string][];
}

// prettier-ignore
const RESIDUES: Partial<Record<string, string>> = {
  Ala: "A", Arg: "R", Asn: "N", Asp: "D", Cys: "C", Gln: "Q", Glu: "E", Gly: "G", His: "H", Ile: "I", Leu: "L", Lys: "K",
  Met: "M", Phe: "F", Pro: "P", Pyl: "O", Sec: "U", Ser: "S", Thr: "T", Trp: "W", Tyr: "Y", Val: "V", Xaa: "X", Ter: "*",
};

const ACCESSION = /^([^:]+):(?=[a-z]\.)/i;
/** "20 A>T", "20 A T" or "20:A:T". A dash is no allele at all. */
const TWO_ALLELES = /^(\d[\d,]*)[\s:]*([a-z*]+|-)[\s:>/]+([a-z*]+|-)$/i;
const PLACE = /^([a-z*]?)(\d{1,15})(?:_([a-z*]?)(\d{1,15}))?(\D+)$/i;
/** The old letters if they are given, what befalls them, and the new letters. */
const ACTION =
  /^(?:del(?=[a-z*]*$)([a-z]*?)(?:ins([a-z*]+))?|ins([a-z*]+)|dup([a-z]*)|([a-z]*)=|([a-z*]+|-)>(?!ins|dup)(?:del|-|([a-z*]+))|([a-z*]))$/i;

/** The name of the sequence, as in "NC_000017.11:g.20A>T". */
export const accessionOf = (text: string): string | undefined => ACCESSION.exec(text)?.[1]?.trim();

/** Undefined if the text is no change. */
function changeOf(text: string, firstPosition: number): Change | undefined {
  const [, first = "", from = "", last = "", to, action = ""] = PLACE.exec(text) ?? [];
  const match = ACTION.exec(action);
  if (!match) return undefined;
  const [, deleted, replacement, inserted, doubled, kept, old, substitute, letter] = match;
  const ref = (deleted ?? doubled ?? kept ?? old?.replace("-", "")) || "";
  const start = Number(from) - firstPosition;
  const end = to ? Number(to) - firstPosition + 1 : start + (old === "-" ? 0 : ref.length || 1);
  // An insertion lies between two neighbours, and "K2A" is one letter at one place.
  if (inserted ? end !== start + 2 : letter && (!first || to)) return undefined;
  if (to && (end <= start || (ref && ref.length !== end - start))) return undefined;
  if (from === "0" && firstPosition > 0) return undefined;

  const expected: Change["expected"] = [
    [start, first],
    [start, ref],
    [end - last.length, last],
  ];
  if (inserted) return { start: start + 1, end: start + 1, alt: inserted, expected };
  if (doubled !== undefined) return { start: end, end, alt: start, expected };
  return { start, end, alt: kept === undefined ? (replacement ?? substitute ?? letter ?? "") : start, expected };
}

/**
 * The changes, in the order of their positions; none for "=". `isProtein` is undefined if the sequence may be either
 * protein or bases.
 */
export function parseVariant(written: string, isProtein: boolean | undefined, firstPosition = 1): Change[] {
  function refuse(problem: string, advice: string, code: "unsupported" | "invalid-input" = "unsupported"): never {
    throw new ScitokError(code, `${quoted(written, 40)} ${problem}`, { advice });
  }
  const [, type = "", rest = ""] = /^(?:([cgmnpr])\.)?(.*)$/is.exec(written.trim().replace(ACCESSION, "")) ?? [];
  if (/[cr]/i.test(type) || (/n/i.test(type) && /(^|[\d_])[-+*]\d/.test(rest)))
    refuse("needs a transcript to be placed", "number it along this sequence, with g. or n.");
  if (type && isProtein === !/p/i.test(type))
    refuse(
      isProtein
        ? "is a variant of bases, and this model reads proteins"
        : "is a variant of a protein, and this model reads bases",
      isProtein ? "give the change of residues, with p." : "give the change of bases, with g. or n.",
      "invalid-input",
    );
  if (/\d\D*(fs|ext)/.test(rest))
    refuse("is a frameshift or an extension, which needs a transcript", "give the new residues, with delins");

  const text = rest
    .replace(/^[([]+|[()]|\]$/g, "")
    .replace(/[A-Z][a-z]{2}/g, (code) => (isProtein !== false && RESIDUES[code]) || code)
    .replace(
      TWO_ALLELES,
      (_, digits: string, ref: string, alt: string) => `${digits.replaceAll(",", "")}${ref}>${alt}`,
    );
  if (text === "=") return [];
  const advice = 'write it as "K2A", "K2A:A4G" or "20A>T", or in HGVS with del, ins, dup or delins';
  return text
    .split(/[\s:;,]+/)
    .map(
      (part) => changeOf(part, firstPosition) ?? refuse("is not a substitution or an indel", advice, "invalid-input"),
    )
    .sort((a, b) => a.start - b.start || a.end - b.end);
}
