// What several presets share.
import type { Check } from "../base/checks.js";
import type { InlineToken, PairPart, Pattern, Spec, Stage } from "./spec.js";

export const words = (text: string): string[] => text.split(" ");

/** Every string of k letters, in counting order with the alphabet as digits. */
export const kmers = (alphabet: string, k: number): string[] =>
  k === 0 ? [""] : kmers(alphabet, k - 1).flatMap((start) => Array.from(alphabet, (letter) => start + letter));

export const numbered = (count: number, name: (number: number) => string): string[] =>
  Array.from({ length: count }, (_, number) => name(number));

export const inline = (tokens: readonly string[]): InlineToken[] => tokens.map((content) => ({ content }));

/** Nothing is found before the model sees the text, not even what a folder has added. */
export const NOTHING_INLINE = { inline: [], findsSpecialTokens: false, findsOrdinaryTokens: false } satisfies Spec;

/** A pair is the framed first sequence, `between`, the second and `closing`. These last three have `secondType`. */
export function framedPairs(opening: string[], closing: string[], between: string[] = [], secondType = 1): Spec {
  const half = (before: string[], source: "first" | "second", type: number): PairPart[] =>
    [...before, undefined, ...closing].map((token) => (token ? { source: "token", token, type } : { source, type }));
  const parts = [...half(opening, "first", 0), ...half(between, "second", secondType)];
  return { opening, closing, pair: { parts, followsPython: true } };
}

/** Keeps the pattern's matches, and drops the text between them. */
export const keepMatches = (pattern: Pattern): Stage => ({
  type: "Split",
  pattern,
  behaviour: "Removed",
  invert: true,
});

export const byteToken = (byte: number): string => `<0x${byte.toString(16).toUpperCase().padStart(2, "0")}>`;

export const wholeNumber = (least: number, most: number): Check => [
  `a whole number from ${least} to ${most}`,
  (value) => Number.isInteger(value) && (value as number) >= least && (value as number) <= most,
];

export const UPPERCASE: Stage = { type: "Uppercase" };
export const T_AS_U: Stage = { type: "Substitute", letters: "T", substitutes: "U" };
export const U_AS_T: Stage = { type: "Substitute", letters: "U", substitutes: "T" };
export const RARE_RESIDUES_AS_X: Stage = { type: "Substitute", letters: "UZOB", substitutes: "XXXX", loss: "replaced" };

export const BERT_TOKENS = words("[PAD] [UNK] [CLS] [SEP] [MASK]");
export const BERT_ROLES = { pad: "[PAD]", unk: "[UNK]", cls: "[CLS]", sep: "[SEP]", mask: "[MASK]" };
export const BERT = {
  roles: BERT_ROLES,
  ...framedPairs(["[CLS]"], ["[SEP]"]),
  takesTokenTypes: true,
} satisfies Spec;

/** The vocabularies that descend from ESM's begin with these. */
export const ESM_TOKENS = words("<cls> <pad> <eos> <unk>");
export const ESM_RESIDUES = "LAGVSERTIDPKQNFYMHWCXBUZO";
export const ESM = {
  roles: { cls: "<cls>", pad: "<pad>", eos: "<eos>", unk: "<unk>", mask: "<mask>" },
  opening: ["<cls>"],
  closing: ["<eos>"],
} satisfies Spec;
/** transformers' class, whose model finds the special tokens with all others. */
export const ESM_TOKENIZER = {
  ...ESM,
  ...framedPairs(["<cls>"], ["<eos>"]),
  inline: [],
  model: { type: "LongestMatch" },
} satisfies Spec;
