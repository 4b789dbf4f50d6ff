// A word is a stretch of letters that no token may reach beyond.
import { toText } from "../base/utf8.js";
import type { SequenceKind } from "../judges/kind.js";

/** In the order of their ids. */
export const SPECIAL_TOKENS = ["[UNK]", "[CLS]", "[SEP]", "[PAD]", "[MASK]"];

/** Stands between words. The core knows it too. */
export const BOUNDARY = "\0";

export const BASES: Partial<Record<SequenceKind, string>> = { dna: "ACGT", rna: "ACGU" };

const SPECIAL_TOKEN = new RegExp(SPECIAL_TOKENS.join("|").replace(/[[\]]/g, "\\$&"), "g");

/** A tokenizer finds its special tokens first, so they end a word. */
export const withoutSpecialTokens = (sequence: string): string =>
  sequence.includes("[") ? sequence.replace(SPECIAL_TOKEN, BOUNDARY) : sequence;

/** The text to learn from. It treats each character alone, so a record may go through in parts. */
export function asWords(text: string, kind: SequenceKind): string {
  if (kind === "molecule" || kind === "text") return text;
  const letters = text.toUpperCase().replace(/\s+/g, "");
  if (kind === "dna") return letters.replaceAll("U", "T").replace(/[^ACGT]+/g, BOUNDARY);
  return kind === "rna" ? letters.replaceAll("T", "U").replace(/[^ACGU]+/g, BOUNDARY) : letters;
}

export const wordsIn = (text: Uint8Array): string[] => toText(text).split(BOUNDARY).filter(Boolean);
