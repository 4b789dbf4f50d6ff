// Small vocabularies of each kind, learned from seeded text, as the `model` section of a tokenizer.json.
import { seeded } from "./random.js";

const numbered = (tokens) => Object.fromEntries([...new Set(tokens)].map((token, id) => [token, id]));
const BYTE_TOKENS = Array.from({ length: 256 }, (_, byte) => `<0x${byte.toString(16).toUpperCase().padStart(2, "0")}>`);

let spare = 256;
export const BYTE_CHARACTERS = Array.from({ length: 256 }, (_, byte) =>
  String.fromCodePoint((byte > 32 && byte < 127) || (byte > 160 && byte !== 173) ? byte : spare++),
);
export const spellBytes = (text) =>
  Array.from(new TextEncoder().encode(text), (byte) => BYTE_CHARACTERS[byte]).join("");

/** Learns `count` merges from the words, most frequent pair first. */
export function bpe(words, count, { alphabet = [], prefix = "", suffix = "", ...fields } = {}) {
  let corpus = words.map((word) =>
    [...word].map((letter, i, all) => (i > 0 ? prefix : "") + letter + (i === all.length - 1 ? suffix : "")),
  );
  const tokens = ["<unk>", ...alphabet, ...(fields.byte_fallback ? BYTE_TOKENS : []), ...corpus.flat()];
  const merges = [];
  while (merges.length < count) {
    const counts = new Map();
    for (const word of corpus) {
      for (let i = 1; i < word.length; i++) {
        const pair = `${word[i - 1]}\uffff${word[i]}`;
        counts.set(pair, (counts.get(pair) ?? 0) + 1);
      }
    }
    if (counts.size === 0) break;
    const [left, right] = [...counts].reduce((a, b) => (b[1] > a[1] ? b : a))[0].split("\uffff");
    const joined = left + right.slice(prefix.length);
    merges.push([left, right]);
    tokens.push(joined);
    corpus = corpus.map((word) => {
      const merged = [];
      for (let i = 0; i < word.length; i++)
        merged.push(word[i] === left && word[i + 1] === right ? (i++, joined) : word[i]);
      return merged;
    });
  }
  return {
    type: "BPE",
    unk_token: "<unk>",
    continuing_subword_prefix: prefix || null,
    end_of_word_suffix: suffix || null,
    ...fields,
    vocab: numbered(tokens),
    merges,
  };
}

/** Adds every other way to join two tokens into a third, as conversions from tiktoken and SentencePiece do. */
export function withAllSplits(model) {
  const merges = Object.keys(model.vocab)
    .sort((a, b) => model.vocab[a] - model.vocab[b])
    .flatMap((token) => [...token].map((_, i, letters) => [letters.slice(0, i).join(""), letters.slice(i).join("")]))
    .filter((halves) => halves.every((half) => Object.hasOwn(model.vocab, half)));
  return { ...model, merges };
}

function fragments(words, seed, count) {
  const random = seeded(seed);
  return Array.from({ length: count }, () => {
    const letters = [...random.pick(words)];
    const start = random.below(letters.length);
    return letters.slice(start, start + 1 + random.below(4)).join("");
  }).filter(Boolean);
}

export const wordLevel = (words) => ({ type: "WordLevel", unk_token: "<unk>", vocab: numbered(["<unk>", ...words]) });

export function wordPiece(words, prefix = "##", longest = 100) {
  const parts = fragments(words, 1, 400);
  const vocab = numbered(["<unk>", ...parts, ...parts.map((part) => prefix + part)]);
  return {
    type: "WordPiece",
    unk_token: "<unk>",
    continuing_subword_prefix: prefix,
    max_input_chars_per_word: longest,
    vocab,
  };
}

export function unigram(words, byteFallback = false) {
  const random = seeded(2);
  const tokens = new Set(["<unk>", ...(byteFallback ? BYTE_TOKENS : []), ...fragments(words, 3, 300)]);
  // Few distinct scores, so that ties are common.
  return {
    type: "Unigram",
    unk_id: 0,
    byte_fallback: byteFallback,
    vocab: [...tokens].map((token) => [token, -1 - random.below(8) / 2]),
  };
}

export const addedToken = (content, flags = {}) => ({
  id: 0,
  content,
  single_word: false,
  lstrip: false,
  rstrip: false,
  normalized: false,
  special: false,
  ...flags,
});

/** The text of a tokenizer.json. */
export const tokenizerJson = (sections) =>
  JSON.stringify({
    version: "1.0",
    truncation: null,
    padding: null,
    added_tokens: [],
    normalizer: null,
    pre_tokenizer: null,
    post_processor: null,
    decoder: null,
    ...sections,
  });
