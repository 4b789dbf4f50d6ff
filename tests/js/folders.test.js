// Folders of the classes that come with a model, and folders that need a preset. The files are made up, and
// the ids worked out from each class's rule.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { test } from "node:test";
import { loadTokenizer } from "scitok";
import { failure, filesOf, loadQuietly, suiteNamed } from "../support/fixtures.js";
import { loadPreset, PRESET_FILES } from "../support/presets.js";
import { seeded } from "../support/random.js";
import { tokenizerJson } from "../support/small-models.js";

const config = (name, fields) => ({
  "tokenizer_config.json": JSON.stringify({ auto_map: { AutoTokenizer: [`code.${name}`, null] }, ...fields }),
});
const tokensOf = (tokenizer) => Array.from({ length: tokenizer.vocabSize }, (_, id) => tokenizer.idToToken(id));

async function warningsOf(source, options) {
  const warnings = [];
  await loadTokenizer(source, { ...options, onWarning: (warning) => warnings.push(warning) });
  return warnings;
}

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
  const load = (name, tokens, fields) =>
    loadQuietly({
      ...config(name, fields),
      "vocab.txt": `<pad> <cls> <eos> <unk> <mask> ${tokens}`.replaceAll(" ", "\n"),
    });
  const rna = (tokens, fields) => load("RnaTokenizer", tokens, { replace_T_with_U: true, ...fields });
  assert.deepEqual([...(await rna("A C G U")).encode("at<mask> ")], [1, 5, 8, 4, 3, 2]);
  assert.deepEqual([...(await rna("A C G U", { replace_T_with_U: false })).encode("T")], [1, 3, 2]);
  assert.deepEqual([...(await load("DnaTokenizer", "A C G T", { replace_U_with_T: true })).encode("u")], [1, 8, 2]);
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

test("a folder that lower-cases one token into another warns, names the presets, and gives a notice", async () => {
  const [warning, ...others] = await warningsOf(PRESET_FILES.rxnfp);
  assert.deepEqual([warning.code, warning.cause, others], ["misleading-folder", "model", []]);
  assert.match(warning.message, /"C" as "c".*"rxnfp" or "rxnmapper"/);
  const { ids, notices } = (await loadQuietly(PRESET_FILES.rxnfp)).inspect("c C");
  assert.deepEqual([...ids], [2, 6, 6, 3]);
  assert.deepEqual(
    notices.map(({ code, cause, start }) => [code, cause, start]),
    [["replaced", "lower-cased", 2]],
  );
});

test("a folder of k-mers that lower-cases them all names the preset with its k", async () => {
  const files = { "vocab.txt": tokensOf(await loadPreset("dnabert", { k: 4 })).join("\n") };
  assert.match((await warningsOf(files))[0].message, /"dnabert" with k 4/);
  assert.deepEqual(await warningsOf({ ...files, "tokenizer_config.json": '{"do_lower_case": false}' }), []);
});

for (const name of ["galactica", "prott5", "rxnmapper"]) {
  test(`the folder of ${name} alone names its preset, which then has nothing to warn of`, async () => {
    const from = PRESET_FILES[name];
    assert.match(
      (await warningsOf(from, name === "prott5" ? { kind: "protein" } : {}))[0].message,
      new RegExp(`"${name}"`),
    );
    assert.deepEqual(await warningsOf(name, { from }), []);
  });
}

test("an ordinary folder gives no warning", async () => {
  for (const name of ["bert, cased", "t5", "gpt2", "esm"])
    assert.deepEqual(await warningsOf(filesOf(suiteNamed(name))), []);
});

for (const [name, files] of [
  ["chemformer", PRESET_FILES.chemformer],
  ["smi-ted", PRESET_FILES["smi-ted"]],
  ["genslm", { "codon_wordlevel_69vocab.json": "{}" }],
]) {
  test(`the folder of ${name}, which no class reads, says which preset does`, () =>
    assert.rejects(loadQuietly(files), failure("not-found", new RegExp(`load the preset "${name}"`))));
}

test("a Python class that cannot be run faithfully is refused", async () => {
  const files = filesOf(suiteNamed("llama, not legacy"));
  await assert.rejects(loadQuietly(files, { useFast: false }), failure("unsupported", /legacy/));
});

test("a model's folder wins over a preset of its name, unless the first release had that preset", (t) => {
  const cwd = mkdtempSync(path.join(tmpdir(), "scitok-"));
  t.after(() => rmSync(cwd, { recursive: true }));
  for (const name of ["amplify", "esm2", "rxnfp", "evo"]) mkdirSync(path.join(cwd, name));
  for (const name of ["amplify", "esm2", "rxnfp"])
    writeFileSync(path.join(cwd, name, "vocab.txt"), PRESET_FILES.rxnfp["vocab.txt"]);
  const input = `import { loadTokenizer } from ${JSON.stringify(import.meta.resolve("scitok"))};
    const load = (name, options) => loadTokenizer(name, { onWarning() {}, ...options });
    for (const name of ["amplify", "esm2", "evo"]) console.log((await load(name)).vocabSize);
    console.log((await load("rxnfp", { from: "rxnfp" })).encode("C")[1]);`;
  assert.equal(
    execFileSync(process.execPath, ["--input-type=module"], { cwd, input, encoding: "utf8" }),
    "14\n33\n512\n5\n",
  );
});
