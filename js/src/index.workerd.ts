// The package on Cloudflare Workers. Its types are those of index.ts.
import { compileBundled } from "./engine/bundled.workerd.js";
import { startMain } from "./engine/main.js";
import { load } from "./loading/load.js";
import type { Tokenizer } from "./base/types.js";
import type { LoadOptions, ModelSource } from "./loading/types.js";
import type { Spec } from "./presets/spec.js";

export * from "./api.js";

export const loadTokenizer = (source: ModelSource | Spec, options?: LoadOptions): Promise<Tokenizer> =>
  load(() => startMain(compileBundled), source, options);
