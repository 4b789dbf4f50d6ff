import { invalidArgument } from "../base/checks.js";
import type { Engine } from "../engine/engine.js";
import { Handle } from "../engine/handle.js";
import { outOfMemory, ScitokError } from "../base/errors.js";
import { option, phrase } from "../base/phrase.js";
import { needsFrom, ruleOf } from "../presets/table.js";
import { CoreBackedTokenizer } from "../tokenizer/tokenizer.js";
import type { Tokenizer } from "../base/types.js";
import { toText } from "../base/utf8.js";
import { described } from "../base/wording.js";
import { presetFor } from "./choose.js";
import { checkLoadOptions, coreOptions, SOURCE } from "./options.js";
import { openSource } from "./resolve.js";
import type { Folder } from "./source.js";
import { withPresetForFiles } from "./suggest.js";
import type { LoadOptions, ModelSource } from "./types.js";
import { folderWarnings, type LoadWarning, warn } from "./warnings.js";

interface Built {
  handle: Handle;
  warnings: LoadWarning[];
}

/** Gets each file that a load reads. */
export type FileListener = (name: string, bytes: Uint8Array) => void;

/** Lets the core ask for files until it has what it needs. `rule` is JSON, and "null" for a folder. */
async function build(
  engine: Engine,
  rule: string,
  folder: Folder | undefined,
  options: LoadOptions,
  onFile?: FileListener,
): Promise<Built> {
  const loading = engine.core.startLoading();
  if (loading === null) throw outOfMemory();
  const place = (): string => (folder ? `${folder.describe()}: ` : "");
  try {
    for (;;) {
      options.signal?.throwIfAborted();
      let needed: string;
      try {
        needed = toText(engine.check(loading.attempt(rule, coreOptions(options)), place));
      } catch (error) {
        const findsNoModel = folder && rule === "null" && error instanceof ScitokError && error.code === "not-found";
        throw findsNoModel ? await withPresetForFiles(error, folder) : error;
      }
      if (needed === "") {
        const warnings = loading
          .warnings()
          .map(({ code, message }) => ({ code: toText(code), message: toText(message) }) as LoadWarning);
        return { handle: new Handle(engine, loading.take()), warnings };
      }
      const names = needed.trimEnd().split("\n");
      // All are awaited, so that no progress is reported after a failure.
      const results = await Promise.allSettled(names.map(async (name) => ({ name, bytes: await folder?.read(name) })));
      options.signal?.throwIfAborted();
      for (const result of results) {
        if (result.status === "rejected") throw result.reason;
        const { name, bytes } = result.value;
        if (bytes) onFile?.(name, bytes);
        if (bytes) engine.check(loading.addFile(name, bytes.length)).set(bytes);
        else engine.check(loading.addAbsent(name));
      }
    }
  } finally {
    loading.delete();
  }
}

let bytesSinceYield = 0;

/**
 * The garbage collector cannot see the core's memory, and frees forgotten tokenizers only between tasks. So each
 * gets ballast of about its size, and a loop of loads lets a task pass now and then.
 */
async function keepCollectable(handle: Handle, hasFiles: boolean): Promise<void> {
  const size = 256 * handle.facts.idLimit + (hasFiles ? 2 ** 19 : 2 ** 15);
  handle.ballast = new ArrayBuffer(size);
  if ((bytesSinceYield += size) < 2 ** 24) return;
  bytesSinceYield = 0;
  await new Promise((resolve) => setTimeout(resolve));
}

export async function load(
  start: () => Promise<Engine>,
  source: ModelSource,
  given: LoadOptions | undefined,
  onFile?: FileListener,
): Promise<Tokenizer> {
  if (!SOURCE[1](source)) invalidArgument(`the source must be ${SOURCE[0]}, not ${described(source)}`);
  const preset = presetFor(source, given);
  const checked = checkLoadOptions(given, preset && (preset.options ?? {}));
  checked.signal?.throwIfAborted();
  const name = preset ? (source as string) : "";
  const from = preset ? (checked.from ?? preset.hubId) : source;
  if (preset && needsFrom(preset) && from === undefined)
    invalidArgument(phrase`the preset ${name} needs the option ${option("from")}, which says where its files are`);

  const rule = preset && ruleOf(preset, checked);
  const options = { ...rule?.defaults, ...checked };
  const json = JSON.stringify(rule ? { ...rule, kind: preset.kind } : null);
  const files = from === undefined ? undefined : openSource(from, name, options);
  const engine = await start();
  const { handle, warnings } = await (files
    ? files((folder) => build(engine, json, folder, options, onFile))
    : build(engine, json, undefined, options));
  await keepCollectable(handle, files !== undefined);
  options.signal?.throwIfAborted();

  for (const warning of preset ? warnings : folderWarnings(handle, warnings)) warn(warning, options.onWarning);
  return new CoreBackedTokenizer(handle, options);
}
