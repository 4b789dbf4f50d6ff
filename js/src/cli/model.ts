// From --model and --set to what makes rows.
import { join } from "node:path";
import { type CellModelName, listCellPresets } from "../cells/index.js";
import { encodeRecords, type EncodeRecordsOptions, type FileSource, type RowStream } from "../io/index.js";
import {
  init,
  type LoadOptions,
  loadTokenizer,
  type ModelSource,
  ScitokError,
  type Spec,
  specOf,
  type Tokenizer,
} from "../slim.js";
import type { Flags } from "./flags.js";
import { loadWithHubSettings } from "./hub.js";
import { compileEngine } from "./package-files.js";
import { ProgressBar } from "./progress.js";
import { loadOptionsOf, settingFor } from "./settings.js";
import { errorInFlags, wrongUsage } from "./terminal.js";

/** What builds the same tokenizer again on another thread. */
export type Recipe = { spec: Spec; verbatim: boolean | undefined } | { cells: CellModelName; options: LoadOptions };

export interface Model {
  reads: "sequences" | "expression values" | "cells";
  /** The paths that it may have been read from. */
  files: string[];
  recipe(): Recipe;
  rowsOf(sources: FileSource[], options: EncodeRecordsOptions & { layer?: string }): RowStream;
}

const cellModelNamed = (name: string | undefined): CellModelName | undefined =>
  listCellPresets().find((preset) => preset.name === name)?.name;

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

/** `load` is given the model and its options, and apart from those the callbacks, which no thread could be sent. */
async function loading<Loaded extends object>(
  { model, set = [], verbatim }: Flags,
  load: (source: ModelSource, options: LoadOptions, reports: LoadOptions) => Promise<Loaded>,
): Promise<Loaded & { files: string[] }> {
  if (!model) wrongUsage("--model is needed; scitok presets lists the built-in ones");
  const options = { verbatim, ...loadOptionsOf(set) };
  const folder = typeof options.from === "string" ? options.from : model;
  const files = [folder];
  const bar = new ProgressBar(true);
  const reports: LoadOptions = {
    onProgress({ file, loaded, total }) {
      if (loaded === total) files.push(join(folder, options.subfolder ?? "", file), join(folder, file));
      bar.show(file, loaded, total);
    },
  };
  await startModule();
  try {
    return { ...(await loadWithHubSettings(model, options, (source, given) => load(source, given, reports))), files };
  } catch (cause) {
    throw cause instanceof ScitokError
      ? new ScitokError(cause.code, errorInFlags(cause, settingFor), { cause })
      : cause;
  } finally {
    bar.clear();
  }
}

/** Any model but one of single cells. */
export function openModel(flags: Flags): Promise<Model & { tokenizer: Tokenizer }> {
  if (cellModelNamed(flags.model))
    wrongUsage(`${flags.model} is a single-cell model, which only encode and stats take`);
  return loading(flags, async (source, options, reports) => {
    // The commands report every loss of input themselves.
    const tokenizer = await loadTokenizer(source, { ...reports, ...options, onWarning: () => undefined });
    return {
      tokenizer,
      reads: tokenizer.kind === "expression" ? "expression values" : "sequences",
      recipe: () => ({ spec: specOf(tokenizer), verbatim: options.verbatim }),
      rowsOf: (sources, { layer, ...given }) =>
        layer === undefined
          ? encodeRecords(tokenizer, sources, given)
          : wrongUsage("--layer is for a single-cell model"),
    } satisfies Omit<Model, "files"> & { tokenizer: Tokenizer };
  });
}

export async function openAnyModel(flags: Flags): Promise<Model> {
  const name = cellModelNamed(flags.model);
  if (!name) return openModel(flags);
  const { loadCellTokenizer, rowsOfCells } = await import("./cells.js");
  return loading<Omit<Model, "files">>(flags, async (_, options, reports) => {
    const tokenizer = await loadCellTokenizer(name, { ...reports, ...options });
    return {
      reads: "cells",
      // The files are in the cache by now.
      recipe: () => ({ cells: name, options: { ...options, offline: true } }),
      rowsOf: (sources, given) => rowsOfCells(tokenizer, sources, given),
    };
  });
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
