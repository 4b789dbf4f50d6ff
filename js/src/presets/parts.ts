// What several presets share.
import type { Check } from "../base/checks.js";
import type { Rule, Stage } from "./rule.js";

export const words = (text: string): string[] => text.split(" ");

/** Every string of k letters, in counting order with the alphabet as digits. */
export const kmers = (alphabet: string, k: number): string[] =>
  k === 0 ? [""] : kmers(alphabet, k - 1).flatMap((start) => Array.from(alphabet, (letter) => start + letter));

export const numbered = (count: number, name: (number: number) => string): string[] =>
  Array.from({ length: count }, (_, number) => name(number));

/** For `inline`: each token is written as itself. */
export const verbatim = (tokens: readonly string[]): Record<string, string> =>
  Object.fromEntries(tokens.map((token) => [token, token]));

export const byteToken = (byte: number): string => `<0x${byte.toString(16).toUpperCase().padStart(2, "0")}>`;

export const wholeNumber = (least: number, most: number): Check => [
  `a whole number from ${least} to ${most}`,
  (value) => Number.isInteger(value) && (value as number) >= least && (value as number) <= most,
];

export const UPPERCASE: Stage = { type: "Uppercase" };
export const T_AS_U: Stage = { type: "Substitute", letters: "T", substitutes: "U" };
export const U_AS_T: Stage = { type: "Substitute", letters: "U", substitutes: "T" };

export const BERT_TOKENS = words("[PAD] [UNK] [CLS] [SEP] [MASK]");
export const BERT_ROLES = { pad: "[PAD]", unk: "[UNK]", cls: "[CLS]", sep: "[SEP]", mask: "[MASK]" };
export const BERT = {
  roles: BERT_ROLES,
  opening: ["[CLS]"],
  closing: ["[SEP]"],
  pair: { type: 1 },
  takesTokenTypes: true,
} satisfies Rule;

/** The vocabularies that descend from ESM's begin with these. */
export const ESM_TOKENS = words("<cls> <pad> <eos> <unk>");
export const ESM_RESIDUES = "LAGVSERTIDPKQNFYMHWCXBUZO";
export const ESM = {
  roles: { cls: "<cls>", pad: "<pad>", eos: "<eos>", unk: "<unk>", mask: "<mask>" },
  opening: ["<cls>"],
  closing: ["<eos>"],
} satisfies Rule;
/** transformers' class, whose model finds the special tokens with all others. */
export const ESM_TOKENIZER = { ...ESM, inline: {}, model: { type: "LongestMatch" }, pair: { type: 1 } } satisfies Rule;
