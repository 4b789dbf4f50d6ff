import type { Kind, Notice } from "../base/types.js";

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
  /** Python's ids to the letter: the files and the input go through as they are, even where that misreads them. */
  verbatim?: boolean | undefined;
  onProgress?: ((progress: Progress) => void) | undefined;
  signal?: AbortSignal | undefined;
  /** In place of the kind that the vocabulary suggests. It never changes the default ids. */
  kind?: Kind | undefined;
  /** In place of the model's own limit in tokens. */
  maxLength?: number | undefined;
  /** `false` runs a folder's Python class and not its Rust twin, as `use_fast=False` does in transformers. */
  useFast?: boolean | undefined;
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

  /** `nucel`, `omnigenome-kmer`, `dnabert` and `custom`: the size of a k-mer. */
  k?: number | undefined;
  /** `nucel` */
  reservedTokens?: number | undefined;
  /** `omnigenome-kmer`: how many bases neighbouring k-mers share. */
  overlap?: number | undefined;
  /** `omnigenome-kmer` */
  t2u?: boolean | undefined;
  /** `omnigenome-kmer` */
  u2t?: boolean | undefined;
  /** `binned` and `bulkrnabert`, as are the next four. */
  bins?: number | undefined;
  minValue?: number | undefined;
  maxValue?: number | undefined;
  normalizationFactor?: number | undefined;
  prependCls?: boolean | undefined;
  /** `naturelm-8x7b` */
  legacy?: boolean | undefined;
  /** `naturelm-1b` */
  dnaSix?: boolean | undefined;

  /** `custom`, as are all that follow: the vocabulary, in the order of its ids. */
  tokens?: readonly string[] | undefined;
  /** From one k-mer's start to the next. Default `k`. */
  step?: number | undefined;
  /** With no `unk`, a k-mer that is not a token is an error. */
  unk?: string | undefined;
  pad?: string | undefined;
  mask?: string | undefined;
  /** Tokens to add before and after the sequence. */
  prefix?: readonly string[] | undefined;
  suffix?: readonly string[] | undefined;
  upperCase?: boolean | undefined;
}

export interface Preset {
  name: string;
  kind: Kind;
  /** The model's name, with which the description begins. */
  title: string;
  description: string;
  /** It needs more than its name: the model's files, or for `custom` its tokens. */
  needsFiles: boolean;
}
