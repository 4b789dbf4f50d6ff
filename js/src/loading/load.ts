import { invalidArgument } from "../checks.js";
import type { Engine } from "../engine/engine.js";
import { Handle } from "../engine/handle.js";
import { outOfMemory } from "../errors.js";
import { findPreset } from "../presets.js";
import { CoreBackedTokenizer } from "../tokenizer/tokenizer.js";
import type { Tokenizer } from "../types.js";
import type { LoadOptions, ModelSource } from "./types.js";
import { toText } from "../utf8.js";
import { described } from "../wording.js";
import { checkLoadOptions, coreOptions, SOURCE } from "./options.js";
import { openSource } from "./resolve.js";
import type { Folder } from "./source.js";

/** Lets the core ask for files until it has what it needs. */
async function build(
  engine: Engine,
  preset: string,
  folder: Folder | undefined,
  options: LoadOptions,
): Promise<Handle> {
  const loading = engine.core.startLoading();
  if (loading === null) throw outOfMemory();
  const place = (): string => (folder ? `${folder.describe()}: ` : "");
  try {
    for (;;) {
      options.signal?.throwIfAborted();
      const needed = toText(engine.check(loading.attempt(preset, folder !== undefined, coreOptions(options)), place));
      if (needed === "") return new Handle(engine, loading.take());
      const names = needed.trimEnd().split("\n");
      // All are awaited, so that no progress is reported after a failure.
      const results = await Promise.allSettled(names.map(async (name) => ({ name, bytes: await folder?.read(name) })));
      options.signal?.throwIfAborted();
      for (const result of results) {
        if (result.status === "rejected") throw result.reason;
        const { name, bytes } = result.value;
        if (bytes === undefined) engine.check(loading.addAbsent(name));
        else engine.check(loading.addFile(name, bytes.length)).set(bytes);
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
  const size = 128 * handle.facts.idLimit + (hasFiles ? 2 ** 19 : 2 ** 15);
  handle.ballast = new ArrayBuffer(size);
  if ((bytesSinceYield += size) < 2 ** 24) return;
  bytesSinceYield = 0;
  await new Promise((resolve) => setTimeout(resolve));
}

export async function load(
  start: () => Promise<Engine>,
  source: ModelSource,
  given: LoadOptions | undefined,
): Promise<Tokenizer> {
  if (!SOURCE[1](source)) invalidArgument(`the source must be ${SOURCE[0]}, not ${described(source)}`);
  const preset = findPreset(source);
  const options = checkLoadOptions(given, preset && (preset.options ?? []));
  options.signal?.throwIfAborted();

  const name = preset ? (source as string) : "";
  const from = preset ? (options.from ?? preset.hubId) : source;
  const files = from === undefined ? undefined : openSource(from, name, options);
  const engine = await start();
  const handle = await (files
    ? files((folder) => build(engine, name, folder, options))
    : build(engine, name, undefined, options));
  await keepCollectable(handle, files !== undefined);
  options.signal?.throwIfAborted();

  const message = toText(handle.facts.warning);
  const { onWarning } = options;
  if (message !== "" && onWarning) onWarning({ code: "unknown-class", start: 0, end: 0, message });
  else if (message !== "") console.warn(message);
  return new CoreBackedTokenizer(handle, onWarning);
}
