import { BOOLEAN, type Check, invalidArgument, STRING } from "../base/checks.js";
import { option, phrase } from "../base/phrase.js";
import { grouped, quoted } from "../base/wording.js";
import { inline, kmers, UPPERCASE, wholeNumber } from "./parts.js";
import type { PresetEntry, PresetOptions } from "./entry.js";
import type { Spec } from "./spec.js";

const TOKENS: Check = [
  "an array of strings that are not empty",
  (value) =>
    Array.isArray(value) &&
    Array.from(value).every((token) => typeof token === "string" && /^\P{Surrogate}+$/u.test(token)),
];

const ALPHABET: Check = [
  "a string of letters, each once",
  (value) => typeof value === "string" && /^\P{Surrogate}+$/u.test(value) && new Set(value).size === [...value].length,
];
const MOST_KMERS = 2 ** 20;

function vocabularyOf({ tokens, alphabet, k = 1 }: PresetOptions, special: string[]): readonly string[] {
  if (tokens?.length && alphabet === undefined) return tokens;
  if (alphabet === undefined || tokens) {
    invalidArgument(
      phrase`the preset custom needs the option ${option("tokens")}, which lists its vocabulary, or else ${option("alphabet")}`,
    );
  }
  if ([...alphabet].length ** k > MOST_KMERS)
    invalidArgument(phrase`${option("alphabet")} has over ${grouped(MOST_KMERS)} k-mers of that ${option("k")}`);
  return [...new Set([...special, ...kmers(alphabet, k)])];
}

function customSpec(options: PresetOptions): Spec {
  const { k = 1, step, unk, pad, mask, prefix = [], suffix = [], upperCase } = options;
  const named = Object.entries({ unk, pad, mask, prefix, suffix }).flatMap(([name, given = []]) =>
    [given].flat().map((token) => ({ name, token })),
  );
  const special = named.map(({ token }) => token);
  const tokens = vocabularyOf(options, special);
  const known = new Set<string>();
  for (const token of tokens) {
    if (known.has(token)) invalidArgument(phrase`${option("tokens")} lists ${quoted(token)} twice`);
    known.add(token);
  }
  for (const { name, token } of named) {
    if (token === "" || !known.has(token))
      invalidArgument(phrase`${option(name)} names ${quoted(token)}, which is not in ${option("tokens")}`);
  }

  const ordinary = tokens.filter((token) => !special.includes(token));
  const size = k === 1 ? "one character" : `${k} characters`;
  const isKmer = (token: string): boolean => [...token].length === k;
  if (!ordinary.some(isKmer))
    invalidArgument(`no token has ${size}`, phrase`pass the ${option("k")} that they were made for`);
  // A name such as <sep> holds a place. Any other token stands for input, which would be read as other tokens.
  const unreachable = ordinary.find(
    (token) =>
      !/^(<.+>|\[[A-Z_]{3,}\d*]|\[unused\d+])$/.test(token) &&
      (!isKmer(token) || (upperCase && token !== token.toUpperCase())),
  );
  if (unreachable !== undefined) {
    invalidArgument(
      `the token ${quoted(unreachable)} can never come, as the input is cut into pieces of ${size}${upperCase ? " in upper case" : ""}`,
      "leave it out, or hold its id with a name such as <unused1>",
    );
  }
  return {
    tokens: [...tokens],
    roles: { unk, pad, mask },
    // Finding a token such as "NNN" at any place would break the frame of the k-mers.
    inline: inline(special.filter((token) => /^[<[]./.test(token) || (/[^a-z]/i.test(token) && !isKmer(token)))),
    normalizers: upperCase ? [UPPERCASE] : [],
    model: { type: "Kmers", k, step, tail: "dropped" },
    opening: prefix,
    closing: suffix,
  };
}

export const CUSTOM = {
  /**
   * @trap See [Your own vocabulary](#your-own-vocabulary)
   * @checked CodonBERT's and ProteinBERT's code, as examples
   */
  custom: {
    options: {
      tokens: TOKENS,
      alphabet: ALPHABET,
      k: wholeNumber(1, 1024),
      step: wholeNumber(1, 1024),
      unk: STRING,
      pad: STRING,
      mask: STRING,
      prefix: TOKENS,
      suffix: TOKENS,
      upperCase: BOOLEAN,
    },
    spec: customSpec,
  },
} satisfies Record<string, PresetEntry>;
