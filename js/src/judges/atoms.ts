import { invalidArgument } from "../base/checks.js";
import { ScitokError } from "../base/errors.js";
import { described, grouped, quoted } from "../base/wording.js";

// An atom; else bonds, branches, ring closures, dots or a reaction's signs; else white space; else a fault.
const SYMBOL = /(\[[^[\]\s]+\]|Cl|Br|[BCNOPSFIbcnops*])|(?:[-=#$:/\\~().>%\d]|<-)|(\s+)|([^])/gu;

/**
 * A start and an end for each atom of a SMILES or a reaction, in written order. A hydrogen counts if it has
 * brackets of its own. White space ends the SMILES, unless it stands beside a reaction's `>`.
 */
export function atomOffsets(smiles: string): Uint32Array {
  if (typeof smiles !== "string") invalidArgument(`the SMILES must be a string, not ${described(smiles)}`);
  const offsets: number[] = [];
  for (const { 1: atom, 2: space, 3: fault, index } of smiles.matchAll(SYMBOL)) {
    if (atom) offsets.push(index, index + atom.length);
    if (fault) {
      const problem = fault === "[" ? "opens no whole atom" : "is no part of a SMILES outside square brackets";
      throw new ScitokError("invalid-input", `${quoted(fault)} at position ${grouped(index + 1)} ${problem}`, {
        offset: index,
      });
    }
    if (space && index > 0) {
      const next = smiles[index + space.length];
      if (next !== ">" && (smiles[index - 1] !== ">" || next === "|")) break;
    }
  }
  return Uint32Array.from(offsets);
}
