import { invalidArgument } from "../base/checks.js";
import { option, phrase } from "../base/phrase.js";
import type { Tokenizer } from "../base/types.js";
import { described, quoted } from "../base/wording.js";
import type { Engine } from "../engine/engine.js";
import { type Spec, SPEC_FORMAT } from "../presets/spec.js";
import { needsFrom, PRESETS, presetSpec } from "../presets/table.js";
import { buildSpec, toTokenizer } from "./build.js";
import { FolderLoader } from "./folder.js";
import { checkLoadOptions, coreOptions, SOURCE } from "./options.js";
import { openSource } from "./resolve.js";
import type { LoadOptions, ModelSource } from "./types.js";

/** Files in hand may have any names, but none has this content. */
function isSpec(source: ModelSource | Spec): source is Spec {
  const { format, tokens, bins } = source as { format?: unknown } & Pick<Spec, "tokens" | "bins">;
  if (typeof format !== "string" || !format.startsWith("scitok-spec-")) return false;
  if (format !== SPEC_FORMAT) invalidArgument(`this release reads a Spec of ${SPEC_FORMAT}, not ${quoted(format)}`);
  return (tokens ?? bins ?? undefined) !== undefined || invalidArgument("a Spec needs tokens or bins");
}

export async function load(
  start: () => Promise<Engine>,
  source: ModelSource | Spec,
  given: LoadOptions | undefined,
  onFile?: (name: string, bytes: Uint8Array) => void,
): Promise<Tokenizer> {
  if (!SOURCE[1](source)) invalidArgument(`the source must be ${SOURCE[0]}, not ${described(source)}`);
  const entry = typeof source === "string" ? PRESETS.get(source) : undefined;
  const preset = entry && (source as string);
  const own = entry && { ...entry.options, ...(entry.files && { from: SOURCE }) };
  const options = checkLoadOptions(given, isSpec(source) ? {} : own);
  options.signal?.throwIfAborted();

  const from = entry ? (options.from ?? entry.files?.hubId) : isSpec(source) ? undefined : source;
  if (from === undefined) {
    if (entry && needsFrom(entry))
      invalidArgument(
        phrase`the preset ${preset ?? ""} needs the option ${option("from")}, which says where its files are`,
      );
    const spec = entry ? presetSpec(entry, options) : (source as Spec);
    return toTokenizer({ ...buildSpec(await start(), spec, coreOptions(options)), preset }, options);
  }
  const files = openSource(from, preset ?? "", options);
  const engine = await start();
  const built = await files((folder) => {
    const loader = new FolderLoader(engine, folder, options);
    return entry ? loader.loadAs(source as string, entry) : loader.load();
  });
  for (const [name, bytes] of built.recipe.files ?? []) if (bytes) onFile?.(name, bytes);
  return toTokenizer(built, options);
}
