// Tensors and windows. The ids are ESM-2's: <cls> 0, <pad> 1, <eos> 2, L 4, A 5, G 6, V 7, S 8.
import assert from "node:assert/strict";
import { test } from "node:test";
import { specOf } from "scitok";
import { encodeRecords } from "scitok/io";
import { failure, loadQuietly, loadSuite, suiteNamed } from "../support/fixtures.js";
import { tokenizerJson } from "../support/small-models.js";

const esm2 = await loadQuietly("esm2");
const tensor = (...rows) => ({
  type: "int64",
  data: BigInt64Array.from(rows.flat(), BigInt),
  dims: [rows.length, rows[0].length],
});
const listed = (windows) => Array.from(windows, ({ ids, start, end }) => [[...ids], start, end]);

test("tensors are padded to the longest row", () => {
  assert.deepEqual(esm2.encodeTensors(["L", "LAG"]), {
    input_ids: tensor([0, 4, 2, 1, 1], [0, 4, 5, 6, 2]),
    attention_mask: tensor([1, 1, 1, 0, 0], [1, 1, 1, 1, 1]),
  });
  assert.deepEqual(esm2.encodeTensors(["L"], { padding: "max_length", maxLength: 4, paddingSide: "left" }), {
    input_ids: tensor([1, 0, 4, 2]),
    attention_mask: tensor([0, 1, 1, 1]),
  });
  assert.deepEqual(esm2.encodeTensors([]).input_ids.dims, [0, 0]);
});

test("a value that lands on the pad id is still attended to", async () => {
  const binned = await loadQuietly("binned", { bins: 5, maxValue: 4 });
  assert.deepEqual(binned.encodeTensors([[NaN], [0, 1]]), {
    input_ids: tensor([5, 5], [0, 2]),
    attention_mask: tensor([1, 0], [1, 1]),
  });
});

test("BERT takes token types, and Tensor makes instances", async () => {
  class Tensor {
    constructor(...parts) {
      this.parts = parts;
    }
  }
  const { token_type_ids } = (await loadQuietly("protbert")).encodeTensors(["LA"], { Tensor });
  assert.deepEqual(token_type_ids, new Tensor("int64", new BigInt64Array(4), [1, 4]));
});

test("a model with no pad token needs padId only for rows of unequal length", async () => {
  const gpt2 = await loadSuite(suiteNamed("gpt2"));
  assert.deepEqual(gpt2.encodeTensors(["a", "b"]).attention_mask, tensor([1], [1]));
  assert.throws(() => gpt2.encodeTensors(["a", ""]), failure("invalid-argument", /padId/));
});

test("windows, alleles and a file's rows become tensors, beside inputs", async () => {
  const [first, last] = esm2.encodeWindows("LAG", { maxLength: 4 });
  const rows = [first, last, "S", esm2.encodeVariant("LA", "A2V").alt];
  for await (const row of encodeRecords(esm2, new Response(">p\ng\n"))) rows.push(row);
  assert.deepEqual(esm2.encodeTensors(rows, { specialTokensMask: true }), {
    input_ids: tensor([0, 4, 5, 2], [0, 6, 2, 1], [0, 8, 2, 1], [0, 4, 7, 2], [0, 6, 2, 1]),
    attention_mask: tensor([1, 1, 1, 1], [1, 1, 1, 0], [1, 1, 1, 0], [1, 1, 1, 1], [1, 1, 1, 0]),
    special_tokens_mask: tensor([1, 0, 0, 1], [1, 0, 1, 1], [1, 0, 1, 1], [1, 0, 0, 1], [1, 0, 1, 1]),
  });
  assert.throws(() => esm2.encodeTensors([first, "Lg"]), failure("lossy", /^inputs\[1\]: "g"/));
  assert.throws(() => esm2.encodeTensors(["L", { ids: [0, 33] }]), failure("invalid-argument", /^inputs\[1\]: id 33/));
  assert.throws(() => esm2.encodeTensors([first], { mask: [0] }), failure("invalid-argument", /has its ids already/));
});

test("special_tokens_mask marks a frame that has no role, and no token of the input", async () => {
  const post_processor = { type: "BertProcessing", cls: ["^", 0], sep: ["$", 1] };
  const model = { type: "BPE", vocab: { "^": 0, $: 1, "▁": 2, a: 3 }, merges: [] };
  const normalizer = { type: "Prepend", prepend: "▁" };
  const bare = await loadQuietly({ "tokenizer.json": tokenizerJson({ normalizer, model, post_processor }) });
  assert.deepEqual(
    bare.encodeTensors(["a", { ids: bare.encode("a") }], { specialTokensMask: true }).special_tokens_mask,
    tensor([1, 0, 0, 1], [1, 0, 0, 1]),
  );
  assert.deepEqual(
    esm2.encodeTensors(["<eos>L"], { specialTokensMask: true }).special_tokens_mask,
    tensor([1, 0, 0, 1]),
  );
});

test("padToMultipleOf and dtype", () => {
  assert.deepEqual(esm2.encodeTensors(["LAG"], { padToMultipleOf: 4, dtype: "int32", paddingSide: "left" }), {
    input_ids: { type: "int32", data: Int32Array.of(1, 1, 1, 0, 4, 5, 6, 2), dims: [1, 8] },
    attention_mask: { type: "int32", data: Int32Array.of(0, 0, 0, 1, 1, 1, 1, 1), dims: [1, 8] },
  });
  assert.throws(() => esm2.encodeTensors(["L"], { padToMultipleOf: 0 }), failure("invalid-argument"));
});

test("a model that needs a multiple gets it", async () => {
  const spec = { ...specOf(esm2), expects: { tokenMultiple: 16 } };
  const widthWith = async (load, options) =>
    (await loadQuietly(spec, load)).encodeTensors(["LAG"], options).input_ids.dims[1];
  assert.equal(await widthWith(), 16);
  assert.equal(await widthWith({}, { padToMultipleOf: 1 }), 5);
  assert.equal(await widthWith({ verbatim: true }), 5);
});

test("a row of tensors that is over the model's limit is warned of", async () => {
  const warnings = [];
  const heard = await loadQuietly("esm2", { onWarning: ({ code, problem }) => warnings.push([code, problem]) });
  heard.encodeTensors(["L".repeat(1022), "L".repeat(1023)]);
  heard.encodeTensors(["L".repeat(1023)], { truncation: true });
  assert.deepEqual(warnings, [["too-long", "inputs[1]: 1,025 tokens are over the model's limit of 1,024"]]);
});

test("each window has its own special tokens, and shares stride tokens with the next", () => {
  assert.deepEqual(listed(esm2.encodeWindows("LAGVS", { maxLength: 4 })), [
    [[0, 4, 5, 2], 0, 2],
    [[0, 6, 7, 2], 2, 4],
    [[0, 8, 2], 4, 5],
  ]);
  assert.deepEqual(listed(esm2.encodeWindows("LA GVS", { maxLength: 5, stride: 1 })), [
    [[0, 4, 5, 6, 2], 0, 4],
    [[0, 6, 7, 8, 2], 3, 6],
  ]);
  assert.deepEqual(listed(esm2.encodeWindows("")), [[[0, 2], 0, 0]]);
  assert.deepEqual(
    Array.from(esm2.encodeWindows("L".repeat(2000)), ({ ids }) => ids.length),
    [1024, 980],
  );
});

test("NucEL's windows each open with [CLS]", async () => {
  const nucel = await loadQuietly("nucel");
  assert.deepEqual(listed(nucel.encodeWindows("ACGT", { maxLength: 3 })), [
    [[2, 11, 12], 0, 2],
    [[2, 13, 14], 2, 4],
  ]);
});
