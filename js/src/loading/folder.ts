// Builds from a model's files, and reads a folder that we know as its authors read it.
import { ScitokError } from "../base/errors.js";
import { toBytes } from "../base/utf8.js";
import type { Engine } from "../engine/engine.js";
import { Loading } from "../engine/loading.js";
import type { PresetEntry, PresetFiles } from "../presets/entry.js";
import type { Spec } from "../presets/spec.js";
import { PRESETS, presetSpec } from "../presets/table.js";
import { coreOptions } from "./options.js";
import { type BuiltFromRecipe, recognize } from "./recognize.js";
import type { Folder } from "./source.js";
import type { LoadOptions } from "./types.js";

/** The core asks for the preset of a folder's class as for a file. See cpp/loaders/classes/presets.cpp. */
const PRESET_FILE = "preset:";

/** What is left of a preset's Spec where files bring the vocabulary. */
const overFiles = (spec: Spec): string => JSON.stringify({ ...spec, tokens: undefined, bins: undefined });

const isNotFound = (error: unknown): boolean => error instanceof ScitokError && error.code === "not-found";

export class FolderLoader {
  readonly #engine: Engine;
  readonly #folder: Folder;
  readonly #options: LoadOptions;
  readonly #files = new Map<string, Uint8Array | undefined>();
  /** The preset that the folder's class has named. */
  #named: { preset: string; spec: Spec } | undefined;

  constructor(engine: Engine, folder: Folder, options: LoadOptions) {
    this.#engine = engine;
    this.#folder = folder;
    this.#options = options;
  }

  /** `preset` is the one that the caller has named, if any. */
  load(preset = ""): Promise<BuiltFromRecipe> {
    const entry = PRESETS.get(preset);
    return entry ? this.#loadAs(preset, entry) : this.#loadAlone();
  }

  async #loadAs(preset: string, entry: PresetEntry): Promise<BuiltFromRecipe> {
    const spec = presetSpec(entry, this.#options);
    const laid = entry.files?.overlay?.(spec) ?? spec;
    return { ...(await this.#build(laid, entry.files)), preset };
  }

  async #loadAlone(): Promise<BuiltFromRecipe> {
    let built: BuiltFromRecipe;
    try {
      built = await this.#build();
    } catch (error) {
      const owner = isNotFound(error) && (await this.#findOwnFile());
      if (!owner) throw error;
      const [preset, entry, bytes] = owner;
      if (entry.files) return this.#loadAs(preset, entry);
      this.#files.set("tokenizer.json", bytes);
      built = await this.#build();
    }
    const known = !this.#options.verbatim && recognize(built);
    if (!known) return built;
    built.handle.dispose();
    const { maxLength = known.spec.maxLength } = built.outline;
    return { ...(await this.#build({ ...known.spec, maxLength })), preset: known.preset };
  }

  async #findOwnFile(): Promise<[string, PresetEntry, Uint8Array] | undefined> {
    for (const [preset, entry] of PRESETS) {
      if (!entry.ownFile) continue;
      // A refusal says no more than the error that led here, but a failed connection does.
      const bytes = await this.#folder.read(entry.ownFile).catch((error: unknown) => {
        if (!isNotFound(error)) throw error;
      });
      if (!bytes) continue;
      this.#files.set(entry.ownFile, bytes);
      return [preset, entry, bytes];
    }
    return undefined;
  }

  async #read(name: string): Promise<void> {
    const preset = name.slice(PRESET_FILE.length);
    const entry = name.startsWith(PRESET_FILE) && PRESETS.get(preset);
    if (!entry) return void this.#files.set(name, await this.#folder.read(name));
    const spec = presetSpec(entry);
    this.#named = { preset, spec };
    // A folder's vocabulary may have other tags than the preset lists, and its loader finds those.
    this.#files.set(name, toBytes(JSON.stringify({ ...spec, inline: spec.inline && [] })));
  }

  /** Lets the core ask for files until it has what it needs. */
  async #build(spec?: Spec, how?: PresetFiles): Promise<BuiltFromRecipe> {
    const { signal } = this.#options;
    const recipe = {
      spec: spec ? overFiles(spec) : "null",
      options: coreOptions(this.#options, how),
      files: this.#files,
      place: this.#folder.prefix(),
    };
    const loading = new Loading(this.#engine, recipe);
    try {
      signal?.throwIfAborted();
      for (let needed = loading.attempt(); needed.length > 0; needed = loading.attempt()) {
        // All are awaited, so that no progress is reported after a failure.
        const results = await Promise.allSettled(needed.map((name) => this.#read(name)));
        signal?.throwIfAborted();
        for (const result of results) if (result.status === "rejected") throw result.reason;
        recipe.place = this.#folder.prefix();
      }
      const outline = { ...(loading.spec() as Spec), expects: spec?.expects ?? this.#named?.spec.expects ?? {} };
      return { recipe, outline, handle: loading.take(), preset: this.#named?.preset };
    } finally {
      loading.close();
    }
  }
}
