// From a Spec and a model's files to a tokenizer, through the core.
import type { Expectations } from "../base/expectations.js";
import type { Tokenizer } from "../base/types.js";
import type { Engine } from "../engine/engine.js";
import type { Handle } from "../engine/handle.js";
import { Loading, type Recipe } from "../engine/loading.js";
import { type Spec, SPEC_FORMAT } from "../presets/spec.js";
import { CoreBackedTokenizer } from "../tokenizer/tokenizer.js";
import { specWriters } from "./spec-of.js";
import type { LoadOptions } from "./types.js";

export interface Built {
  recipe: Recipe;
  handle: Handle;
  /** The Spec, perhaps without what grows with the vocabulary. */
  outline: Spec;
  preset?: string | undefined;
}

function runWhole<T>(engine: Engine, recipe: Recipe, withTables: boolean, result: (loading: Loading) => T): T {
  const loading = new Loading(engine, recipe);
  try {
    loading.attempt(withTables);
    return result(loading);
  } finally {
    loading.close();
  }
}

/** For a Spec that needs no files. */
export function buildSpec(engine: Engine, spec: Spec, options: string): Built {
  const recipe = { spec: JSON.stringify(spec), options };
  const { model, splitters, expects } = spec;
  const outline = structuredClone({ model: model?.type === "Bpe" ? undefined : model, splitters, expects }) as Spec;
  return { recipe, outline, handle: runWhole(engine, recipe, false, (loading) => loading.take()) };
}

/** The Spec is written when it is asked for, from the recipe, since a large one would slow every load. */
export const wholeSpec = (engine: Engine, recipe: Recipe): Spec =>
  runWhole(engine, recipe, true, (loading) => loading.spec() as Spec);

/** The only k for which a vocabulary of this size could be all k-mers of four letters, and a few more tokens. */
export const kForSize = (size: number): number => Math.floor(Math.log2(size) / 2);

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

export async function toTokenizer(built: Built, options: LoadOptions): Promise<Tokenizer> {
  const { handle, recipe, outline, preset } = built;
  await keepCollectable(handle, recipe.files !== undefined);
  options.signal?.throwIfAborted();
  const kmerSize = kmerSizeOf(built);
  const expects: Expectations = Object.freeze({ ...(kmerSize > 1 && { kmerSize }), ...outline.expects });
  const policy = { ...options, expects, preset };
  const tokenizer = new CoreBackedTokenizer(handle, policy);
  const { engine } = handle;
  specWriters.set(tokenizer, () => ({
    format: SPEC_FORMAT,
    ...wholeSpec(engine, recipe),
    kind: tokenizer.kind,
    expects,
  }));
  return tokenizer;
}
