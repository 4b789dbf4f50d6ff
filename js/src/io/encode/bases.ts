// The two things that data sets ask of bases.
import type { Kind } from "../../base/types.js";
import { toBytes, toText } from "../../base/utf8.js";
import { reverseComplement } from "../reference/strand.js";

/** A pairs with U where the bases have U. Where they have neither U nor T, the model's kind decides. */
export function otherStrand(bases: string, kind: Kind): string {
  const isRna = !/t/i.test(bases) && (kind === "rna" || /u/i.test(bases));
  const other = toText(reverseComplement(toBytes(bases)));
  return isRna ? other.replaceAll("T", "U").replaceAll("t", "u") : other;
}

export function shareOfN(bases: string): number {
  let count = 0;
  for (const [run] of bases.matchAll(/n+/gi)) count += run.length;
  return count / Math.max(1, bases.length);
}
