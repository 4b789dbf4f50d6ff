// From tokens back to the input: offsets in tensors and windows, positionToToken, and inspectBatch.
import assert from "node:assert/strict";
import { test } from "node:test";
import { loadQuietly } from "../support/fixtures.js";

test("offset_mapping has 0 and 0 for added tokens and padding, and comes only if asked for", async () => {
  const nucel = await loadQuietly("nucel", { k: 3 });
  const { offset_mapping: mapping } = nucel.encodeTensors(["ACGT", "ACG"], { offsets: true });
  assert.deepEqual(mapping.dims, [2, 3, 2]);
  assert.deepEqual(Array.from(mapping.data, Number), [0, 0, 0, 3, 3, 4, 0, 0, 0, 3, 0, 0]);

  const protbert = await loadQuietly("protbert");
  assert.deepEqual(
    Array.from(protbert.encodeTensors(["MK"], { offsets: true }).offset_mapping.data, Number),
    [0, 0, 0, 1, 1, 2, 0, 0],
  );
  assert.deepEqual(Object.keys(protbert.encodeTensors(["MK"], { tokenTypeIds: false })), [
    "input_ids",
    "attention_mask",
  ]);
  const esm2 = await loadQuietly("esm2");
  assert.deepEqual(esm2.encodeTensors(["MK"], { tokenTypeIds: true }).token_type_ids.data, new BigInt64Array(4));
});

test("a window's offsets index the whole input", async () => {
  const esm2 = await loadQuietly("esm2");
  const windows = esm2.encodeWindows("MK TAY", { maxLength: 5, stride: 1, offsets: true });
  assert.deepEqual(
    Array.from(windows, ({ offsets }) => [...offsets]),
    [
      [0, 0, 0, 1, 1, 2, 3, 4, 0, 0],
      [0, 0, 3, 4, 4, 5, 5, 6, 0, 0],
    ],
  );
  assert.deepEqual(Object.keys([...esm2.encodeWindows("MK")][0]), ["ids", "start", "end"]);
});

test("positionToToken gives the first token that covers a position, or -1", async () => {
  const dnabert = await loadQuietly("dnabert", { k: 3 });
  assert.deepEqual(dnabert.inspect("ACGTA").positionToToken, Int32Array.of(1, 1, 1, 2, 3));
  const esm2 = await loadQuietly("esm2");
  assert.deepEqual([...esm2.inspect("🧬 MKT", { maxLength: 5 }).positionToToken], [1, 1, -1, 2, 3, -1]);
  assert.deepEqual(Object.keys(esm2.inspect("M")), ["ids", "tokens", "offsets", "notices"]);
});

test("inspectBatch gives what inspect gives, even once the tokenizer and the input are gone", async () => {
  const esm2 = await loadQuietly("esm2");
  const inputs = ["", "MKT", "mk T", "MJ".repeat(100), Buffer.from("Mk".repeat(100)), "é🧬"];
  const read = ({ positionToToken, ...rest }) => structuredClone({ ...rest, positionToToken });
  const expected = inputs.map((input) => read(esm2.inspect(input, { maxLength: 150 })));
  const rows = esm2.inspectBatch(inputs, { maxLength: 150 });
  assert.deepEqual(esm2.inspectBatch([]), []);
  esm2.dispose();
  inputs[4].fill(0);
  assert.deepEqual(rows.map(read), expected);
});
