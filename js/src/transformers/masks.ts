import type { Tokenizer } from "../base/types.js";

/** Whether the model's own tokenizer finds its mask token in a text. */
function findsMask(tokenizer: Tokenizer, token: string): boolean {
  try {
    return tokenizer.inspect(token).ids.includes(tokenizer.specialIds.mask ?? -1);
  } catch {
    // It has no unknown token, and so refuses the mask's letters.
    return false;
  }
}

/** A base, a residue and an atom alike. */
const STAND_IN = "C";

/**
 * Fill-mask writes the mask in the text, where RNA-FM and others do not look for it. For those, the result puts
 * letters in its place and masks them by position.
 */
export function maskReader(
  tokenizer: Tokenizer,
  token: string | undefined,
): (text: string) => { input: string; mask?: number[] } {
  let isFound: boolean | undefined;
  return (text) => {
    if (!token || typeof text !== "string" || !text.includes(token) || (isFound ??= findsMask(tokenizer, token)))
      return { input: text };
    const mask: number[] = [];
    const input = text.split(token).reduce((before, after) => {
      const letters = tokenizer.expects.kmerSize ?? 1;
      for (let letter = 0; letter < letters; letter++) mask.push(before.length + letter);
      return before + STAND_IN.repeat(letters) + after;
    });
    return { input, mask };
  };
}
