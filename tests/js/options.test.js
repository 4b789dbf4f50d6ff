// The options of `encode`. ESM-2's published vocabulary has <cls> 0, <pad> 1, <eos> 2, <unk> 3, L 4, A 5, G 6, V 7,
// S 8, <mask> 32. NucEL's has [PAD] 0, [UNK] 1, [CLS] 2, [MASK] 4, and at k = 1 A, C, G, T from 11.
import assert from "node:assert/strict";
import { test } from "node:test";
import { failure, filesOf, loadQuietly, loadSuite, suiteNamed } from "../support/fixtures.js";

const esm2 = await loadQuietly("esm2");
const nucel = await loadQuietly("nucel");
const same = (ids, expected) => assert.deepEqual(ids, Int32Array.from(expected));
const rows = (batch) => batch.map((row) => [...row]);

test("special tokens can be left out, for NucEL too", () => {
  same(esm2.encode("LAG"), [0, 4, 5, 6, 2]);
  same(esm2.encode("LAG", { addSpecialTokens: false }), [4, 5, 6]);
  same(nucel.encode("AC[MASK]T"), [2, 11, 12, 4, 2, 14]);
  same(nucel.encode("AC[MASK]T", { addSpecialTokens: false }), [11, 12, 4, 14]);
});

test("truncation counts the special tokens and keeps the closing one", () => {
  same(esm2.encode("LAGVS", { truncation: true, maxLength: 4 }), [0, 4, 5, 2]);
  same(esm2.encode("LAGVS", { truncation: true, maxLength: 4, truncationSide: "left" }), [0, 7, 8, 2]);
  same(esm2.encode("LAGVS", { truncation: true, maxLength: 2 }), [0, 2]);
  same(esm2.encode("LAGVS", { maxLength: 4 }), [0, 4, 5, 2]);
  same(esm2.encode("LAGVS", { maxLength: 4, truncation: false }), [0, 4, 5, 6, 7, 8, 2]);
  assert.equal(esm2.encode("L".repeat(2000), { truncation: true }).length, 1024);
  assert.equal(esm2.encode("L".repeat(2000)).length, 2002);
});

test("padding goes to the longest row or to maxLength, on either side", () => {
  assert.deepEqual(rows(esm2.encodeBatch(["L", "LAG"], { padding: "longest" })), [
    [0, 4, 2, 1, 1],
    [0, 4, 5, 6, 2],
  ]);
  assert.deepEqual(rows(esm2.encodeBatch(["L", "LA"], { padding: true, paddingSide: "left", padId: 9 })), [
    [9, 0, 4, 2],
    [0, 4, 5, 2],
  ]);
  same(esm2.encode("L", { padding: "max_length", maxLength: 5 }), [0, 4, 2, 1, 1]);
  same(esm2.encode("LAGVS", { padding: "max_length", maxLength: 5 }), [0, 4, 5, 6, 7, 8, 2]);
  assert.deepEqual(esm2.encodeBatch([], { padding: "longest" }), []);
});

test("a Llama folder pads on the left, and needs a padId", async () => {
  const llama = await loadSuite(suiteNamed("llama, null prefix"));
  assert.throws(() => llama.encodeBatch(["", "the"], { padding: "longest" }), failure("invalid-argument", /padId/));
  same(llama.encode("", { padding: "max_length", maxLength: 3, padId: 0 }), [0, 0, 1]);
});

test("clean takes a pasted sequence, and its offsets index what was pasted", () => {
  const { ids, offsets, notices } = nucel.inspect(" 1 ac\r\n61 gu", { clean: true });
  same(ids, [2, 11, 12, 13, 14]);
  assert.deepEqual([...offsets.subarray(2)], [3, 4, 4, 5, 10, 11, 11, 12]);
  assert.deepEqual(notices, []);
  same(esm2.encode("la <mask> 10 g", { clean: true }), [0, 4, 5, 32, 6, 2]);
});

test("clean reads T as U for an RNA vocabulary, and keeps the spaces that a BERT folder needs", async () => {
  const folder = (...tokens) => ({
    "vocab.txt": ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ...tokens].join("\n"),
    "tokenizer_config.json": '{"do_lower_case": false}',
  });
  const rna = await loadQuietly(folder(..."ACGU"));
  assert.equal(rna.kind, "rna");
  same(rna.encode("a t 10 G", { clean: true }), [2, 5, 8, 7, 3]);
});

test("mask covers the tokens at those positions", async () => {
  same(esm2.encode("LAGV", { mask: [3, 0] }), [0, 32, 5, 6, 32, 2]);
  same(nucel.encode("ACGT", { mask: Uint32Array.of(1) }), [2, 11, 4, 13, 14]);
  const dnabert = await loadQuietly("dnabert", { k: 3 });
  const masked = [...dnabert.encode("AAAAAAA", { mask: [3] })];
  assert.deepEqual(masked, [2, 5, 4, 4, 4, 5, 3]);
});

test("unit: tpm takes the logarithm first", async () => {
  const binned = await loadQuietly("binned", { bins: 5, maxValue: 4, verbatim: true });
  same(binned.encode([0, 2, 30, 300], { unit: "tpm" }), [0, 1, 2, 3]);
  same(binned.encode(Float32Array.of(0, 2, 30), { unit: "tpm" }), [0, 1, 2]);
  same(binned.encode(Uint8Array.of(0, 2, 30)), [0, 3, 5]);
  assert.deepEqual(binned.binEdges, Float64Array.of(0, 1, 2, 3, 4));
});

for (const name of ["naturelm-8x7b {}", "naturelm-1b {}"]) {
  test(`prependBos and appendEos win over addSpecialTokens: ${name}`, async () => {
    const suite = suiteNamed(name);
    const tokenizer = await loadQuietly(suite.preset, { from: filesOf(suite) });
    const { bos, eos } = suite.specialIds;
    const body = tokenizer.encode("<mol>CC</mol>", { addSpecialTokens: false });
    assert.equal(body.length, 4);
    same(tokenizer.encode("<mol>CC</mol>", { addSpecialTokens: false, prependBos: true }), [bos, ...body]);
    same(tokenizer.encode("<mol>CC</mol>", { prependBos: false, appendEos: true }), [...body, eos]);
  });
}

test("a long batch keeps its rows apart, whatever their sizes and forms", () => {
  const L = 4;
  const UNKNOWN = 3;
  const cases = Array.from({ length: 900 }, (_, row) => {
    const length = row % 211 === 100 ? 40_000 : (row * 37) % 400;
    const [text, ids] = ["L".repeat(length), Array(length).fill(L)];
    if (row % 301 === 7) return [new TextEncoder().encode(text), ids];
    return row % 253 === 9 ? [`${text}é`, [...ids, UNKNOWN]] : [text, ids];
  });
  const batch = esm2.encodeBatch(
    cases.map(([input]) => input),
    { addSpecialTokens: false },
  );
  assert.deepEqual(
    rows(batch),
    cases.map(([, ids]) => ids),
  );
});

test("bytes give what their string gives, and a batch may mix them", () => {
  const bytes = new TextEncoder().encode("xxLéA").subarray(2);
  assert.deepEqual(rows(esm2.encodeBatch([bytes, "LéA"])), [
    [0, 4, 3, 5, 2],
    [0, 4, 3, 5, 2],
  ]);
  assert.deepEqual([...esm2.inspect(bytes).offsets.subarray(2, 8)], [0, 1, 1, 3, 3, 4]);
  assert.deepEqual([...esm2.inspect("L🧬A").offsets.subarray(2, 8)], [0, 1, 1, 3, 3, 4]);
});

test("the facts and look-ups of a tokenizer", () => {
  assert.deepEqual([esm2.kind, esm2.vocabSize, esm2.maxLength, esm2.binEdges], ["protein", 33, 1024, undefined]);
  assert.deepEqual([esm2.tokenToId("A"), esm2.tokenToId("a"), esm2.tokenToId("")], [5, undefined, undefined]);
  assert.deepEqual(
    [5, 5n, 33, -1, 1.5].map((id) => esm2.idToToken(id)),
    ["A", "A", undefined, undefined, undefined],
  );
  assert.deepEqual([nucel.vocabSize, nucel.idToToken(7), nucel.idToToken(30)], [27, undefined, "[RESERVED_15]"]);
});
