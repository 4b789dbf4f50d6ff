// Apart from load.ts, so that users' compilers never read the engine's types, which need the DOM library.
import type { Spec } from "../presets/spec.js";
import type { ExpressionPresetName, PresetName } from "../presets/table.js";
import type { ExpressionInput, TextInput, Tokenizer } from "../base/types.js";
import type { LoadOptions, ModelSource } from "./types.js";

export interface LoadTokenizer {
  (preset: ExpressionPresetName, options?: LoadOptions): Promise<Tokenizer<ExpressionInput>>;
  (preset: Exclude<PresetName, ExpressionPresetName>, options?: LoadOptions): Promise<Tokenizer<TextInput>>;
  (source: ModelSource | Spec, options?: LoadOptions): Promise<Tokenizer>;
}
