// What `scitok` and `scitok/slim` both export.
export { atomOffsets } from "./judges/atoms.js";
export { type ErrorCode, type LoadFailure, ScitokError } from "./base/errors.js";
export { listPresets, type Preset, type PresetName } from "./presets/table.js";
export { specOf } from "./loading/spec-of.js";
export type { Expectations } from "./base/expectations.js";
export type { PresetOptions } from "./presets/entry.js";
export type { Spec } from "./presets/spec.js";
export type { LoadOptions, ModelFiles, ModelSource, Progress } from "./loading/types.js";
export type { OptionMention, Phrase } from "./base/phrase.js";
export type * from "./base/types.js";
