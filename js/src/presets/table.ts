// The table of presets. Their names, types and options, `listPresets` and the manual's table all follow from it.
// Users keep their ids, so an entry's rule may never change.
import type { LoadOptions, Preset } from "../loading/types.js";
import { CUSTOM } from "./custom.js";
import { DNA } from "./dna.js";
import { EXPRESSION } from "./expression.js";
import { MOLECULE } from "./molecule.js";
import { verbatim } from "./parts.js";
import { PROTEIN } from "./protein.js";
import { RNA } from "./rna.js";
import type { PresetEntry, Rule } from "./rule.js";
import { TEXT } from "./text.js";

const TABLE = { ...DNA, ...RNA, ...PROTEIN, ...MOLECULE, ...TEXT, ...EXPRESSION, ...CUSTOM };

export type PresetName = keyof typeof TABLE;
export type ExpressionPresetName = keyof typeof EXPRESSION;

export const PRESETS: ReadonlyMap<string, PresetEntry> = new Map(Object.entries(TABLE));

/** The entry's rule for these options, with its defaults filled in. */
export function ruleOf(entry: PresetEntry, options: LoadOptions): Rule {
  const rule = typeof entry.rule === "function" ? entry.rule(options) : entry.rule;
  return { inline: verbatim(Object.values(rule.roles ?? {}).filter((token) => token !== undefined)), ...rule };
}

/** Whether the entry has no vocabulary without the option `from`. */
export const needsFrom = (entry: PresetEntry): boolean =>
  entry.options?.from !== undefined && ruleOf(entry, {}).tokens === undefined;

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
