import {
  BOOLEAN,
  type Check,
  type Checks,
  checkOptions,
  FUNCTION,
  LENGTH,
  NUMBER,
  oneOf,
  STRING,
} from "../base/checks.js";
import { tagOf } from "../base/wording.js";
import type { PresetFiles } from "../presets/entry.js";
import { words } from "../presets/parts.js";
import type { LoadOptions } from "./types.js";

export const SOURCE: Check = [
  "a name, a path, a URL or an object of files",
  (value) => (typeof value === "string" ? value !== "" : /^(URL|Object)$/.test(tagOf(value))),
];

const COMMON_CHECKS = {
  onWarning: FUNCTION,
  verbatim: BOOLEAN,
  onProgress: FUNCTION,
  signal: ["an AbortSignal", (value) => tagOf(value) === "AbortSignal"],
  kind: oneOf("dna", "rna", "protein", "molecule", "text", "expression"),
  maxLength: ["a whole number over 0, or Infinity", (value) => value !== 0 && LENGTH[1](value)],
  subfolder: STRING,
  revision: STRING,
  token: STRING,
  hubUrl: ["a URL", (value) => typeof value === "string" || tagOf(value) === "URL"],
  cache: BOOLEAN,
  offline: BOOLEAN,
} satisfies Partial<Checks<LoadOptions>>;

// The core checks their ranges, and which of them a folder's class takes.
const CLASS_CHECKS = {
  useFast: BOOLEAN,
  k: NUMBER,
  reservedTokens: NUMBER,
  bins: NUMBER,
  minValue: NUMBER,
  maxValue: NUMBER,
  normalizationFactor: NUMBER,
  prependCls: BOOLEAN,
  legacy: BOOLEAN,
  dnaSix: BOOLEAN,
} satisfies Partial<Checks<LoadOptions>>;

/** `own` has a preset's options. A folder's class is not known yet, so it may be given those of any. */
export function checkLoadOptions(
  given: LoadOptions | undefined,
  own: Partial<Checks<LoadOptions>> = CLASS_CHECKS,
): LoadOptions {
  const options = checkOptions<LoadOptions>(given, { ...own, ...COMMON_CHECKS });
  options.signal?.throwIfAborted();
  return options;
}

/** The options that the core reads, as JSON. */
export const coreOptions = (options: LoadOptions, files?: PresetFiles): string =>
  JSON.stringify({ ...options, ...files }, [
    ...words("kind maxLength verbatim pythonClass vocabularyFile"),
    ...Object.keys(CLASS_CHECKS),
  ]);
