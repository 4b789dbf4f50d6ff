// The presets that need no files, in a small module.
import { MODULE_GZIP_BASE64 } from "./engine/inline-module-builtin.js";
import { compileInline } from "./engine/modules.js";
import { loadBuiltin } from "./loading/builtin.js";
import type { LoadOptions, LoadTokenizer } from "./loading/types.js";

export { type ErrorCode, ScitokError } from "./base/errors.js";
export type { Expectations } from "./base/expectations.js";
export type * from "./base/types.js";
export type { LoadOptions } from "./loading/types.js";

/** Loads a preset that needs no files. */
export const loadTokenizer: LoadTokenizer<string> = (preset: string, options?: LoadOptions) =>
  loadBuiltin(() => compileInline(MODULE_GZIP_BASE64), preset, options);
