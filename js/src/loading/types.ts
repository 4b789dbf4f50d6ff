// Nothing here may import the engine's types, which would make users' compilers need the DOM library.
import type { ExpressionInput, Kind, Notice, TextInput, Tokenizer } from "../base/types.js";
import type { PresetOptions } from "../presets/entry.js";
import type { Spec } from "../presets/spec.js";
import type { ExpressionPresetName, PresetName } from "../presets/table.js";

/** A model's files, by name. */
export type ModelFiles = Readonly<Record<string, string | Uint8Array | ArrayBuffer | Blob>>;

/** A hub id, a folder's path or URL, or files in hand. */
export type ModelSource = string | URL | ModelFiles;

export interface Progress {
  file: string;
  loaded: number;
  /** Undefined while the server has not told the size. */
  total: number | undefined;
}

export interface LoadOptions extends PresetOptions {
  /** Called when over a tenth of a sequence is lost. Default: `console.warn`, once for each tokenizer. */
  onWarning?: ((notice: Notice) => void) | undefined;
  /** Python's ids to the letter: the files and the input go through as they are, even where that misreads them. */
  verbatim?: boolean | undefined;
  onProgress?: ((progress: Progress) => void) | undefined;
  signal?: AbortSignal | undefined;
  /** In place of the kind that the vocabulary suggests. It never changes the default ids. */
  kind?: Kind | undefined;
  /** In place of the model's own limit in tokens. */
  maxLength?: number | undefined;
  /** The folder inside the source that holds the files. */
  subfolder?: string | undefined;
  /** For a preset: where its files are. */
  from?: ModelSource | undefined;

  /** Hub: a branch, tag or commit. Default `"main"`. */
  revision?: string | undefined;
  /** Hub: an access token, which goes to the hub's origin alone. */
  token?: string | undefined;
  hubUrl?: string | URL | undefined;
  /** Hub: `false` neither reads nor writes the cache. */
  cache?: boolean | undefined;
  /** Hub: use the cache alone, and make no request. */
  offline?: boolean | undefined;
}

/** The type of `loadTokenizer`. A preset's name tells whether its tokenizer takes text or numbers. */
export interface LoadTokenizer<Source = ModelSource | Spec, Options = LoadOptions> {
  (preset: ExpressionPresetName, options?: Options): Promise<Tokenizer<ExpressionInput>>;
  (preset: Exclude<PresetName, ExpressionPresetName>, options?: Options): Promise<Tokenizer<TextInput>>;
  (source: Source, options?: Options): Promise<Tokenizer>;
}
