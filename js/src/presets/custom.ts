import { BOOLEAN, type Check, invalidArgument, STRING } from "../base/checks.js";
import type { LoadOptions } from "../loading/types.js";
import { option, phrase } from "../base/phrase.js";
import { quoted } from "../base/wording.js";
import { UPPERCASE, verbatim, wholeNumber } from "./parts.js";
import type { PresetEntry, Rule } from "./rule.js";

const TOKENS: Check = [
  "an array of strings that are not empty",
  (value) =>
    Array.isArray(value) &&
    Array.from(value).every((token) => typeof token === "string" && /^\P{Surrogate}+$/u.test(token)),
];

function customRule({
  tokens = [],
  k = 1,
  step,
  unk,
  pad,
  mask,
  prefix = [],
  suffix = [],
  upperCase,
}: LoadOptions): Rule {
  if (tokens.length === 0)
    invalidArgument(phrase`the preset custom needs the option ${option("tokens")}, which lists its vocabulary`);
  const known = new Set<string>();
  for (const token of tokens) {
    if (known.has(token)) invalidArgument(phrase`${option("tokens")} lists ${quoted(token)} twice`);
    known.add(token);
  }
  const special = Object.entries({ unk, pad, mask, prefix, suffix }).flatMap(([name, given = []]) =>
    [given]
      .flat()
      .map((token) =>
        known.has(token)
          ? token
          : invalidArgument(phrase`${option(name)} names ${quoted(token)}, which is not in ${option("tokens")}`),
      ),
  );
  if (!tokens.some((token) => [...token].length === k && !special.includes(token)))
    invalidArgument(
      `no token has ${k === 1 ? "one character" : `${k} characters`}`,
      phrase`pass the ${option("k")} that they were made for`,
    );
  return {
    tokens: [...tokens],
    roles: { unk, pad, mask },
    // Finding a token such as "NNN" at any place would break the frame of the k-mers.
    inline: verbatim(
      special.filter((token) => /^[<[]./.test(token) || (/[^a-z]/i.test(token) && [...token].length !== k)),
    ),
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
    title: "Your own vocabulary",
    summary: "characters or k-mers, from the option tokens",
    options: {
      tokens: TOKENS,
      k: wholeNumber(1, 1024),
      step: wholeNumber(1, 1024),
      unk: STRING,
      pad: STRING,
      mask: STRING,
      prefix: TOKENS,
      suffix: TOKENS,
      upperCase: BOOLEAN,
    },
    rule: customRule,
  },
} satisfies Record<string, PresetEntry>;
