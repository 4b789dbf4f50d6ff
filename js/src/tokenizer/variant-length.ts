// Whether alleles of a fixed number of letters suit a model.
import { invalidArgument } from "../base/checks.js";
import { option, phrase } from "../base/phrase.js";
import type { Inspection, Tokenizer, VariantOptions } from "../base/types.js";
import { grouped } from "../base/wording.js";

const LENGTH = option("length");

/** Throws, with the nearest length that suits, if the model could take no allele of this length whole. */
export function checkLength(tokenizer: Tokenizer, options: VariantOptions, isVerbatim: boolean): void {
  const { length, flank, addSpecialTokens, maxLength = tokenizer.maxLength } = options;
  if (length === undefined) return;
  if (flank !== undefined) invalidArgument(phrase`pass ${option("flank")} or ${LENGTH}, not both`);
  if (length === 0) invalidArgument(phrase`${LENGTH} must be at least 1`);
  if (isVerbatim || tokenizer.kind === "molecule" || tokenizer.kind === "text") return;

  const { kmerSize = 1, tokenMultiple = 1, letters } = tokenizer.expects;
  const probe = (size: number): Inspection =>
    tokenizer.inspect("".padEnd(size, "ACGGCAG"), { maxLength: Infinity, addSpecialTokens, clean: true });
  const [size, tokens] = [32 * kmerSize, probe(32 * kmerSize).ids.length];
  // With BPE the count follows the letters, so only a notice on an allele can tell that it is too long.
  const longest = probe(2 * size).ids.length === tokens + 32 ? size + (maxLength - tokens) * kmerSize : Infinity;
  const losesTail = probe(size + 1).notices.some(({ cause }) => cause === "short-tail");
  const unit = (losesTail ? kmerSize : 1) * tokenMultiple;
  const nearest = letters ?? unit * Math.max(1, Math.min(Math.round(length / unit), Math.floor(longest / unit)));
  if (nearest === length) return;
  const rule = letters ? "another length" : length > longest ? "fewer letters" : `a multiple of ${unit}`;
  invalidArgument(
    phrase`${LENGTH} is ${grouped(length)}, and this model takes ${rule}`,
    phrase`the nearest that suits it is ${option("length", nearest)}`,
  );
}
