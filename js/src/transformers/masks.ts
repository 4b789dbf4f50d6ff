// Fill-mask writes the mask in the text, where RNA-FM, DNABERT and others do not look for it.
import { ALONE } from "../engine/inputs.js";
import { isLoss } from "../notices/meanings.js";
import { wholeRequest } from "../notices/scanner.js";
import type { Runner } from "../tokenizer/runner.js";

/** A base, a residue and an atom alike. */
const STAND_IN = "C";

/** Whether the model's own tokenizer finds its mask token between letters. */
function findsMask({ scanner, handle, model }: Runner, token: string): boolean {
  const letters = STAND_IN.repeat(12);
  const text = letters + token + letters;
  const [start, end] = [letters.length, letters.length + token.length];
  const notices = scanner.attempt(text);
  if (notices?.find((code, i) => isLoss(code) && notices.start(i) < end && notices.end(i) > start) !== -1) return false;
  return handle.encode({ inputs: [text] }, wholeRequest(), ALONE).ids.some((id) => id === model.specialIds.mask);
}

/** Gives a row for a text. If the model would not find its masks, letters stand in for them and are masked by position. */
export function maskReader(
  runner: Runner,
  token: string | undefined,
): (text: string) => { input: string; mask?: number[] } {
  if (token === undefined || findsMask(runner, token)) return (input) => ({ input });
  const letters = STAND_IN.repeat(runner.model.expects.kmerSize ?? 1);
  return (text) => {
    if (typeof text !== "string" || !text.includes(token)) return { input: text };
    const mask: number[] = [];
    const input = text.split(token).reduce((before, after) => {
      mask.push(...Array.from(letters, (_, i) => before.length + i));
      return before + letters + after;
    });
    return { input, mask };
  };
}
