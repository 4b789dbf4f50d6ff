// Finds the presets that a folder's user should know of.
import type { Handle } from "../engine/handle.js";
import { ScitokError } from "../base/errors.js";
import { option, type Phrase, phrase } from "../base/phrase.js";
import { needsFrom, PRESETS, ruleOf } from "../presets/table.js";
import type { PresetEntry } from "../presets/rule.js";
import type { Kind } from "../base/types.js";
import { toText } from "../base/utf8.js";
import type { Folder } from "./source.js";

/** With the load options that it needs. */
export interface Suggestion {
  name: string;
  k?: number | undefined;
}

const usePreset = (name: string, entry: PresetEntry): Phrase =>
  phrase`load the preset "${name}"${needsFrom(entry) ? phrase`, with this folder as ${option("from")}` : ""}`;

/** The error for a folder that no loader knows, with a pointer to the preset that knows one of its files. */
export async function withPresetForFiles(error: ScitokError, folder: Folder): Promise<ScitokError> {
  for (const [name, entry] of PRESETS) {
    if (entry.file === undefined || !(await folder.read(entry.file).catch(() => undefined))) continue;
    return new ScitokError(error.code, [...error.problem, `, but ${entry.file} is ${entry.title}'s`], {
      advice: usePreset(name, entry),
    });
  }
  return error;
}

/** The presets that must be laid over this folder for it to give its authors' ids. */
export function presetsNeededBy(handle: Handle): string[] {
  const { kind, needsSpaces } = handle.facts;
  const folder = {
    kind: toText(kind) as Kind,
    needsSpaces,
    has: (...tokens: string[]) => tokens.every((token) => handle.findToken(token) >= 0),
  };
  return [...PRESETS].filter(([, entry]) => entry.isNeededBy?.(folder)).map(([name]) => name);
}

/** A built-in preset with the folder's own vocabulary. Unlike the folder, it takes a plain sequence. */
export function presetWithSameTokens(handle: Handle): Suggestion | undefined {
  const size = handle.facts.vocabSize;
  for (const [name, entry] of PRESETS) {
    if (entry.options?.tokens) continue;
    // The only k for which there could be as many k-mers.
    const k = entry.options?.k && Math.floor(Math.log2(size) / 2);
    if (entry.options?.k?.[1](k) === false) continue;
    const { tokens } = ruleOf(entry, { k });
    if (tokens?.length === size && tokens.every((token, id) => handle.findToken(token ?? "") === id))
      return { name, k };
  }
  return undefined;
}
