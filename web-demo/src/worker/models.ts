// The loaded tokenizers. The presets come from the library's small module, so that a first visit needs no more.
import { type LoadOptions, loadTokenizer, type Tokenizer } from "scitok/builtin";
import { type Choice, isValidChoice, keyOf } from "../catalog/tokenizers.js";

export type Load = (options: Pick<LoadOptions, "verbatim" | "onWarning">) => Promise<Tokenizer>;

/** The page shows every notice itself. */
export const QUIET = { onWarning: (): void => undefined };

/** A model can be read as its authors read it, or to the letter, so each may be loaded twice. */
const models = new Map<string, { load: Load; loaded: Map<boolean, Promise<Tokenizer>> }>();

export function register(choice: Choice, load: Load, tokenizer?: Tokenizer): void {
  models.set(keyOf(choice), { load, loaded: new Map(tokenizer && [[false, Promise.resolve(tokenizer)]]) });
}

/** Undefined for a model that has yet to be loaded. */
export async function tokenizerFor(choice: Choice, verbatim: boolean): Promise<Tokenizer | undefined> {
  if (choice.origin === "preset" && !models.has(keyOf(choice)) && isValidChoice(choice))
    register(choice, (options) => loadTokenizer(choice.source, { ...choice.options, ...options }));
  const model = models.get(keyOf(choice));
  if (model && !model.loaded.has(verbatim)) model.loaded.set(verbatim, model.load({ ...QUIET, verbatim }));
  return model?.loaded.get(verbatim);
}
