// What each fuzz target starts from, and the words that it may splice in.
import { needsFrom, PRESETS, presetSpec } from "../../js/dist/presets/table.js";
import { filesOf, modelFile, SUITES } from "../support/fixtures.js";
import { PROSE, seeded, SMILES_PARTS } from "../support/random.js";
import { addedToken, bpe, tokenizerJson, unigram, wordLevel, wordPiece } from "../support/small-models.js";

const folder = (files) =>
  Object.entries(files)
    .map(([name, file]) => `\f${name}\n${file}`)
    .join("");
const pattern = { String: "a" };
const typed = (types, fields) => types.split(" ").map((type) => ({ type, ...fields }));

// Each component gets the fields of all, so that a changed type still loads.
const NORMALIZERS = typed("NFC NFKD Lowercase Strip StripAccents Replace Prepend Nmt ByteLevel BertNormalizer", {
  pattern,
  content: "é",
  prepend: "b",
  strip_left: true,
  strip_right: true,
  clean_text: true,
  handle_chinese_chars: true,
  lowercase: true,
});
const SPLITTERS = typed(
  "Whitespace WhitespaceSplit BertPreTokenizer Punctuation Digits Split CharDelimiterSplit FixedLength Metaspace ByteLevel",
  {
    pattern,
    behavior: "MergedWithNext",
    individual_digits: true,
    delimiter: "a",
    length: 2,
    replacement: "▁",
    add_prefix_space: true,
  },
);
const DECODERS = typed("ByteLevel ByteFallback Fuse WordPiece BPEDecoder CTC Replace Metaspace Strip", {
  pattern,
  prefix: "##",
  suffix: "b",
  pad_token: "a",
  word_delimiter_token: "b",
  content: " ",
  replacement: "▁",
  start: 1,
  stop: 1,
});
const WORDS = ["abab", "ab a", "é12", "aab"];
const MODELS = [
  bpe(WORDS, 6),
  bpe(WORDS, 4, { prefix: "##", fuse_unk: true }),
  wordLevel(WORDS),
  wordPiece(WORDS),
  unigram(WORDS),
];
const TEMPLATE = {
  type: "TemplateProcessing",
  single: [{ SpecialToken: { id: "a", type_id: 0 } }, { Sequence: { id: "A", type_id: 0 } }],
  special_tokens: { a: { ids: [1] } },
};

const jsonFiles = Array.from({ length: 30 }, (_, i) => ({
  "tokenizer.json": tokenizerJson({
    normalizer: { type: "Sequence", normalizers: [NORMALIZERS[i % 10]] },
    pre_tokenizer: SPLITTERS[(i + (i >> 3)) % 10],
    model: MODELS[i % 5],
    decoder: DECODERS[i % 9],
    post_processor: i % 2 ? TEMPLATE : { type: "BertProcessing", cls: ["a", 1], sep: ["b", 2] },
    added_tokens: [
      addedToken(i % 4 ? "<s>" : " ", { lstrip: i % 2 === 0, rstrip: i % 3 === 0, normalized: i % 5 === 0 }),
    ],
  }),
}));
const textFolders = SUITES.filter(
  ({ files }) => files && !Object.keys(files).some((name) => name.endsWith(".model")),
).map(filesOf);
const random = seeded(1);
const TAGS = ["<mol>", "</mol>", "<dna>", "<dna6mer>", "<material>", "</material>", "[MASK]", "<mask>", "<sg62>"];

const CUSTOM = { tokens: ["?", "AA", "AC", "CA", "CC", "<m>"], k: 2, unk: "?", mask: "<m>" };

/** Of every preset that needs no files, and of some with other options. */
export const RULES = [
  ...[...PRESETS].filter(([name, entry]) => !needsFrom(entry) && name !== "custom").map(([name]) => [name, {}]),
  ["nucel", { k: 5 }],
  ["omnigenome-kmer", { overlap: 1, u2t: true }],
  ["custom", { ...CUSTOM, step: 1 }],
  ["custom", { ...CUSTOM, step: 3 }],
].map(([name, options]) => presetSpec(PRESETS.get(name), options));

export const SEEDS = {
  model_files: [
    ...jsonFiles,
    ...textFolders,
    { "tokenizer_config.json": '{"tokenizer_class":"CaduceusTokenizer","characters":["A","C"]}' },
    { "tokenizer_config.json": '{"tokenizer_class":"ByteTokenizer","byte_level":true}' },
    {
      "tokenizer_config.json": '{"tokenizer_class":"DNAKmerTokenizer","k":1}',
      "vocab.txt": "<oov> 0\n<s>\nA\nT\nC\nG",
    },
    {
      "tokenizer_config.json": '{"tokenizer_class":"RnaTokenizer","replace_T_with_U":true,"nmers":2}',
      "vocab.txt": "<unk>\nAB",
    },
    { "tokenizer_config.json": '{"tokenizer_class":"NucEL_Tokenizer","k":1}', "vocab.json": '{"A":11,"C":12}' },
    {
      "tokenizer_config.json":
        '{"auto_map":{"AutoTokenizer":["a.BinnedOmicTokenizer",null]},"n_expressions_bins":4,"min_omic_value":-1,"normalization_factor":2}',
    },
  ].map(folder),
  sentencepiece: ["llama.model", "t5.model", "t5-bpe.model"].map(modelFile),
  token_lists: [
    ...["science-tokens.txt", "bert-vocab.txt", "esm-vocab.txt", "pairs-vocab.txt"].map(modelFile),
    "#version\na b\nab ab\nb a\n",
  ],
  sequence_files: [
    ">a b\r\nACGT\r\nac gt\r\n;c\n>d\nMK*",
    "@a\nACGT\nAC\n+a\n@III\nII\n@b\n\n+\n\n",
    "LOCUS x 8 bp\nVERSION x.1\nORIGIN\n 1 acgt acgt\n//\n",
  ],
  encode_decode: Array.from({ length: 240 }, (_, i) =>
    Buffer.concat([
      Buffer.of(i, 3, 200, i),
      Buffer.from(random.text([[..."ACGT"], PROSE, [...SMILES_PARTS, ...TAGS], [..."ACGUMK"]][i % 4], 90)),
    ]),
  ),
};

export const WORDS_TO_SPLICE = [
  ...TAGS,
  ...PROSE,
  "true",
  "false",
  "null",
  "Sequence",
  "Regex",
  "Precompiled",
  "<0x41>",
  "byte_fallback",
  "ignore_merges",
];
