import { invalidArgument } from "../base/checks.js";
import type { Tokenizer } from "../base/types.js";
import { described } from "../base/wording.js";
import type { Engine } from "../engine/engine.js";
import { type Recipe, wholeSpec } from "../engine/loading.js";
import { type Spec, SPEC_FORMAT } from "../presets/spec.js";

/** What each tokenizer was built from. Its Spec is written only when asked for, since a large one would slow a load. */
export const origins = new WeakMap<object, { engine: Engine; recipe: Recipe }>();

/**
 * The tokenizer as plain JSON, with its vocabulary and merges. `loadTokenizer` builds the same tokenizer from it, in
 * any thread and with no file. The options `verbatim` and `onWarning` are no part of it.
 */
export function specOf(tokenizer: Tokenizer<never>): Spec {
  const { engine, recipe } =
    origins.get(tokenizer) ??
    invalidArgument(`the tokenizer must be one from scitok or scitok/slim, not ${described(tokenizer)}`);
  const { kind, expects } = tokenizer;
  return { format: SPEC_FORMAT, ...wholeSpec(engine, recipe), kind, expects };
}
