// The presets whose vocabularies follow from a rule. Users keep their ids, so an entry's ids may never change.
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

export const BUILTIN = { ...DNA, ...RNA, ...PROTEIN, ...MOLECULE, ...TEXT, ...EXPRESSION, ...CUSTOM };

export const presetSpec = ({ kind, spec }: PresetEntry, options: PresetOptions = {}): Spec => ({
  kind,
  ...(typeof spec === "function" ? spec(options) : spec),
});

/** Advice for a name that is not among those of the presets. */
export function nearestPreset(name: string, names: string[]): string {
  const near = nearest(name, names);
  const longer = near.distance > 1 && name.length > 3 && names.find((preset) => preset.startsWith(name));
  return `the nearest preset is "${longer || near.name}"`;
}
