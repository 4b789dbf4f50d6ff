// What the parts of the export share.
import { ScitokError } from "../../base/errors.js";

/** A normalizer, pre-tokenizer, model or decoder, as tokenizer.json has it. */
export type Component = { type: string } & Record<string, unknown>;

export function cannotSay(what: string): never {
  throw new ScitokError("unsupported", `this tokenizer cannot be exported: tokenizer.json has no way to say ${what}`);
}

export const replace = (pattern: object, content: string): Component => ({ type: "Replace", pattern, content });

export const split = (pattern: object, behavior: string, invert = false): Component => ({
  type: "Split",
  pattern,
  behavior,
  invert,
});
