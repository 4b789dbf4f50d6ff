// Turns what the user typed, or an edit of pinned text, into the library's variant.

export interface Alleles {
  /** From 0. */
  position: number;
  ref: string;
  alt: string;
}

const RESIDUES = new Map(
  "AlaA ArgR AsnN AspD CysC GlnQ GluE GlyG HisH IleI LeuL LysK MetM PheF ProP PylO SecU SerS ThrT TrpW TyrY ValV Ter*"
    .split(" ")
    .map((pair) => [pair.slice(0, 3), pair.slice(3)]),
);

const SUBSTITUTION = /^[a-z*]\d+[a-z*]$/i;
/** As in "20 A>T", "20A>T", "20 A T" and "20:A:T". A dash is no allele at all. */
const ALLELES = /^(\d[\d,]*)[\s:]*([a-z*]+|-)[\s:>/]+([a-z*]+|-)$/i;

/** Positions are typed from 1. Throws if it is neither notation. */
export function parseVariant(typed: string): Alleles | string {
  const text = typed.trim().replace(/^[cgp]\./, "");
  const [, digits, ref = "", alt = ""] = ALLELES.exec(text) ?? [];
  if (digits !== undefined) {
    const position = Number(digits.replaceAll(",", "")) - 1;
    if (position < 0) throw new Error("positions count from 1");
    return { position, ref: ref.replace("-", ""), alt: alt.replace("-", "") };
  }
  const substitutions = text.replace(/[A-Z][a-z]{2}/g, (code) => RESIDUES.get(code) ?? code).split(/[\s:,;]+/);
  if (substitutions.every((each) => SUBSTITUTION.test(each))) return substitutions.join(":");
  throw new Error("write a substitution such as K2A, or a position and two alleles such as 20 A>T");
}

/** The one stretch in which two texts differ. */
export function editBetween(before: string, after: string): Alleles {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (tail < shorter - head && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  // A character of two code units stays whole.
  if (/[\ud800-\udbff]/.test(before.charAt(head - 1))) head--;
  if (/[\udc00-\udfff]/.test(before.charAt(before.length - tail))) tail--;
  return { position: head, ref: before.slice(head, before.length - tail), alt: after.slice(head, after.length - tail) };
}

/** A variant that this sequence could have, in its field's notation. */
export function sampleVariant(sequence: string, isProtein: boolean): string {
  const position = Math.min(2, sequence.length);
  const ref = sequence.charAt(position - 1).toUpperCase();
  const alt = ref === "A" ? "G" : "A";
  return isProtein ? `${ref}${position}${alt}` : `${position} ${ref}>${alt}`;
}
