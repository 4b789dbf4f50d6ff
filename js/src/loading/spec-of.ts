import { invalidArgument } from "../base/checks.js";
import type { Tokenizer } from "../base/types.js";
import { described } from "../base/wording.js";
import type { Spec } from "../presets/spec.js";

/** For each tokenizer, what writes its Spec. */
export const specWriters = new WeakMap<object, () => Spec>();

/**
 * The tokenizer as plain JSON, with its vocabulary and merges. `loadTokenizer` builds the same tokenizer from it, in
 * any thread and with no file. The options `verbatim` and `onWarning` are no part of it.
 */
export function specOf(tokenizer: Tokenizer<never>): Spec {
  const write = specWriters.get(tokenizer);
  return write ? write() : invalidArgument(`specOf takes a tokenizer, not ${described(tokenizer)}`);
}
