// `loadTokenizer` of scitok and scitok/slim.
import { invalidArgument } from "../base/checks.js";
import { option, phrase } from "../base/phrase.js";
import type { Tokenizer } from "../base/types.js";
import { described, quoted } from "../base/wording.js";
import type { Engine } from "../engine/engine.js";
import { buildFrom } from "../engine/loading.js";
import type { PresetEntry } from "../presets/entry.js";
import { type Spec, SPEC_FORMAT } from "../presets/spec.js";
import { needsFrom, PRESETS, presetSpec } from "../presets/table.js";
import { toTokenizer } from "./build.js";
import { FolderLoader } from "./folder.js";
import { checkLoadOptions, coreOptions, SOURCE } from "./options.js";
import type { BuiltFromRecipe } from "./recognize.js";
import { openSource } from "./resolve.js";
import { origins } from "./spec-of.js";
import type { LoadOptions, ModelSource } from "./types.js";

type Start = () => Promise<Engine>;

/** Files in hand may have any names, but none has this content. */
function isSpec(source: ModelSource | Spec): source is Spec {
  const { format, tokens, bins } = source as { format?: unknown } & Pick<Spec, "tokens" | "bins">;
  if (typeof format !== "string" || !format.startsWith("scitok-spec-")) return false;
  if (format !== SPEC_FORMAT) invalidArgument(`this release reads a Spec of ${SPEC_FORMAT}, not ${quoted(format)}`);
  return (tokens ?? bins ?? undefined) !== undefined || invalidArgument("a Spec needs tokens or bins");
}

async function finish(built: BuiltFromRecipe, options: LoadOptions): Promise<Tokenizer> {
  const { handle, recipe } = built;
  const tokenizer = await toTokenizer(built, options, recipe.files !== undefined);
  origins.set(tokenizer, { engine: handle.engine, recipe });
  return tokenizer;
}

async function loadSpec(start: Start, spec: Spec, options: LoadOptions, preset?: string): Promise<Tokenizer> {
  const engine = await start();
  const recipe = { spec: JSON.stringify(spec), options: coreOptions(options) };
  return finish({ recipe, handle: buildFrom(engine, recipe), outline: spec, preset }, options);
}

async function loadFiles(start: Start, from: ModelSource, options: LoadOptions, preset?: string): Promise<Tokenizer> {
  const open = openSource(from, preset ?? "", options);
  const engine = await start();
  return finish(await open((folder) => new FolderLoader(engine, folder, options).load(preset)), options);
}

function loadPreset(
  start: Start,
  name: string,
  entry: PresetEntry,
  given: LoadOptions | undefined,
): Promise<Tokenizer> {
  const options = checkLoadOptions(given, { ...entry.options, ...(entry.files && { from: SOURCE }) });
  const from = options.from ?? entry.files?.hubId;
  if (from !== undefined) return loadFiles(start, from, options, name);
  if (needsFrom(entry))
    invalidArgument(phrase`the preset ${name} needs the option ${option("from")}, which says where its files are`);
  return loadSpec(start, presetSpec(entry, options), options, name);
}

export async function load(start: Start, source: ModelSource | Spec, given?: LoadOptions): Promise<Tokenizer> {
  if (!SOURCE[1](source)) invalidArgument(`the source must be ${SOURCE[0]}, not ${described(source)}`);
  if (isSpec(source)) return loadSpec(start, source, checkLoadOptions(given, {}));
  const entry = typeof source === "string" && PRESETS.get(source);
  return entry ? loadPreset(start, source, entry, given) : loadFiles(start, source, checkLoadOptions(given));
}
