import type { Check } from "../base/checks.js";
import type { Kind } from "../base/types.js";
import type { Spec } from "./spec.js";

/** The load options that only some presets or classes take. */
export interface PresetOptions {
  /** `false` runs a folder's Python class and not its Rust twin, as `use_fast=False` does in transformers. */
  useFast?: boolean | undefined;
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
  /** In the place of `tokens`: the special tokens come first, and then every k-mer of these letters, in counting order. */
  alphabet?: string | undefined;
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

/** What can be seen of a folder that was loaded as Python loads it. */
export interface LoadedFolder {
  /** Its Spec, without the vocabulary. */
  outline: Spec;
  /** Whether its tokenizer cuts only at spaces and punctuation, as one for prose does. */
  readsWords: boolean;
  /** `model_type` in its config.json, if that was read. */
  modelType: unknown;
  /** How many tokens it has. */
  size: number;
  idOf(token: string): number | undefined;
  has(...tokens: string[]): boolean;
}

/** How a preset's files are read. With none of the fields, they name their own class. */
export interface PresetFiles {
  /** The class whose loader reads the files and the load options. */
  pythonClass?: string;
  /** A file with a token on each line. */
  vocabularyFile?: string;
  /** The part of the Spec that is laid over the files, if their class sets the rest. */
  overlay?: (spec: Spec) => Spec;
  /** The default for `from`. */
  hubId?: string;
}

export interface PresetEntry {
  /** If absent, it is told from the vocabulary. */
  kind?: Kind;
  options?: Partial<Record<keyof PresetOptions, Check>>;
  /** Without `tokens` or `bins`, it must be laid over files. */
  spec: Spec | ((options: PresetOptions) => Spec);
  /** There if the preset takes the option `from`. */
  files?: PresetFiles;

  // How a folder that names no class of ours is known to be this model's.
  /** By a file that only this model has. For a preset with tokens of its own, that file is a tokenizer.json. */
  ownFile?: string;
  /** By a tokenizer for prose over just the preset's tokens, which its authors fed with spaces between them. */
  isKnownByTokens?: boolean;
  recognizes?: (folder: LoadedFolder) => boolean;
}
