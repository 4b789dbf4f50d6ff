import { invalidArgument } from "../base/checks.js";
import { startEngine } from "../engine/engine.js";
import { ScitokError } from "../base/errors.js";
import { load } from "../loading/load.js";
import type { LoadOptions, ModelSource } from "../loading/types.js";
import { listPresets } from "../presets/table.js";
import type { Tokenizer } from "../base/types.js";
import type { Flags } from "./arguments.js";
import { compileBundled } from "./package-files.js";
import { ProgressBar } from "./progress.js";
import { loadOptionsOf, settingFor } from "./settings.js";
import { errorInFlags, tell } from "./terminal.js";

/** What builds the same tokenizer again, on another thread, with no second look at a disk or a hub. */
export interface Recipe {
  source: ModelSource;
  options: LoadOptions;
}

export interface Model {
  tokenizer: Tokenizer;
  recipe: Recipe;
}

function recipeOf(name: string, given: LoadOptions, files: Record<string, Uint8Array>): Recipe {
  // The files in hand are those of the subfolder already.
  const options = { ...given, subfolder: undefined };
  if (!listPresets().some((preset) => preset.name === name)) return { source: files, options };
  return { source: name, options: Object.keys(files).length > 0 ? { ...options, from: files } : options };
}

export async function openModel({ model, set = [] }: Flags): Promise<Model> {
  if (!model) invalidArgument("--model is needed; scitok presets lists the built-in ones");
  const options = loadOptionsOf(set);
  const files: Record<string, Uint8Array> = {};
  const bar = new ProgressBar(true);
  const reports: LoadOptions = {
    onProgress: ({ file, loaded, total }) => bar.show(file, loaded, total),
    // The commands report every loss of input themselves.
    onWarning({ cause, message }) {
      bar.clear();
      if (cause === "model") tell(`scitok: ${message}`);
    },
  };
  try {
    const tokenizer = await load(
      () => startEngine(compileBundled),
      model,
      { ...reports, ...options },
      (name, bytes) => (files[name] = bytes),
    );
    return { tokenizer, recipe: recipeOf(model, options, files) };
  } catch (cause) {
    throw cause instanceof ScitokError
      ? new ScitokError(cause.code, errorInFlags(cause, settingFor), { cause })
      : cause;
  } finally {
    bar.clear();
  }
}

export const loadModel = async (flags: Flags): Promise<Tokenizer> => (await openModel(flags)).tokenizer;
