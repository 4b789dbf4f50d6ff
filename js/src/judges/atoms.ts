import { invalidArgument } from "../base/checks.js";
import { ScitokError } from "../base/errors.js";
import { described, grouped, quoted } from "../base/wording.js";
import { problemOfStray, symbolsOf } from "./smiles-symbols.js";

/**
 * A start and an end for each atom of a SMILES or a reaction, in written order. A hydrogen counts if it has
 * brackets of its own. White space ends the SMILES, unless it stands beside a reaction's `>`.
 */
export function atomOffsets(smiles: string): Uint32Array {
  if (typeof smiles !== "string") invalidArgument(`the SMILES must be a string, not ${described(smiles)}`);
  const offsets: number[] = [];
  for (const { 1: atom, 3: stray, index } of symbolsOf(smiles)) {
    if (atom) offsets.push(index, index + atom.length);
    if (stray) {
      const problem = `${quoted(stray)} at position ${grouped(index + 1)} ${problemOfStray(stray)}`;
      throw new ScitokError("invalid-input", problem, { offset: index });
    }
  }
  return Uint32Array.from(offsets);
}
