// The table of presets. Their names, types and options, `listPresets` and the manual's table all follow from it.
import type { Kind } from "../base/types.js";
import { BUILTIN, presetSpec } from "./builtin.js";
import type { PresetEntry } from "./entry.js";
import type { EXPRESSION } from "./expression.js";
import { LEARNED } from "./learned.js";
import { TITLES } from "./titles.js";

export { nearestPreset, presetSpec } from "./builtin.js";

export type PresetName = keyof typeof BUILTIN | keyof typeof LEARNED;
export type ExpressionPresetName = keyof typeof EXPRESSION;

// These two types hold the titles and the entries to the same names.
const titles: Record<PresetName, string[]> = TITLES;
const entries: Record<keyof typeof TITLES, PresetEntry> = { ...BUILTIN, ...LEARNED };

export const PRESETS: ReadonlyMap<string, PresetEntry & { title: string; summary: string }> = new Map(
  Object.entries(titles).map(([name, [title = "", summary = ""]]) => [
    name,
    { title, summary, ...entries[name as PresetName] },
  ]),
);

export interface Preset {
  name: string;
  kind: Kind;
  /** The model's name, with which the description begins. */
  title: string;
  description: string;
  /** It needs more than its name: the model's files, or for `custom` its tokens. */
  needsFiles: boolean;
}

/** Whether the entry has no vocabulary without the option `from`. */
export const needsFrom = (entry: PresetEntry): boolean => entry.files !== undefined && !presetSpec(entry).tokens;

/** The tokenizers that `loadTokenizer` knows by name. */
export function listPresets(): Preset[] {
  return Array.from(PRESETS, ([name, entry]) => ({
    name,
    kind: entry.kind ?? "text",
    title: entry.title,
    description: `${entry.title}: ${entry.summary}`,
    // Programs load every preset that has no such need by its name alone.
    needsFiles: needsFrom(entry) || entry.options?.tokens !== undefined,
  }));
}
