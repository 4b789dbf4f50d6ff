import { join } from "node:path";
import { startEngine } from "../engine/engine.js";
import { load } from "../loading/load.js";
import { init, listPresets, type LoadOptions, type ModelSource, ScitokError, type Tokenizer } from "../slim.js";
import type { Flags } from "./flags.js";
import { loadWithHubSettings } from "./hub.js";
import { compileEngine } from "./package-files.js";
import { ProgressBar } from "./progress.js";
import { loadOptionsOf, settingFor } from "./settings.js";
import { errorInFlags, tell, wrongUsage } from "./terminal.js";

/** What builds the same tokenizer again, on another thread, with no second look at a disk or a hub. */
export interface Recipe {
  source: ModelSource;
  options: LoadOptions;
}

export interface Model {
  tokenizer: Tokenizer;
  recipe(): Recipe;
  /** The paths that it may have been read from. */
  files: string[];
}

function recipeOf(name: string, given: LoadOptions, files: Record<string, Uint8Array>): Recipe {
  // The files in hand are those of the subfolder already.
  const options = { ...given, subfolder: undefined };
  if (!listPresets().some((preset) => preset.name === name)) return { source: files, options };
  return { source: name, options: Object.keys(files).length > 0 ? { ...options, from: files } : options };
}

export async function startModule(): Promise<void> {
  try {
    await init(compileEngine());
  } catch (cause) {
    if (!((cause as Error).cause instanceof RangeError)) throw cause;
    // Node reserves 10 GB of addresses for each module, so that it need not check each access.
    throw new ScitokError("limit", "there is too little address space for WebAssembly, as under ulimit -v", {
      advice: "raise the limit, or set NODE_OPTIONS=--disable-wasm-trap-handler",
      cause,
    });
  }
}

export async function openModel({ model, set = [], verbatim }: Flags): Promise<Model> {
  if (!model) wrongUsage("--model is needed; scitok presets lists the built-in ones");
  const options = { verbatim, ...loadOptionsOf(set) };
  const folder = typeof options.from === "string" ? options.from : model;
  const paths = [folder];
  const files: Record<string, Uint8Array> = {};
  const bar = new ProgressBar(true);
  const reports: LoadOptions = {
    onProgress({ file, loaded, total }) {
      if (loaded === total) paths.push(join(folder, options.subfolder ?? "", file), join(folder, file));
      bar.show(file, loaded, total);
    },
    // The commands report every loss of input themselves.
    onWarning({ cause, message }) {
      bar.clear();
      if (cause === "model") tell(`scitok: ${message}`);
    },
  };
  await startModule();
  try {
    const start = (): ReturnType<typeof startEngine> => startEngine(() => Promise.resolve(compileEngine()));
    return await loadWithHubSettings(model, options, async (source, given) => {
      const tokenizer = await load(start, source, { ...reports, ...given }, (name, bytes) => (files[name] = bytes));
      return { tokenizer, recipe: () => recipeOf(model, given, files), files: paths };
    });
  } catch (cause) {
    throw cause instanceof ScitokError
      ? new ScitokError(cause.code, errorInFlags(cause, settingFor), { cause })
      : cause;
  } finally {
    bar.clear();
  }
}

/** A URL's password, and its query, which may hold a signature. */
const withoutSecrets = (text: string): string => text.replace(/^(https?:\/\/)(?:[^/?#]*@)?([^?#]*).*/is, "$1$2");

/** What may be written down of a model: its name, and the settings that change its ids. */
export function descriptionOf({ model = "", set = [], verbatim }: Flags): {
  name: string;
  options: Record<string, unknown>;
} {
  const given = Object.entries({ verbatim, ...loadOptionsOf(set) })
    .filter(([key, value]) => value !== undefined && !["token", "hubUrl", "offline", "cache"].includes(key))
    .map(([key, value]): [string, unknown] => [key, typeof value === "string" ? withoutSecrets(value) : value]);
  return { name: withoutSecrets(model), options: Object.fromEntries(given) };
}
