// Tells whether the caller means a preset.
import { builtin } from "../base/node.js";
import { PRESETS } from "../presets/table.js";
import type { PresetEntry } from "../presets/rule.js";
import { isFolder } from "./local.js";
import { looksLikeModelFile } from "./source.js";
import type { LoadOptions, ModelSource } from "./types.js";

/** These have always won over a folder of the same name. The list never grows. */
const FIRST_PRESETS =
  /^(nucel|nucleotide-transformer-v2|dnabert|omnigenome(-kmer)?|esm2|protbert|smiles|tagged-text|naturelm-(8x7b|1b)|binned|bulkrnabert)$/;

const holdsModel = (path: string): boolean =>
  isFolder(path) && (builtin("node:fs")?.readdirSync(path) ?? []).some(looksLikeModelFile);

/** A new preset must not take the place of a model's folder that a program has opened by that name. */
export function presetFor(source: ModelSource, options: LoadOptions | undefined): PresetEntry | undefined {
  if (typeof source !== "string") return undefined;
  const preset = PRESETS.get(source);
  const isMeant = FIRST_PRESETS.test(source) || (options?.from ?? options?.tokens) !== undefined;
  return preset && (isMeant || !holdsModel(source)) ? preset : undefined;
}
