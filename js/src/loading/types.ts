import type { Kind, Notice } from "../types.js";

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

export interface LoadOptions {
  /** Called when over a tenth of a sequence is lost. Default: `console.warn`, once for each tokenizer. */
  onWarning?: ((notice: Notice) => void) | undefined;
  onProgress?: ((progress: Progress) => void) | undefined;
  signal?: AbortSignal | undefined;
  /** In place of the kind that the vocabulary suggests. It never changes the default ids. */
  kind?: Kind | undefined;
  /** For a preset: where its files are. */
  from?: ModelSource | undefined;

  /** Hub: a branch, tag or commit. Default `"main"`. */
  revision?: string | undefined;
  /** Hub: an access token, which goes to the hub's origin alone. */
  token?: string | undefined;
  hubUrl?: string | URL | undefined;
  /** Hub: `false` neither reads nor writes the cache. */
  cache?: boolean | undefined;

  /** `nucel`, `omnigenome-kmer` and `dnabert`: the size of a k-mer. */
  k?: number | undefined;
  /** `nucel` */
  reservedTokens?: number | undefined;
  /** `omnigenome-kmer`: how many bases neighbouring k-mers share. */
  overlap?: number | undefined;
  /** `omnigenome-kmer` */
  t2u?: boolean | undefined;
  /** `omnigenome-kmer` */
  u2t?: boolean | undefined;
  /** `binned` and `bulkrnabert`, as are the next five. */
  bins?: number | undefined;
  minValue?: number | undefined;
  maxValue?: number | undefined;
  normalizationFactor?: number | undefined;
  prependCls?: boolean | undefined;
  maxLength?: number | undefined;
  /** `naturelm-8x7b` */
  legacy?: boolean | undefined;
  /** `naturelm-1b` */
  dnaSix?: boolean | undefined;
}

export interface Preset {
  name: string;
  kind: Kind;
  description: string;
  needsFiles: boolean;
}
