import { BOOLEAN, type Check, type Checks, checkOptions, FUNCTION, LENGTH, NUMBER, oneOf, STRING } from "../checks.js";
import type { LoadOptions } from "./types.js";
import { tagOf } from "../wording.js";

export const SOURCE: Check = [
  "a name, a path, a URL or an object of files",
  (value) => (typeof value === "string" ? value !== "" : /^(URL|Object)$/.test(tagOf(value))),
];

const COMMON_CHECKS = {
  onWarning: FUNCTION,
  onProgress: FUNCTION,
  signal: ["an AbortSignal", (value) => tagOf(value) === "AbortSignal"],
  kind: oneOf("dna", "rna", "protein", "molecule", "text", "expression"),
  revision: STRING,
  token: STRING,
  hubUrl: ["a URL", (value) => typeof value === "string" || tagOf(value) === "URL"],
  cache: BOOLEAN,
} satisfies Partial<Checks<LoadOptions>>;

// The core checks their ranges, and which of them a folder's class takes.
const MODEL_CHECKS: Checks<Omit<LoadOptions, keyof typeof COMMON_CHECKS | "from">> = {
  k: NUMBER,
  reservedTokens: NUMBER,
  overlap: NUMBER,
  t2u: BOOLEAN,
  u2t: BOOLEAN,
  bins: NUMBER,
  minValue: NUMBER,
  maxValue: NUMBER,
  normalizationFactor: NUMBER,
  prependCls: BOOLEAN,
  maxLength: LENGTH,
  legacy: BOOLEAN,
  dnaSix: BOOLEAN,
};

/** `own` lists a preset's options. A folder's class is not known yet, so it may be given any. */
export function checkLoadOptions(options: LoadOptions | undefined, own: readonly string[] | undefined): LoadOptions {
  const checks = Object.entries({ ...MODEL_CHECKS, from: SOURCE }).filter(
    ([name]) => own?.includes(name) ?? name !== "from",
  );
  return checkOptions<LoadOptions>(options, { ...Object.fromEntries(checks), ...COMMON_CHECKS });
}

/** The options that the core reads, as JSON. */
export const coreOptions = (options: LoadOptions): string =>
  JSON.stringify(options, ["kind", ...Object.keys(MODEL_CHECKS)]);
