import { exportTokenizer, trainTokenizer } from "scitok/train";

export const SPECIAL_TOKENS = ["[UNK]", "[CLS]", "[SEP]", "[PAD]", "[MASK]"];

export const recordsOf = (sequences) => sequences.map((sequence) => ({ sequence }));
export const fastaOf = (sequences) => sequences.map((sequence, i) => `>r${i + 1}\n${sequence}\n`).join("");

/** The vocabulary in the order of its ids, and the merges. */
export function learnedBy(tokenizer) {
  const { vocab, merges } = JSON.parse(exportTokenizer(tokenizer)["tokenizer.json"]).model;
  return { tokens: Object.keys(vocab).sort((a, b) => vocab[a] - vocab[b]), merges };
}

export const train = (sequences, options) => trainTokenizer(recordsOf(sequences), options);
