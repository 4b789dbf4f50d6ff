// Not "#bundled", which a browser cannot resolve without a bundler. Cloudflare gets index.workerd.ts.
import { compileBundled } from "./engine/bundled.js";
import { startMain } from "./engine/main.js";
import { load } from "./loading/load.js";
import type { LoadOptions, LoadTokenizer, ModelSource } from "./loading/types.js";
import type { Spec } from "./presets/spec.js";

export * from "./api.js";

/** Loads a preset, a hub repository, a folder, or files in hand. */
export const loadTokenizer: LoadTokenizer = (source: ModelSource | Spec, options?: LoadOptions) =>
  load(() => startMain(compileBundled), source, options);
