// Model files as people save them, and broken ones.
import assert from "node:assert/strict";
import { test } from "node:test";
import { loadTokenizer } from "scitok";
import { failure, filesOf, loadQuietly, modelFile, suiteNamed } from "../support/fixtures.js";
import { tokenizerJson } from "../support/small-models.js";

const BPE = { type: "BPE", vocab: { a: 0, b: 1, ab: 2 }, merges: ["a b"] };
const json = (sections) => ({ "tokenizer.json": tokenizerJson({ model: BPE, ...sections }) });
const config = (fields) => ({ "tokenizer_config.json": JSON.stringify(fields) });
const LFS_POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 493443\n";
const llama = config({ tokenizer_class: "LlamaTokenizer" });

for (const name of ["bert", "gpt2", "roberta over its json", "esm", "naturelm-1b {}", "naturelm-8x7b {}"]) {
  test(`a byte-order mark and CRLF change nothing: ${name}`, async () => {
    const suite = suiteNamed(name);
    const resaved = ([file, content]) => {
      if (file.endsWith(".model")) return [file, content];
      const text = file.endsWith(".json") ? JSON.stringify(JSON.parse(content), null, 2) : String(content);
      return [file, `\ufeff${text.replaceAll("\n", "\r\n")}`];
    };
    const from = Object.fromEntries(Object.entries(filesOf(suite)).map(resaved));
    const tokenizer = await (suite.preset
      ? loadQuietly(suite.preset, { from, verbatim: true })
      : loadQuietly(from, { verbatim: true }));
    assert.equal(tokenizer.vocabSize, suite.vocabSize);
    for (const [input, options, ids] of suite.cases)
      if (ids) assert.deepEqual([...tokenizer.encode(input, options)], ids);
  });
}

for (const [what, files, code, message] of [
  ["no model file", config({}), "not-found", /tokenizer\.json/],
  ["vocab.json without its merges", { "vocab.json": '{"a": 0}' }, "not-found", /merges\.txt/],
  ["an empty file", { "tokenizer.json": "" }, "invalid-model", /tokenizer\.json.*empty/],
  [
    "cut JSON",
    { "tokenizer.json": json()["tokenizer.json"].slice(0, -9) },
    "invalid-model",
    /tokenizer\.json.*(cut|end)/,
  ],
  ["HTML", { "tokenizer.json": "<!DOCTYPE html><html></html>" }, "invalid-model", /tokenizer\.json.*HTML/],
  ["HTML as a vocabulary", { "vocab.txt": "<!DOCTYPE html>\n<html></html>" }, "invalid-model", /vocab\.txt.*HTML/],
  ["an LFS pointer", { ...llama, "tokenizer.model": LFS_POINTER }, "invalid-model", /tokenizer\.model.*LFS/],
  [
    "a cut SentencePiece model",
    { ...llama, "tokenizer.model": modelFile("llama.model").subarray(0, 999) },
    "invalid-model",
    /tokenizer\.model.*cut/,
  ],
  ["a broken config", { ...json(), "tokenizer_config.json": "{,}" }, "invalid-model", /tokenizer_config\.json.*line 1/],
  [
    "a merge of absent tokens",
    json({ model: { ...BPE, merges: ["a c"] } }),
    "invalid-model",
    /tokenizer\.json.*merge 1.*"c"/,
  ],
  ["an id of 2^31", json({ model: { ...BPE, vocab: { ...BPE.vocab, c: 2 ** 31 } } }), "invalid-model", /id of "c"/],
  [
    "two tokens with one id",
    json({ model: { ...BPE, vocab: { ...BPE.vocab, c: 0 } } }),
    "invalid-model",
    /both have the id 0/,
  ],
  [
    "a field of the wrong type",
    json({ normalizer: { type: "Prepend", prepend: 1 } }),
    "invalid-model",
    /normalizer\.prepend/,
  ],
  ["an unknown component", json({ normalizer: { type: "Soundex" } }), "unsupported", /Soundex/],
  ["UnicodeScripts", json({ pre_tokenizer: { type: "UnicodeScripts" } }), "unsupported", /UnicodeScripts/],
  ["dropout", json({ model: { ...BPE, dropout: 0.1 } }), "unsupported", /dropout/],
  [
    "a pattern that JavaScript reads otherwise",
    json({ normalizer: { type: "Replace", pattern: { Regex: String.raw`a\Kb` }, content: "" } }),
    "unsupported",
    /\\K/,
  ],
  [
    "an unknown class",
    { ...config({ tokenizer_class: "HomemadeTokenizer" }), "vocab.txt": "a\n" },
    "unsupported",
    /HomemadeTokenizer/,
  ],
  [
    "JSON nested too deep",
    { ...json(), "tokenizer_config.json": `{"a":${"[".repeat(1e6)}` },
    "limit",
    /tokenizer_config\.json.*64/,
  ],
  [
    "too many components",
    json({ normalizer: { type: "Sequence", normalizers: Array(65).fill({ type: "NFC" }) } }),
    "limit",
    /64/,
  ],
]) {
  test(`refuses ${what}`, () => assert.rejects(loadTokenizer(files), failure(code, message)));
}

test("a saved NucEL folder has its own ids, and must agree with k", async () => {
  const pairs = [..."ACGT"].flatMap((first) => [..."ACGT"].map((second) => first + second));
  const tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "[BOS]", "[EOS]", ..."ACGT", ...pairs.toReversed()];
  const files = {
    ...config({ tokenizer_class: "NucEL_Tokenizer" }),
    "vocab.json": JSON.stringify(Object.fromEntries(tokens.map((token, id) => [token, id]))),
  };
  await assert.rejects(loadTokenizer(files), failure("invalid-model", /k: 2/));
  assert.deepEqual([...(await loadTokenizer(files, { k: 2 })).encode("TTAAC")], [2, 11, 26, 8]);
});

test("a saved binned folder reads its config", async () => {
  const fields = {
    tokenizer_class: "BinnedOmicTokenizer",
    n_expressions_bins: 5,
    min_omic_value: 0,
    max_omic_value: 4,
    normalization_factor: 10,
    fixed_sequence_length: 7,
  };
  const scaled = await loadTokenizer(config({ ...fields, use_max_normalization: true }));
  assert.deepEqual([[...scaled.encode([0, 3.5])], scaled.maxLength, scaled.kind], [[0, 1], 7, "expression"]);
  assert.deepEqual(
    [...(await loadTokenizer(config({ ...fields, use_max_normalization: false }))).encode([0, 3.5])],
    [0, 4],
  );
});

test("the kind is told from the vocabulary, or given", async () => {
  const wordsOf = (tokens) =>
    json({
      model: {
        type: "WordLevel",
        unk_token: "<unk>",
        vocab: Object.fromEntries(["<unk>", ...tokens].map((token, id) => [token, id])),
      },
    });
  for (const [kind, tokens] of Object.entries({
    dna: "ACGTN",
    rna: "ACGU",
    protein: "LAGVSERTIDPKQNFYMHWCX",
    molecule: [..."CcNnO()=#12", "Cl", "[nH]"],
    text: ["the", "cell", "of"],
  })) {
    assert.equal((await loadTokenizer(wordsOf(tokens))).kind, kind);
  }
  assert.equal((await loadTokenizer(wordsOf("ACGT"), { kind: "protein" })).kind, "protein");
});
