// Every component of tokenizer.json, against Hugging Face's Rust library on seeded text.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { Tokenizer } from "tokenizers";
import { loadQuietly, modelFile } from "../support/fixtures.js";
import { GPT2_PATTERN, LLAMA3_PATTERN, SMILES_PATTERN } from "../support/patterns.js";
import { PROSE, seeded, SMILES_PARTS } from "../support/random.js";
import {
  addedToken,
  bpe,
  BYTE_CHARACTERS,
  spellBytes,
  tokenizerJson,
  unigram,
  withAllSplits,
  wordLevel,
  wordPiece,
} from "../support/small-models.js";

const CASES = Number(process.env.SCITOK_CASES ?? 150);
const training = seeded(1);
// Some of the parts are left out, so that there is unknown text.
const WORDS = Array.from({ length: 200 }, () =>
  training.text(
    PROSE.filter((_, i) => i % 7 !== 6),
    3,
  ),
);

// Its ids spell the text byte for byte and mark where each piece ends, so they show all that earlier stages did.
const TRANSCRIPT = bpe([], 0, { byte_fallback: true, suffix: "|" });

async function compare(sections, { parts = PROSE, longest = 12, decodes = false } = {}) {
  const json = tokenizerJson({ model: TRANSCRIPT, ...sections });
  const theirs = Tokenizer.fromString(json);
  const ours = await loadQuietly({ "tokenizer.json": json }, { kind: "text" });
  assert.equal(ours.vocabSize, Object.keys(theirs.getVocab(true)).length);
  const random = seeded(json.length);
  for (let i = 0; i < CASES; i++) {
    const text = random.upTo(parts, longest);
    const ids = (await theirs.encode(text)).getIds();
    assert.deepEqual([text, [...ours.encode(text)]], [text, ids]);
    const seen = ours.inspect(text);
    assert.deepEqual([text, [...seen.ids]], [text, ids]);
    assert.ok(
      seen.offsets.every((offset, at) => offset <= text.length && (at % 2 === 0 || offset >= seen.offsets[at - 1])),
      text,
    );
    if (decodes) assert.equal(ours.decode(ids, { keepSpecialTokens: true }), await theirs.decode(ids, false));
  }
}

const each = (components, run) =>
  components.forEach((component) => test(JSON.stringify(component).slice(0, 150), () => run(component)));
const split = (pattern, behavior = "Isolated", invert = false) => ({ type: "Split", pattern, behavior, invert });
const replace = (pattern, content) => ({ type: "Replace", pattern, content });
const metaspace = (scheme, splits = true) => ({
  type: "Metaspace",
  replacement: "▁",
  prepend_scheme: scheme,
  split: splits,
});
const byteLevel = (prefix = false, regex = true) => ({
  type: "ByteLevel",
  add_prefix_space: prefix,
  trim_offsets: true,
  use_regex: regex,
});
const bert = (clean, chinese, accents, lowercase) => ({
  type: "BertNormalizer",
  clean_text: clean,
  handle_chinese_chars: chinese,
  strip_accents: accents,
  lowercase,
});
const strip = (left, right) => ({ type: "Strip", strip_left: left, strip_right: right });
const BEHAVIOURS = ["Removed", "Isolated", "MergedWithPrevious", "MergedWithNext", "Contiguous"];

describe("normalizers", () => {
  each(
    [
      ...["NFC", "NFD", "NFKC", "NFKD", "Lowercase", "StripAccents", "Nmt", "ByteLevel"].map((type) => ({ type })),
      strip(true, true),
      strip(true, false),
      strip(false, true),
      bert(true, true, null, true),
      bert(true, false, true, false),
      bert(false, true, false, true),
      replace({ String: "ab" }, "é"),
      replace({ String: " " }, ""),
      replace({ Regex: "\\s{2,}" }, "_"),
      { type: "Prepend", prepend: "▁" },
      { type: "Precompiled", precompiled_charsmap: modelFile("t5-charsmap.txt").toString() },
      {
        type: "Sequence",
        normalizers: [
          { type: "NFKD" },
          { type: "Sequence", normalizers: [{ type: "StripAccents" }, strip(true, true)] },
          { type: "Lowercase" },
        ],
      },
    ],
    (normalizer) => compare({ normalizer }),
  );

  for (const first of [[], [{ type: "WhitespaceSplit" }]]) {
    test(`Metaspace's first word when Precompiled deletes the start, after ${first.length} splitters`, () =>
      compare(
        {
          added_tokens: [addedToken("<s>")],
          normalizer: { type: "Precompiled", precompiled_charsmap: modelFile("t5-charsmap.txt").toString() },
          pre_tokenizer: { type: "Sequence", pretokenizers: [...first, metaspace("first")] },
        },
        { parts: ["\x7f", "\x7f", "\x01", "a", " ", "ﬁ", "é", "¨", "<s>"], longest: 5 },
      ));
  }
});

describe("pre-tokenizers", () => {
  each(
    [
      ...["Whitespace", "WhitespaceSplit", "BertPreTokenizer"].map((type) => ({ type })),
      ...BEHAVIOURS.flatMap((behavior) => [
        { type: "Punctuation", behavior },
        split({ String: "-" }, behavior),
        split({ String: "" }, behavior),
        split({ Regex: "[a-e]|\\s+" }, behavior, true),
        split({ Regex: "\\d*" }, behavior),
      ]),
      ...[true, false].flatMap((flag) => [
        { type: "Digits", individual_digits: flag },
        byteLevel(flag, true),
        byteLevel(flag, false),
        ...["always", "first", "never"].map((scheme) => metaspace(scheme, flag)),
      ]),
      { type: "Metaspace", replacement: "_", add_prefix_space: true },
      { type: "CharDelimiterSplit", delimiter: "é" },
      { type: "FixedLength", length: 3 },
      { type: "Sequence", pretokenizers: [{ type: "WhitespaceSplit" }, metaspace("first")] },
      {
        type: "Sequence",
        pretokenizers: [
          { type: "Digits", individual_digits: true },
          byteLevel(true),
          split({ String: "Ġ" }, "Removed"),
        ],
      },
    ],
    (pre_tokenizer) => compare({ pre_tokenizer }),
  );

  test("only the piece from the input's start is the first, after a normalizer too", async () => {
    for (const normalizer of [
      strip(true, true),
      { type: "Prepend", prepend: "a " },
      { type: "NFKD" },
      bert(true, true, null, true),
    ]) {
      const pre_tokenizer = { type: "Sequence", pretokenizers: [{ type: "WhitespaceSplit" }, metaspace("first")] };
      await compare({ normalizer, pre_tokenizer, added_tokens: [addedToken("ab")] }, { longest: 4 });
    }
  });
});

describe("patterns", () => {
  const [llama3, gpt2, smiles] = [LLAMA3_PATTERN, GPT2_PATTERN, SMILES_PATTERN];
  const run = (parts) => (Regex) => compare({ pre_tokenizer: split({ Regex }, "Removed", true) }, { parts });
  // In a group a pattern is no longer recognised, and runs on JavaScript's engine.
  const bothWays = (patterns) => patterns.flatMap((pattern) => [pattern, `(?:${pattern})`]);
  each(bothWays([gpt2, llama3, llama3.replace("{1,3}", "")]), run(PROSE));
  each(bothWays([smiles, smiles.replace("|>|", "|>>?|").replace("+]|", "+\\]|")]), run(SMILES_PARTS));
  // MoLFormer splits twice. The second time changes nothing only if the pattern ignores its context.
  each([smiles, "(?<=C)C+|."], (Regex) => {
    const pretokenizers = [split({ Regex }, "Removed", true), split({ Regex }, "Isolated")];
    return compare({ pre_tokenizer: { type: "Sequence", pretokenizers } }, { parts: SMILES_PARTS });
  });
  each([gpt2, llama3], (Regex) => compare({ pre_tokenizer: split({ Regex }, "Isolated") }));
  each(
    String.raw`. ^. .$ \A.|.\z .\Z \w+ \W+ [\w-]+ [^\w] \b.+?\b \B. \h+ \S{,2} \D{2} a{1}?b [a-c]++b (?>\s+)\n (?<=a)b|(?<!\s)\s (?i)the|k \p{Han}+ \p{^L} \P{Lu}\p{Ll} []a-] [\x{4e00}-\u9fff\x41] (?<name>a|b)+ {|a{ \-\_\$`.split(
      " ",
    ),
    run(PROSE),
  );
});

describe("models", () => {
  const plain = bpe(WORDS, 150);
  const bytes = bpe(WORDS.map(spellBytes), 200, { alphabet: BYTE_CHARACTERS, unk_token: null });
  const partialFallback = bpe(WORDS, 50, { byte_fallback: true, fuse_unk: true });
  partialFallback.vocab = Object.fromEntries(
    Object.entries(partialFallback.vocab).map(([token, id]) => [token.replace("<0xE2>", "gone"), id]),
  );
  const spaceless = bpe(
    WORDS.map((word) => word.replaceAll(" ", "")),
    100,
  );
  const whitespace = { type: "WhitespaceSplit" };
  for (const [name, model, pre_tokenizer] of [
    ["BPE", plain],
    ["BPE, fusing unknowns", { ...plain, fuse_unk: true }],
    ["BPE, dropping unknowns", { ...plain, unk_token: null }],
    ["BPE, merges in reverse", { ...plain, merges: plain.merges.toReversed() }],
    ["BPE, a repeated merge", { ...plain, merges: [...plain.merges, plain.merges[0]] }],
    [
      "BPE, merges as strings, and no type",
      { ...spaceless, type: undefined, merges: spaceless.merges.map((pair) => pair.join(" ")) },
    ],
    ["BPE, byte fallback", withAllSplits(bpe(WORDS, 150, { byte_fallback: true, fuse_unk: true }))],
    ["BPE, a fallback byte missing", partialFallback],
    ["BPE, prefix and suffix", bpe(WORDS, 150, { prefix: "##", suffix: "</w>" }), whitespace],
    ["BPE, ignoring merges", { ...plain, ignore_merges: true, merges: plain.merges.slice(0, 20) }, whitespace],
    ["BPE, byte-level", bytes, byteLevel()],
    ["BPE, byte-level, unsplit", bytes, byteLevel(true, false)],
    ["BPE, byte-level, ignoring merges", { ...withAllSplits(bytes), ignore_merges: true }, byteLevel()],
    ["BPE, byte-level, some bytes missing", bpe(WORDS.map(spellBytes), 100, { unk_token: null }), byteLevel()],
    ["WordPiece", wordPiece(WORDS), { type: "BertPreTokenizer" }],
    ["WordPiece, no prefix, short words", wordPiece(WORDS, "", 4), whitespace],
    ["WordLevel", wordLevel(PROSE), { type: "Whitespace" }],
    ["WordLevel, SMILES", wordLevel([..."aeh.1(", "12"]), split({ Regex: SMILES_PATTERN }, "Removed", true)],
    ["WordLevel, by character", wordLevel(PROSE), split({ String: "" })],
    ["WordLevel, byte-level", wordLevel(PROSE.map(spellBytes)), byteLevel()],
    ["Unigram", unigram(WORDS), metaspace("always")],
    ["Unigram, byte fallback", unigram(WORDS, true)],
  ]) {
    test(name, () => compare({ model, pre_tokenizer }, { parts: [...PROSE, "<unk>"], longest: 30 }));
  }

  test("BPE on long words of DNA, with and without a proper order", async () => {
    const model = bpe([training.text([..."ACGT", "AAAA", "TG", "TGTG"], 3000)], 250);
    const parts = [
      ...Array(40)
        .fill([..."ACGT", "AAAAAAA", "TGTGTG"])
        .flat(),
      "N",
      "é",
    ];
    for (const one of [model, withAllSplits(model), { ...model, unk_token: null }])
      await compare({ model: one }, { parts, longest: 900 });
  });
});

describe("added tokens", () => {
  const parts = [...PROSE.slice(0, 14), "\n", "é", "_", "<x>", "<X>", "<x><y>", "AB"];
  each(
    [
      {},
      { special: true },
      { lstrip: true },
      { rstrip: true },
      { lstrip: true, rstrip: true },
      { single_word: true },
      { normalized: true },
    ],
    (flags) => {
      const added_tokens = [
        addedToken("<x>", flags),
        addedToken("<x><y>"),
        addedToken("AB", flags),
        addedToken("<unk>", flags),
        addedToken("ing", { normalized: true }),
      ];
      return compare({ added_tokens, normalizer: { type: "Lowercase" } }, { parts });
    },
  );
  test("of white space", () =>
    compare({ added_tokens: [addedToken("  "), addedToken("\n", { normalized: true })] }, { parts }));
});

describe("post-processors", () => {
  const special = (id) => ({ SpecialToken: { id, type_id: 0 } });
  const template = {
    type: "TemplateProcessing",
    single: [special("two"), { Sequence: { id: "A", type_id: 0 } }, special("one"), special("one")],
    pair: [{ Sequence: { id: "A", type_id: 0 } }, { Sequence: { id: "B", type_id: 1 } }],
    special_tokens: {
      one: { id: "one", ids: [3], tokens: ["a"] },
      two: { id: "two", ids: [1, 2], tokens: ["b", "c"] },
    },
  };
  each(
    [
      template,
      byteLevel(),
      { type: "BertProcessing", cls: ["a", 1], sep: ["b", 2] },
      { type: "RobertaProcessing", cls: ["a", 1], sep: ["b", 2], trim_offsets: true, add_prefix_space: false },
      { type: "Sequence", processors: [byteLevel(), template] },
    ],
    (post_processor) => compare({ post_processor }, { longest: 2 }),
  );
});

describe("decoders", () => {
  const tokens = [
    "a",
    "a",
    "do",
    "not",
    "n't",
    "'s",
    ".",
    "?",
    "##b",
    "##",
    "c</w>",
    "▁d",
    "▁",
    "▁▁e",
    "<pad>",
    "|",
    "Ġf",
    "Ã",
    "©",
    "蛋",
    "<0x41>",
    "<0xC3>",
    "<0xA9>",
    "_x_",
  ];
  const run = (decoder) =>
    compare(
      { model: wordLevel(tokens), pre_tokenizer: { type: "WhitespaceSplit" }, decoder },
      { parts: tokens.map((token) => `${token} `), decodes: true },
    );
  each(
    [
      null,
      byteLevel(),
      { type: "ByteFallback" },
      { type: "Fuse" },
      { type: "BPEDecoder", suffix: "</w>" },
      metaspace("always"),
      metaspace("never"),
      replace({ Regex: "▁+" }, " "),
      { type: "Strip", content: "_", start: 1, stop: 1 },
      ...[true, false].flatMap((cleanup) => [
        { type: "WordPiece", prefix: "##", cleanup },
        { type: "CTC", pad_token: "<pad>", word_delimiter_token: "|", cleanup },
      ]),
      {
        type: "Sequence",
        decoders: [
          replace({ String: "▁" }, " "),
          { type: "ByteFallback" },
          { type: "Fuse" },
          { type: "Strip", content: " ", start: 1, stop: 0 },
        ],
      },
    ],
    run,
  );
});
