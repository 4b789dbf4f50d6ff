// The two things that data sets ask of bases.
import type { Kind } from "../../base/types.js";
import { reverseComplement } from "../reference/strand.js";

const has = (bases: Uint8Array, letters: string): boolean =>
  [...letters].some((letter) => bases.includes(letter.charCodeAt(0)));

/** A pairs with U where the bases have U. Where they have neither U nor T, the model's kind decides. */
export function otherStrand(bases: Uint8Array, kind: Kind): Uint8Array {
  const isRna = !has(bases, "Tt") && (kind === "rna" || has(bases, "Uu"));
  const other = reverseComplement(bases);
  // U follows T in ASCII.
  return isRna ? other.map((letter) => ((letter | 0x20) === 0x74 ? letter + 1 : letter)) : other;
}

export function shareOfN(bases: Uint8Array): number {
  let count = 0;
  for (let i = 0; i < bases.length; i++) count += Number(((bases[i] as number) | 0x20) === 0x6e);
  return count / Math.max(1, bases.length);
}
