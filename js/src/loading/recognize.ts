// Tells whose a folder is, where its files do not say how the model's authors cut their input.
import { toText } from "../base/utf8.js";
import { type Recipe, wholeSpec } from "../engine/loading.js";
import type { LoadedFolder, PresetEntry } from "../presets/entry.js";
import type { Spec } from "../presets/spec.js";
import { PRESETS, presetSpec } from "../presets/table.js";
import { type Built, kForSize } from "./build.js";

export interface BuiltFromRecipe extends Built {
  recipe: Recipe;
}

function modelTypeIn(config: Uint8Array | undefined): unknown {
  return config && (JSON.parse(toText(config).trim()) as { model_type?: unknown } | null)?.model_type;
}

function viewOf({ handle, outline, recipe }: BuiltFromRecipe): LoadedFolder {
  const { model, normalizers = [], splitters = [] } = outline;
  const idOf = (token: string): number | undefined => {
    const id = handle.findToken(token);
    return id < 0 ? undefined : id;
  };
  return {
    outline,
    readsWords:
      /^Word/.test(model?.type ?? "") &&
      !normalizers.some(({ type }) => type === "Replace") &&
      splitters.every((stage) => stage.type === "Split" && /^(Character|Word)$/.test(stage.pattern.type)),
    get modelType() {
      return modelTypeIn(recipe.files?.get("config.json"));
    },
    size: handle.facts.vocabSize,
    idOf,
    has: (...tokens) => tokens.every((token) => idOf(token) !== undefined),
  };
}

/** The entry's Spec, if its tokens are the folder's, apart from any that were added to the folder later. */
function specWithSameTokens(
  entry: PresetEntry,
  folder: LoadedFolder,
  { handle, recipe }: BuiltFromRecipe,
): Spec | undefined {
  const { size } = folder;
  const k = kForSize(size);
  if (entry.options?.k?.[1](k) === false) return undefined;
  const spec = presetSpec(entry, { k });
  const isSame =
    spec.tokens?.every((token, id) => folder.idOf(token ?? "") === id) &&
    (spec.tokens.length === size || spec.tokens.length === (wholeSpec(handle.engine, recipe) as Spec).tokens?.length);
  return isSame ? spec : undefined;
}

/** The preset that must be laid over the folder for it to give its authors' ids, if there is one. */
export function recognize(built: BuiltFromRecipe): { preset: string; spec: Spec } | undefined {
  // Any other class, and a folder that scitok has exported, states its whole rule.
  if (!built.outline.mayNeedSpaces && !built.outline.bins) return undefined;
  const folder = viewOf(built);
  for (const [preset, entry] of PRESETS) {
    const spec = entry.isKnownByTokens
      ? folder.readsWords && specWithSameTokens(entry, folder, built)
      : entry.recognizes?.(folder) && presetSpec(entry);
    if (spec) return { preset, spec };
  }
  return undefined;
}
