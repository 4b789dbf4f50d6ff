// From what the core has built to the public tokenizer.
import type { Expectations } from "../base/expectations.js";
import type { Tokenizer } from "../base/types.js";
import type { Handle } from "../engine/handle.js";
import type { Spec } from "../presets/spec.js";
import { CoreBackedTokenizer } from "../tokenizer/tokenizer.js";
import type { LoadOptions } from "./types.js";

export interface Built {
  handle: Handle;
  /** The Spec, perhaps without what grows with the vocabulary. */
  outline: Spec;
  preset?: string | undefined;
}

/** The only k for which a vocabulary of this size could be all k-mers of four letters, and a few more tokens. */
export const kForSize = (size: number): number => Math.floor(Math.log2(size) / 2);

/** 1 unless the model cuts k-mers that do not overlap. */
function kmerSizeOf({ outline: { model, splitters }, handle }: Built): number {
  const last = splitters?.at(-1);
  if (last?.type === "FixedLength") return last.length;
  if (model && "k" in model) return "step" in model && (model.step ?? model.k) !== model.k ? 1 : model.k;
  const k = kForSize(handle.facts.vocabSize);
  const hasAll = Array.from("ACG").every((base) => handle.findToken(base.repeat(k)) >= 0);
  return model?.type === "LongestMatch" && hasAll ? k : 1;
}

let bytesSinceYield = 0;

/**
 * The garbage collector cannot see the core's memory, and frees forgotten tokenizers only between tasks. So each
 * gets ballast of about its size, and a loop of loads lets a task pass now and then.
 */
async function keepCollectable(handle: Handle, hasFiles: boolean): Promise<void> {
  const size = 256 * handle.facts.idLimit + (hasFiles ? 2 ** 19 : 2 ** 15);
  handle.ballast = new ArrayBuffer(size);
  if ((bytesSinceYield += size) < 2 ** 24) return;
  bytesSinceYield = 0;
  await new Promise((resolve) => setTimeout(resolve));
}

export async function toTokenizer(built: Built, options: LoadOptions, hasFiles = false): Promise<Tokenizer> {
  const { handle, outline, preset } = built;
  const kmerSize = kmerSizeOf(built);
  const genes = outline.expects?.genes;
  const expects: Expectations = Object.freeze({
    ...(kmerSize > 1 && { kmerSize }),
    ...outline.expects,
    ...(genes && { genes: Object.freeze({ ...genes }) }),
  });
  await keepCollectable(handle, hasFiles);
  options.signal?.throwIfAborted();
  return new CoreBackedTokenizer(handle, { ...options, expects, preset });
}
