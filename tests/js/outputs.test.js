// scitok/outputs, on models whose outputs are plain to see. tests/recipes holds it against PyTorch.
import assert from "node:assert/strict";
import { test } from "node:test";
import { listPresets } from "scitok";
import { embed, scanMutations } from "scitok/outputs";
import { failure, loadQuietly } from "../support/fixtures.js";
import { loadPreset } from "../support/presets.js";
import { tokenizerJson } from "../support/small-models.js";

const esm2 = await loadQuietly("esm2");
const [L, A, G, MASK] = [4, 5, 6, 32];

/** A model whose output for a token is `vectorOf(id, index)`. */
const modelOf =
  (vectorOf) =>
  async ({ input_ids: { data, dims } }) => {
    const vectors = Array.from(data, (id, place) => vectorOf(Number(id), place % dims[1]));
    return { data: Float32Array.from(vectors.flat()), dims: [...dims, vectors[0].length] };
  };
const ids = modelOf((id) => [id]);
/** Under a mask, the logit of each id is that id. */
const logitsFor = ({ vocabSize, specialIds }) =>
  modelOf((id) => Array.from({ length: vocabSize }, (_, other) => (id === specialIds.mask ? other : 0)));
const listed = (embeddings) => embeddings.map(({ data }) => [...data]);

test("a mean leaves out special tokens and padding, and counts each token of a long input once", async () => {
  assert.deepEqual(listed(await embed(esm2, ids, ["LG", "A", "L<eos>G", "L<mask>"])), [
    [5],
    [A],
    [5],
    [(L + MASK) / 2],
  ]);
  assert.deepEqual(listed(await embed(esm2, ids, ["LLLLLLGGGGGG"], { maxLength: 7 })), [[5]]);
  assert.deepEqual(await embed(esm2, ids, []), []);
  await assert.rejects(embed(esm2, ids, ["L", ""]), failure("invalid-input", /^inputs\[1\]: .*no token/));
});

test("a word's leading mark counts in the mean, though it stands for no letter", async () => {
  const model = { type: "BPE", vocab: { "▁": 0, a: 1 }, merges: [] };
  const marked = await loadQuietly({
    "tokenizer.json": tokenizerJson({ normalizer: { type: "Prepend", prepend: "▁" }, model }),
  });
  assert.deepEqual(listed(await embed(marked, ids, ["a", "aaaaaaa"], { maxLength: 3 })), [[1 / 2], [7 / 8]]);
});

test("a letter has the vector of its token, or NaN if it has none", async () => {
  const indices = modelOf((_, index) => [index]);
  const vectors = async (preset, load, input, options) =>
    listed(await embed(await loadQuietly(preset, load), indices, [input], { per: "position", ...options }))[0];
  assert.deepEqual(await vectors("nucel", { k: 3 }, "ACGTTAC"), [1, 1, 1, 2, 2, 2, 3]);
  assert.deepEqual(await vectors("codonbert", {}, "AUGGC"), [1, 1, 1, NaN, NaN]);
  assert.deepEqual(await vectors("esm2", {}, "1 la\ng*", { clean: true }), [1, 2, 3]);
  assert.deepEqual(await vectors("saprot", {}, "MKT", { clean: true }), [1, 2, 3]);
  assert.deepEqual(await vectors("esm2", {}, "LAGLAGLA", { maxLength: 6 }), [1, 2, 3, 2, 3, 2, 3, 4]);
});

test("a scan has a row for each letter, and NaN for an unknown one", async () => {
  const { alphabet, scores } = await scanMutations(esm2, logitsFor(esm2), "L J\nG");
  const row = (own) => Array.from(alphabet, (letter) => esm2.tokenToId(letter) - own);
  assert.equal(alphabet, "ACDEFGHIKLMNPQRSTVWY");
  assert.deepEqual([...scores], [...row(L), ...row(NaN), ...row(G)]);
});

test("every preset is scanned by its own letters, or is unsupported", async () => {
  const scanned = [];
  for (const { name, kind } of listPresets()) {
    const tokenizer = await loadPreset(name);
    const sequence = kind === "protein" ? "ACDEFG" : name === "glm2" ? "acgtac" : "ACGTAC";
    const scan = await scanMutations(tokenizer, logitsFor(tokenizer), sequence, { asMeant: true }).catch((error) =>
      assert.equal(error.code, "unsupported", `${name}: ${error.message}`),
    );
    if (!scan) continue;
    scanned.push(name);
    const own = [...tokenizer.encode(sequence, { clean: true, addSpecialTokens: false })];
    const letters = [...tokenizer.encode(scan.alphabet, { clean: true, addSpecialTokens: false })];
    assert.deepEqual([name, ...scan.scores], [name, ...own.flatMap((id) => letters.map((letter) => letter - id))]);
  }
  for (const name of ["nucel", "rna-fm", "protbert", "glm2", "tape", "gpn"]) assert.ok(scanned.includes(name), name);
  for (const name of ["dnabert", "evo2", "smiles", "saprot", "calm"]) assert.ok(!scanned.includes(name), name);
});

test("rows go in batches, with progress, until the signal aborts", async () => {
  const [sizes, progress] = [[], []];
  const run = (tensors) => (sizes.push(tensors.input_ids.dims[0]), logitsFor(esm2)(tensors));
  await scanMutations(esm2, run, "LAGLA", {
    batchSize: 2,
    onProgress: ({ done, total }) => progress.push(done / total),
  });
  assert.deepEqual(sizes.splice(0), [2, 2, 1]);
  assert.deepEqual(progress, [0.4, 0.8, 1]);

  const controller = new AbortController();
  const options = { batchSize: 2, signal: controller.signal, onProgress: () => controller.abort() };
  await assert.rejects(scanMutations(esm2, run, "LAGLA", options), { name: "AbortError" });
  await assert.rejects(embed(esm2, run, ["L"], options), { name: "AbortError" });
  assert.deepEqual(sizes, [2]);
});

test("a wrong output or a run that throws is a clear error, and the tokenizer works on", async () => {
  const cause = new Error("no such input");
  for (const [run, expected] of [
    [async () => undefined, { message: /one output of the model/ }],
    [async (tensors) => ({ logits: await ids(tensors) }), { message: /pick it by its name/ }],
    [async () => ({ data: [1, 2], dims: [1, 2] }), { message: /dims \[1, 2\].*\[1, 4, width\]/ }],
    [async () => ({ data: [1, 2, 3], dims: [1, 3, 1] }), { message: /dims \[1, 3, 1\].*\[1, 4, 1\]/ }],
    [async () => ({ data: [], dims: [1, 4, 0] }), { message: /dims \[1, 4, 0\]/ }],
    [async () => ({ data: [1, 2, 3], dims: [1, 4, 1] }), { message: /3 numbers/ }],
    [async () => ({ data: new Uint16Array(4), dims: [1, 4, 1] }), { message: /float32/ }],
    [() => Promise.reject(cause), { message: /run failed .*no such input/, cause }],
    ["model", { message: /must be a function/ }],
  ]) {
    await assert.rejects(embed(esm2, run, ["LA"]), { ...failure("invalid-argument"), ...expected });
  }
  await assert.rejects(scanMutations(esm2, ids, "LA"), failure("invalid-argument", /give the model's logits/));
  await assert.rejects(scanMutations(await loadQuietly("evo2"), ids, "AC"), failure("unsupported", /no mask token/));
  await assert.rejects(scanMutations(esm2, ids, "La"), { code: "lossy", fix: { clean: true } });
  await assert.rejects(embed(esm2, ids, "LA"), failure("invalid-argument", /must be an array/));
  await assert.rejects(scanMutations(undefined, ids, "LA"), failure("invalid-argument", /loadTokenizer/));
  assert.deepEqual(listed(await embed(esm2, ids, ["LG"])), [[5]]);
});
