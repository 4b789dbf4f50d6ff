// A tokenizer with the user's choices applied, so that every view and every download has the same ids.
import type { Tokenizer } from "scitok";
import { isSequence, tabFor } from "../catalog/tabs.js";
import type { Choice } from "../catalog/tokenizers.js";
import { tokenizerFor } from "./models.js";
import type { Contents, Fixes, Input } from "./types.js";

export interface Encoder {
  tokenizer: Tokenizer;
  /** Those of the fixes that it takes. */
  options: Fixes;
  foldsCase: boolean;
  /** The input as the tokenizer is to be given it. */
  prepare: (input: Input) => Input;
}

const readsLetters = ({ kind }: Tokenizer): boolean => isSequence(tabFor(kind));

const upperCased = (text: string): string => text.replace(/[a-z]+/g, (run) => run.toUpperCase());

function encoderOf(tokenizer: Tokenizer, fixes: Fixes, contents: Pick<Contents, "foldsCase">): Encoder {
  const readsValues = tokenizer.kind === "expression";
  const options: Fixes = {
    ...(fixes.clean && readsLetters(tokenizer) && { clean: true }),
    ...(fixes.truncation && tokenizer.maxLength < Infinity && { truncation: true }),
    ...(fixes.unit && readsValues && { unit: fixes.unit }),
  };
  const foldsCase = contents.foldsCase === true && !tokenizer.caseMatters;
  function prepare(input: Input): Input {
    if (typeof input !== "string") {
      if (!readsValues) throw new Error("this tokenizer reads text, not expression values");
      return input;
    }
    if (readsValues) throw new Error("this tokenizer reads expression values, not text");
    return foldsCase ? upperCased(input) : input;
  }
  return { tokenizer, options, foldsCase, prepare };
}

/** Leaves out the models that have yet to be loaded. `slot` is the place among the choices. */
export async function encodersFor(
  choices: Choice[],
  fixes: Fixes,
  contents: Contents,
): Promise<(Encoder & { slot: number; choice: Choice })[]> {
  const tokenizers = await Promise.all(choices.map(tokenizerFor));
  return choices.flatMap((choice, slot) => {
    const tokenizer = tokenizers[slot];
    return tokenizer ? { slot, choice, ...encoderOf(tokenizer, fixes, contents) } : [];
  });
}

/** For a question about the whole input, such as whether it fits. */
export function withoutTruncation(fixes: Fixes): Fixes {
  const rest = { ...fixes };
  delete rest.truncation;
  return rest;
}
