import { grouped } from "../base/wording.js";
import { findGene } from "../expression/genes.js";
import type { Genes } from "../worker/types.js";

/** The position, from 0, that the user typed, or why there is none. A number is a gene's id before it is a position. */
export function findPlace(typed: string, length: number, genes: Genes | undefined): number | string {
  const digits = typed.replace(/[,\s_]/g, "");
  const isNumber = /^\d+$/.test(digits);
  const { position, near = [] } = genes && typed !== "" ? findGene(genes, typed) : {};
  if (position !== undefined) return position;
  if (isNumber && Number(digits) >= 1 && Number(digits) <= length) return Number(digits) - 1;
  if (!genes || isNumber || typed === "") return `Positions run from 1 to ${grouped(length)}.`;
  return `There is no such gene.${near.length > 0 ? ` Near names: ${near.join(", ")}.` : ""}`;
}
