// Folders of the classes that come with a model, and folders that need a preset. The files are made up, and
// the ids worked out from each class's rule.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { test } from "node:test";
import { failure, filesOf, loadQuietly, suiteNamed } from "../support/fixtures.js";
import { loadPreset, PRESET_FILES } from "../support/presets.js";
import { seeded } from "../support/random.js";
import { addedToken, tokenizerJson } from "../support/small-models.js";

const config = (name, fields) => ({
  "tokenizer_config.json": JSON.stringify({ auto_map: { AutoTokenizer: [`code.${name}`, null] }, ...fields }),
});
const tokensOf = (tokenizer) => Array.from({ length: tokenizer.vocabSize }, (_, id) => tokenizer.idToToken(id));

for (const [name, filesFor] of Object.entries({
  hyenadna: () => config("HyenaDNATokenizer"),
  caduceus: () => config("CaduceusTokenizer"),
  evo: () => config("ByteTokenizer", { byte_level: true }),
  generator: (tokens) => ({
    ...config("DNAKmerTokenizer", { k: 6, pad_token: "<pad>", mask_token: "<mask>" }),
    "vocab.txt": tokens.map((token, id) => `${token} ${id}\n`).join(""),
  }),
  "nucleotide-transformer-v3": (tokens) => ({
    ...config("NTv3Tokenizer"),
    "vocab.json": JSON.stringify(Object.fromEntries(tokens.map((token, id) => [token, id]))),
  }),
})) {
  test(`the folder of ${name} reads as its preset does`, async () => {
    const preset = await loadPreset(name);
    const folder = await loadQuietly(filesFor(tokensOf(preset)));
    assert.deepEqual([tokensOf(folder), folder.specialIds, folder.kind], [tokensOf(preset), preset.specialIds, "dna"]);
    const random = seeded(1);
    for (let i = 0; i < 100; i++) {
      const input = random.upTo([..."ACGTACGTNa é", "ACGTAC", "[MASK]", "<mask>", "<cds>"], 30);
      assert.deepEqual(
        folder.inspect(input, { padding: "max_length", maxLength: 300 }),
        preset.inspect(input, { padding: "max_length", maxLength: 300 }),
      );
    }
  });
}

test("a class's folder has the last word on limit and sides", async () => {
  const tokenizer = await loadQuietly(config("HyenaDNATokenizer", { model_max_length: 3, padding_side: "right" }));
  assert.deepEqual([...tokenizer.encode("A", { padding: "max_length" })], [7, 1, 4]);
});

test("another author's class of the same name is not taken for Evo's or MultiMolecule's", async () => {
  for (const name of ["ByteTokenizer", "RnaTokenizer"])
    await assert.rejects(loadQuietly(config(name)), failure("unsupported", new RegExp(name)));
});

test("MultiMolecule's classes cut bases, overlapping k-mers or codons", async () => {
  const loadClass = (name, tokens, fields) =>
    loadQuietly({
      ...config(name, fields),
      "vocab.txt": `<pad> <cls> <eos> <unk> <mask> ${tokens}`.replaceAll(" ", "\n"),
    });
  const rna = (tokens, fields) => loadClass("RnaTokenizer", tokens, { replace_T_with_U: true, ...fields });
  assert.deepEqual([...(await rna("A C G U")).inspect("at<mask> ").ids], [1, 5, 8, 4, 3, 2]);
  assert.deepEqual([...(await rna("A C G U", { replace_T_with_U: false })).inspect("T").ids], [1, 3, 2]);
  assert.deepEqual(
    [...(await loadClass("DnaTokenizer", "A C G T", { replace_U_with_T: true })).encode("u")],
    [1, 8, 2],
  );
  assert.deepEqual([...(await rna("AUG UGC", { nmers: 3 })).encode("ATGC")], [1, 5, 6, 2]);
  const codons = await rna("AUG UGC", { nmers: 3, codon: true });
  assert.deepEqual([...codons.encode("AUGUGC")], [1, 5, 6, 2]);
  assert.throws(() => codons.encode("AUGC"), { ...failure("invalid-input", /trim the last 1/), offset: 3 });
});

test("SAFE's mark puts the SMILES pattern before the model", async () => {
  const file = JSON.parse(
    tokenizerJson({
      pre_tokenizer: { type: "Whitespace" },
      model: { type: "BPE", vocab: { C: 0, l: 1, CC: 2, Cl: 3 }, merges: ["C C", "C l"] },
    }),
  );
  const ids = async (more) => [
    ...(await loadQuietly({ "tokenizer.json": JSON.stringify({ ...file, ...more }) })).encode("CCl"),
  ];
  assert.deepEqual(
    [await ids({}), await ids({ custom_pre_tokenizer: true })],
    [
      [2, 1],
      [0, 3],
    ],
  );
});

const idsOf = (tokenizer, input) => [...tokenizer.inspect(input).ids];
const CASED = { "tokenizer_config.json": '{"do_lower_case": false}' };

for (const [name, options, input] of [
  ["dnabert", { k: 3 }, "ACGTNAC"],
  ["dnabert", { k: 6 }, "ACGTACGTAC"],
  ["protbert", {}, "MKTUAY"],
  ["splicebert", {}, "ACGUAC"],
  ["codonbert", {}, "AUGGCC"],
  ["antiberty", {}, "EVQ_L"],
]) {
  test(`a folder of BERT's over the tokens of ${name} ${JSON.stringify(options)} is read as that preset`, async () => {
    const preset = await loadPreset(name, options);
    const files = { "vocab.txt": tokensOf(preset).join("\n") };
    for (const folder of [await loadQuietly(files), await loadQuietly({ ...files, ...CASED })]) {
      assert.deepEqual(idsOf(folder, input), idsOf(preset, input));
      assert.deepEqual([folder.kind, folder.maxLength], [preset.kind, preset.maxLength]);
    }
    assert.notDeepEqual(
      idsOf(await loadQuietly({ ...files, ...CASED }, { verbatim: true }), input),
      idsOf(preset, input),
    );
  });
}

test("a known folder keeps its added tokens and its limit, but one with other tokens is not taken for it", async () => {
  const tokens = tokensOf(await loadPreset("protbert"));
  const tuned = await loadQuietly({
    "vocab.txt": tokens.join("\n"),
    "added_tokens.json": '{"<human>": 30}',
    "tokenizer_config.json": '{"do_lower_case": false, "model_max_length": 77}',
  });
  assert.deepEqual([idsOf(tuned, "<human>LA"), tuned.maxLength], [[2, 30, 5, 6, 3], 77]);
  assert.deepEqual(idsOf(await loadQuietly({ "vocab.txt": [...tokens, "LA"].join("\n"), ...CASED }), "LA"), [2, 30, 3]);
});

test("a folder that cuts a known vocabulary in its own way is left as it is", async () => {
  const tokens = tokensOf(await loadPreset("dnabert", { k: 3 }));
  const vocab = Object.fromEntries(tokens.map((token, id) => [token, id]));
  const model = { type: "WordLevel", vocab, unk_token: "[UNK]" };
  const folder = await loadQuietly({
    "tokenizer.json": tokenizerJson({ pre_tokenizer: { type: "FixedLength", length: 3 }, model }),
  });
  assert.deepEqual([idsOf(folder, "AAAAAT"), folder.expects], [[5, 6], { kmerSize: 3 }]);
});

const ALBERT = { "config.json": '{"model_type": "albert"}' };
for (const [name, input, more] of [
  ["rxnfp", "Cc>>Br%(123)|"],
  ["rxnmapper", "Cc>>Br%(123)|", ALBERT],
  ["galactica", "AC[START_DNA]AC[END_DNA]"],
  ["prott5", "LAGU"],
  ["chemformer", "<RX_1>CCl"],
  ["smi-ted", "C>>c"],
]) {
  test(`the folder of ${name} alone is read as its preset reads it`, async () => {
    assert.deepEqual(
      idsOf(await loadQuietly({ ...PRESET_FILES[name], ...more }), input),
      idsOf(await loadPreset(name), input),
    );
  });
}

test("GenSLM's folder is read as its preset, if its file has the preset's tokens", async () => {
  const tokens = tokensOf(await loadPreset("genslm"));
  const folderOf = (list) => {
    const model = {
      type: "WordLevel",
      vocab: Object.fromEntries(list.map((token, id) => [token, id])),
      unk_token: "[UNK]",
    };
    return { "codon_wordlevel_69vocab.json": tokenizerJson({ pre_tokenizer: { type: "Whitespace" }, model }) };
  };
  assert.deepEqual(idsOf(await loadQuietly(folderOf(tokens)), "GGCTAG"), [5, 68]);
  assert.deepEqual(idsOf(await loadQuietly(folderOf(tokens.toReversed())), "GGC TAG"), [63, 0]);
});

test("gLM2's folder is a model of DNA as its preset is, unless it has learned more tokens", async () => {
  const tokens = tokensOf(await loadPreset("glm2"));
  const loadWith = (list, merges) => {
    const vocab = Object.fromEntries(list.map((token, id) => [token, id]));
    return loadQuietly({ "tokenizer.json": tokenizerJson({ model: { type: "BPE", vocab, merges } }) });
  };
  const folder = await loadWith(tokens, []);
  assert.deepEqual([folder.preset, folder.kind, idsOf(folder, "<+>LAat")], ["glm2", "dna", [33, 4, 5, 29, 30]]);
  assert.deepEqual(idsOf(await loadWith([...tokens, "LA"], ["L A"]), "LA"), [37]);
});

test("verbatim reads RXNFP's folder as BERT does, and says where C became c", async () => {
  const { ids, notices } = (await loadQuietly(PRESET_FILES.rxnfp, { verbatim: true, kind: "molecule" })).inspect("c C");
  assert.deepEqual([...ids], [2, 6, 6, 3]);
  assert.deepEqual(
    notices.map(({ code, cause, start }) => [code, cause, start]),
    [["replaced", "lower-cased", 2]],
  );
});

const LETTERS = { "tokenizer.json": tokenizerJson({ model: { type: "BPE", vocab: { a: 0, b: 1 }, merges: [] } }) };

test("a class of the model's own code that we do not know is unsupported, and one of transformers' runs", async () => {
  const own = { ...LETTERS, ...config("HomeTokenizer", { tokenizer_class: "PreTrainedTokenizerFast" }) };
  await assert.rejects(loadQuietly(own), failure("unsupported", /HomeTokenizer.*verbatim/));
  assert.deepEqual(idsOf(await loadQuietly(own, { verbatim: true }), "ba"), [1, 0]);
  const stock = { ...LETTERS, "tokenizer_config.json": '{"tokenizer_class": "Qwen2Tokenizer"}' };
  assert.deepEqual(idsOf(await loadQuietly(stock), "ba"), [1, 0]);
});

test("end tokens that no config names are in specialIds, as ProGen2's", async () => {
  const names = ["<|pad|>", "<|bos|>", "<|eos|>"];
  const files = {
    "tokenizer.json": tokenizerJson({
      added_tokens: names.map((name) => addedToken(name, { special: true })),
      model: { type: "BPE", vocab: { "<|pad|>": 0, "<|bos|>": 1, "<|eos|>": 2, A: 3 }, merges: [] },
    }),
  };
  assert.deepEqual({ ...(await loadQuietly(files)).specialIds }, { bos: 1, eos: 2, pad: 0 });
  assert.deepEqual({ ...(await loadQuietly(files, { verbatim: true })).specialIds }, {});
});

test("a class's folder may rename a role, list its own characters or tags, and has its preset's expectations", async () => {
  const hyena = await loadQuietly(config("HyenaDNATokenizer", { characters: ["T", "A"], sep_token: "[END]" }));
  assert.deepEqual(hyena.inspect("AT").tokens, ["A", "T", "[END]"]);
  assert.deepEqual(idsOf(hyena, "AT"), [8, 7, 9]);
  const generator = await loadQuietly({
    ...config("DNAKmerTokenizer", { k: 1 }),
    "vocab.txt": "<oov> <s> </s> <pad> <mask> <new> A T C G".replaceAll(" ", "\n"),
  });
  assert.deepEqual(idsOf(generator, "<new>AG"), [1, 5, 6, 9]);
  const vocab = Object.fromEntries(
    tokensOf(await loadPreset("nucleotide-transformer-v3")).map((token, id) => [token, id]),
  );
  assert.deepEqual((await loadQuietly({ ...config("NTv3Tokenizer"), "vocab.json": JSON.stringify(vocab) })).expects, {
    tokenMultiple: 128,
  });
  const bulk = await loadQuietly(config("BinnedOmicTokenizer", { normalization_factor: 5.547176906585117 }));
  assert.equal(bulk.expects.genes.count, 19062);
});

test("a Python class that cannot be run faithfully is refused", async () => {
  const files = filesOf(suiteNamed("llama, not legacy"));
  await assert.rejects(loadQuietly(files, { useFast: false }), failure("unsupported", /legacy/));
});

test("a preset wins over a folder of its name, which is loaded by its path", (t) => {
  const cwd = mkdtempSync(path.join(tmpdir(), "scitok-"));
  t.after(() => rmSync(cwd, { recursive: true }));
  mkdirSync(path.join(cwd, "amplify"));
  writeFileSync(path.join(cwd, "amplify", "vocab.txt"), PRESET_FILES.rxnfp["vocab.txt"]);
  const input = `import { loadTokenizer } from ${JSON.stringify(import.meta.resolve("scitok"))};
    for (const name of ["amplify", "./amplify"]) console.log((await loadTokenizer(name)).vocabSize);`;
  assert.equal(execFileSync(process.execPath, ["--input-type=module"], { cwd, input, encoding: "utf8" }), "27\n14\n");
});
