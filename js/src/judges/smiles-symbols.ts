// An atom; else a ring's label, a bond, a branch, a dot or a reaction's sign; else white space; else a fault.
const SYMBOL = /(\[[^[\]\s]+\]|Cl|Br|[BCNOPSFIbcnops*])|%\d\d|%\(\d+\)|->|<-|[-=#$:/\\~().>%\d]|(\s+)|([^])/gu;

/**
 * Each symbol of a SMILES or a reaction. Group 1 holds an atom, and group 3 a character that begins no symbol.
 * White space ends the SMILES, unless it stands beside a reaction's `>`.
 */
export function* symbolsOf(smiles: string): Generator<RegExpExecArray> {
  for (const symbol of smiles.matchAll(SYMBOL)) {
    const { 2: space, index } = symbol;
    const next = smiles[index + symbol[0].length];
    if (!space) yield symbol;
    else if (index > 0 && next !== ">" && (smiles[index - 1] !== ">" || next === "|")) break;
  }
}

export const problemOfStray = (character: string): string =>
  character === "[" ? "opens no whole atom" : "is no part of a SMILES outside square brackets";
