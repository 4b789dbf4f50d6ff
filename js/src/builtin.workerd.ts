// scitok/builtin on Cloudflare Workers, which forbid compiling from bytes. Its types are those of builtin.ts.
// @ts-expect-error: only Cloudflare's runtime imports a .wasm file as a compiled module.
import compiled from "../engine/scitok-builtin.wasm";
import type { Tokenizer } from "./base/types.js";
import { loadBuiltin } from "./loading/builtin.js";
import type { LoadOptions } from "./loading/types.js";

export { ScitokError } from "./base/errors.js";

export const loadTokenizer = (preset: string, options?: LoadOptions): Promise<Tokenizer> =>
  loadBuiltin(() => Promise.resolve(compiled as object), preset, options);
