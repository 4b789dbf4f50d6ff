// What `scitok` and `scitok/slim` both export.
export { atomOffsets } from "./judges/atoms.js";
export { type ErrorCode, type LoadFailure, ScitokError } from "./base/errors.js";
export { listPresets, type PresetName } from "./presets/table.js";
export type * from "./loading/types.js";
export type { OptionMention, Phrase } from "./base/phrase.js";
export type * from "./base/types.js";
