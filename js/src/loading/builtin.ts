// `loadTokenizer` of scitok/builtin.
import { invalidArgument } from "../base/checks.js";
import type { Tokenizer } from "../base/types.js";
import { described } from "../base/wording.js";
import { buildPreset } from "../engine/builtin.js";
import { nearestPreset, needsFrom, PRESETS, presetSpec } from "../presets/table.js";
import { toTokenizer } from "./build.js";
import { checkLoadOptions } from "./options.js";
import type { LoadOptions } from "./types.js";

export async function loadBuiltin(
  compile: () => Promise<object>,
  preset: string,
  given?: LoadOptions,
): Promise<Tokenizer> {
  const entry = PRESETS.get(preset);
  if (!entry || needsFrom(entry) || given?.from !== undefined) {
    const isMistyped = !entry && typeof preset === "string" && /^[\w-]+$/.test(preset);
    invalidArgument(
      `scitok/builtin loads only presets without files, and not ${described(preset)}${entry ? " with its files" : ""}`,
      isMistyped ? nearestPreset(preset) : 'import loadTokenizer from "scitok"',
    );
  }
  const options = checkLoadOptions(given, entry.options ?? {});
  const { kind, maxLength } = options;
  const spec = presetSpec(entry, options);
  const handle = await buildPreset(compile, spec, { kind, maxLength });
  return toTokenizer({ handle, outline: spec, preset }, options);
}
