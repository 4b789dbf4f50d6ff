// What the test of exported folders and its check against Python share.
import { PROSE, seeded, SMILES_PARTS } from "../support/random.js";

const ODD = [..."NXJUTutn*-.|_#?<[ \n\tßſŉé🧬\x1c\u200b\0", "<ma?sk>", "<pa d>", "%(123)"];
const LETTERS = {
  dna: [..."ACGTACGTacgt"],
  rna: [..."ACGUACGUacgu"],
  protein: [..."ACDEFGHIKLMNPQRSTVWYUZOBmk", "Md", "K#"],
  molecule: SMILES_PARTS,
  text: PROSE,
};

/** Seeded texts of the tokenizer's kind: plain ones, and ones with unknown letters and special tokens. */
export function textsFor(tokenizer, count) {
  const random = seeded(1);
  const letters = LETTERS[tokenizer.kind];
  const special = Object.values(tokenizer.specialIds).flatMap((id) =>
    id === undefined ? [] : tokenizer.idToToken(id),
  );
  const some = (parts) => Array.from({ length: 3 }, () => random.pick(parts));
  const mixes = [
    () => letters.slice(0, 4),
    () => letters,
    () => [...letters, ...some([...ODD, ...special])],
    () => [...letters, ...ODD, ...special],
  ];
  return Array.from({ length: count }, (_, i) => random.upTo(mixes[i % mixes.length](), 30));
}

/** The ids, or null if the tokenizer refuses the text. */
export function idsOf(tokenizer, text, options) {
  try {
    return [...tokenizer.inspect(text, options).ids];
  } catch (error) {
    if (error.name !== "ScitokError") throw error;
    return null;
  }
}
