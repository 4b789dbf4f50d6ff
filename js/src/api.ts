// What `scitok` and `scitok/slim` both export.
export { atomOffsets } from "./atoms.js";
export { type ErrorCode, type LoadFailure, ScitokError } from "./errors.js";
export { listPresets, type PresetName } from "./presets.js";
export type * from "./loading/types.js";
export type { OptionMention, Phrase } from "./phrase.js";
export type * from "./types.js";
