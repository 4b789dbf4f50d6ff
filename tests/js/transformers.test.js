// What transformers.js asks of a tokenizer. tests/recipes runs its pipelines.
import assert from "node:assert/strict";
import { test } from "node:test";
import { listPresets } from "scitok";
import { forTransformers } from "scitok/transformers";
import { failure, loadQuietly } from "../support/fixtures.js";
import { loadPreset } from "../support/presets.js";

class Tensor {
  constructor(type, data, dims) {
    Object.assign(this, { type, data, dims });
  }
  tolist() {
    const [rows, width] = this.dims;
    return Array.from({ length: rows }, (_, row) => [...this.data.subarray(row * width, (row + 1) * width)]);
  }
}

const adapted = async (preset, options, load) =>
  forTransformers(await loadPreset(preset, load), { Tensor, ...options });
const idsOf = ({ input_ids }) => input_ids.tolist().map((row) => row.map(Number));
/** The ids of a lone row. A model that needs a multiple has even that padded. */
const unpadded = (tensors) => idsOf(tensors)[0].filter((_, i) => tensors.attention_mask.data[i]);
const AS_PIPELINE = { padding: true, truncation: true };
const asPrompt = (tokenizer) => ({
  ...AS_PIPELINE,
  add_special_tokens: tokenizer.add_bos_token || tokenizer.add_eos_token,
});

test("a call gives int64 tensors of the user's class, padded on the side that was last set", async () => {
  const esm2 = await adapted("esm2");
  assert.deepEqual(esm2("L", AS_PIPELINE).input_ids, new Tensor("int64", BigInt64Array.of(0n, 4n, 2n), [1, 3]));
  esm2.padding_side = "left";
  assert.deepEqual(idsOf(esm2(["L", "LA"], { ...AS_PIPELINE, add_special_tokens: false })), [
    [1, 4],
    [4, 5],
  ]);
});

test("the options of transformers.js's own tokenizers", async () => {
  const esm2 = await adapted("esm2", { clean: true });
  assert.deepEqual(idsOf(esm2("l", { text_pair: "a" })), [[0, 4, 2, 5, 2]]);
  assert.deepEqual(idsOf(esm2("LAG", { max_length: 4 })), [[0, 4, 5, 2]]);
  assert.deepEqual(idsOf(esm2("L", { max_length: 4, padding: "max_length" })), [[0, 4, 2, 1]]);
  assert.deepEqual(esm2(["L", ""], { return_tensor: false }).input_ids, [
    [0, 4, 2],
    [0, 2],
  ]);
  assert.deepEqual(esm2("L", { return_tensor: false, return_token_type_ids: true }).token_type_ids, [0, 0, 0]);
  assert.deepEqual(esm2.encode("LA"), [0, 4, 5, 2]);
});

test("every preset gives a pipeline its own ids, a prompt no closing token, and fill-mask its mask", async () => {
  for (const { name, kind } of listPresets().filter(({ kind }) => kind !== "expression")) {
    const own = await loadPreset(name);
    const options = { asMeant: true };
    const tokenizer = forTransformers(own, { Tensor, ...options });
    const text = "C".repeat(12);
    const whole = [...own.encode(text, options)];
    assert.deepEqual([name, unpadded(tokenizer(text, AS_PIPELINE))], [name, whole]);

    const last = own.inspect(text, options).offsets.findLastIndex((end, i, all) => i % 2 && end > all[i - 1]) >> 1;
    assert.deepEqual([name, unpadded(tokenizer(text, asPrompt(tokenizer)))], [name, whole.slice(0, last + 1)]);

    if (tokenizer.mask_token === undefined) continue;
    const [masked] = idsOf(tokenizer(text + tokenizer.mask_token + text, AS_PIPELINE));
    assert.ok(masked.includes(tokenizer.mask_token_id), `${name}, a model of ${kind}`);
  }
});

test("nothing is cut without a limit, and no cut is silent", async (t) => {
  assert.equal((await adapted("hyenadna"))("A".repeat(5000), AS_PIPELINE).input_ids.dims[1], 5001);
  const warn = t.mock.method(console, "warn", () => {});
  const esm2 = await adapted("esm2", {}, { onWarning: undefined });
  for (const length of [1022, 1023, 2000])
    assert.equal(esm2(["L", "L".repeat(length)], AS_PIPELINE).input_ids.dims[1], 1024);
  assert.equal(warn.mock.callCount(), 2);
  assert.match(warn.mock.calls[1].arguments[0], /2,002 of 1,024 tokens; the model sees residues 1 to 1,022/);
});

test("decode keeps special tokens unless told, and skips an id past the vocabulary", async () => {
  const esm2 = await adapted("esm2");
  assert.equal(esm2.decode([0n, 4n, 63n, 2n]), "<cls>L<eos>");
  assert.equal(esm2.decode([0n, 4n, 63n, 2n], { skip_special_tokens: true, clean_up_tokenization_spaces: true }), "L");
  const rows = new Tensor("int64", BigInt64Array.of(1n, 4n, 4n, 5n), [2, 2]);
  assert.deepEqual(esm2.batch_decode(rows, { skip_special_tokens: true }), ["L", "LA"]);
  assert.deepEqual(
    esm2.all_special_ids.toSorted((a, b) => a - b),
    [0, 1, 2, 3, 32],
  );
});

test("bad input is a clear error", async () => {
  const own = await loadQuietly("esm2");
  assert.throws(() => forTransformers(own), failure("invalid-argument", /Tensor/));
  assert.throws(() => forTransformers({}, { Tensor }), failure("invalid-argument", /loadTokenizer/));
  const esm2 = forTransformers(own, { Tensor });
  assert.throws(() => esm2("mk", AS_PIPELINE), { code: "lossy", fix: { clean: true } });
  assert.throws(() => esm2(["L", 5]), failure("invalid-argument", /inputs\[1\]/));
  assert.throws(() => esm2(["L", "A"], { text_pair: "G" }), failure("invalid-argument", /text_pair/));
  assert.throws(() => esm2.apply_chat_template([]), failure("unsupported"));
});
