// `loadTokenizer` of scitok/builtin.
import { invalidArgument } from "../base/checks.js";
import type { Tokenizer } from "../base/types.js";
import { described } from "../base/wording.js";
import { buildPreset } from "../engine/builtin.js";
import type { Compile } from "../engine/engine.js";
import { BUILTIN, nearestPreset, presetSpec } from "../presets/builtin.js";
import type { PresetEntry } from "../presets/entry.js";
import { toTokenizer } from "./build.js";
import { checkLoadOptions } from "./options.js";
import type { LoadOptions } from "./types.js";

export async function loadBuiltin(compile: Compile, preset: string, given?: LoadOptions): Promise<Tokenizer> {
  const names = Object.keys(BUILTIN);
  const entry = names.includes(preset) && (BUILTIN as Record<string, PresetEntry>)[preset];
  if (!entry || given?.from !== undefined) {
    const near = !entry && typeof preset === "string" ? `${nearestPreset(preset, names)}; ` : "";
    invalidArgument(
      `scitok/builtin loads only presets without files, and not ${described(preset)}${entry ? " with its files" : ""}`,
      `${near}for a model's files, import loadTokenizer from "scitok"`,
    );
  }
  const options = checkLoadOptions(given, entry.options ?? {});
  const { kind, maxLength } = options;
  const spec = presetSpec(entry, options);
  const handle = await buildPreset(compile, spec, { kind, maxLength });
  return toTokenizer({ handle, outline: spec, preset }, options);
}
