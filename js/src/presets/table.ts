// The table of presets. Their names, types and options, `listPresets` and the manual's table all follow from it.
// Users keep their ids, so an entry's ids may never change.
import type { Kind } from "../base/types.js";
import { nearest } from "../base/wording.js";
import { CUSTOM } from "./custom.js";
import { DNA } from "./dna.js";
import type { PresetEntry, PresetOptions } from "./entry.js";
import { EXPRESSION } from "./expression.js";
import { MOLECULE } from "./molecule.js";
import { PROTEIN } from "./protein.js";
import { RNA } from "./rna.js";
import type { Spec } from "./spec.js";
import { TEXT } from "./text.js";

const TABLE = { ...DNA, ...RNA, ...PROTEIN, ...MOLECULE, ...TEXT, ...EXPRESSION, ...CUSTOM };

export type PresetName = keyof typeof TABLE;
export type ExpressionPresetName = keyof typeof EXPRESSION;

export const PRESETS: ReadonlyMap<string, PresetEntry> = new Map(Object.entries(TABLE));

export interface Preset {
  name: string;
  kind: Kind;
  /** The model's name, with which the description begins. */
  title: string;
  description: string;
  /** It needs more than its name: the model's files, or for `custom` its tokens. */
  needsFiles: boolean;
}

export const presetSpec = ({ kind, spec }: PresetEntry, options: PresetOptions = {}): Spec => ({
  kind,
  ...(typeof spec === "function" ? spec(options) : spec),
});

/** Whether the entry has no vocabulary without the option `from`. */
export const needsFrom = (entry: PresetEntry): boolean => entry.files !== undefined && !presetSpec(entry).tokens;

/** Advice for a name that is no preset's. */
export function nearestPreset(name: string): string {
  const names = [...PRESETS.keys()];
  const near = nearest(name, names);
  const longer = near.distance > 1 && name.length > 3 && names.find((preset) => preset.startsWith(name));
  return `the nearest preset is "${longer || near.name}"`;
}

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
