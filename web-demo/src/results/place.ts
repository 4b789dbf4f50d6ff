import { findGene } from "../expression/genes.js";
import { grouped } from "../base/wording.js";
import type { Genes } from "../worker/types.js";

/** The position, from 0, that the user typed, or why there is none. A number is a gene's id before it is a position. */
export function findPlace(typed: string, length: number, genes: Genes | undefined): number | string {
  const digits = typed.replace(/[,\s_]/g, "");
  const isNumber = /^\d+$/.test(digits);
  const gene = genes && typed !== "" ? findGene(genes, typed, !isNumber) : -1;
  if (gene >= 0) return gene;
  if (isNumber && Number(digits) >= 1 && Number(digits) <= length) return Number(digits) - 1;
  return genes && !isNumber ? "There is no such gene." : `Positions run from 1 to ${grouped(length)}.`;
}
