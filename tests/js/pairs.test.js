import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { failure, loadQuietly, loadSuite } from "../support/fixtures.js";

const numbers = (tensor) => Array.from(tensor.data, Number);
const lines = readFileSync(new URL("../fixtures/pairs.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n");

for (const suite of lines.map((line) => JSON.parse(line))) {
  test(`${suite.name} frames and cuts pairs as transformers does`, async () => {
    const tokenizer = await loadSuite(suite);
    for (const [first, options, ids, types] of suite.cases) {
      const label = JSON.stringify([first, options]);
      if (ids === null) {
        assert.throws(() => tokenizer.encode(first, options), failure("invalid-input", /alone may be cut/), label);
        continue;
      }
      assert.deepEqual([...tokenizer.encode(first, options)], ids, label);
      assert.deepEqual([...tokenizer.inspect(first, options).ids], ids, label);
      const tensors = tokenizer.encodeTensors([first], { ...options, tokenTypeIds: true });
      if (types) assert.deepEqual(numbers(tensors.token_type_ids), types, label);
    }
  });
}

test("offsets and notices of a second sequence index that sequence", async () => {
  const esm2 = await loadQuietly("esm2");
  const options = { pair: "éj", padding: "max_length", maxLength: 8, paddingSide: "left" };
  const { tokens, offsets, notices, positionToToken } = esm2.inspect("M K", options);
  assert.deepEqual(tokens, ["<pad>", "<pad>", "<cls>", "M", "K", "<eos>", "<unk>", "<eos>"]);
  assert.deepEqual([...offsets.subarray(6)], [0, 1, 2, 3, 3, 3, 0, 2, 2, 2]);
  assert.deepEqual([...positionToToken], [3, -1, 4]);
  assert.deepEqual(
    notices.map(({ code, start, end, pair }) => [code, start, end, pair]),
    [["unknown", 0, 2, true]],
  );
  assert.throws(() => esm2.encode("MK", { pair: "MJ", strict: true }), failure("lossy", /^second sequence: "J"/));
});

test("each sequence that is cut, or over the limit, gets its notice", async () => {
  const esm2 = await loadQuietly("esm2");
  const ranges = (options) =>
    esm2
      .inspect("MKTAY", { pair: "MKTA", maxLength: 7, ...options })
      .notices.map(({ code, start, end, pair }) => [code, start, end, pair]);
  assert.deepEqual(ranges({}), [
    ["truncated", 2, 5, undefined],
    ["truncated", 2, 4, true],
  ]);
  assert.deepEqual(ranges({ truncation: false }), [
    ["too-long", 2, 5, undefined],
    ["too-long", 2, 4, true],
  ]);
});

test("a row of a batch may have its own pair and mask", async () => {
  const protbert = await loadQuietly("protbert");
  const rows = [
    "MKT",
    { input: "é", pair: "LA" },
    { input: "MKT", mask: [2, 0] },
    { input: "M", pair: "K", mask: [0] },
  ];
  const alone = rows.map((row) => {
    const { input = row, ...options } = typeof row === "string" ? {} : row;
    return protbert.encode(input, options);
  });
  assert.deepEqual(protbert.encodeBatch(rows), alone);
  assert.deepEqual(
    protbert.inspectBatch(rows).map(({ ids }) => ids),
    alone,
  );
  assert.deepEqual(protbert.encodeBatch(["MK", { input: "MK", mask: [1] }], { mask: [0] }), [
    protbert.encode("MK", { mask: [0] }),
    protbert.encode("MK", { mask: [1] }),
  ]);
  assert.deepEqual(
    numbers(protbert.encodeTensors(rows.slice(0, 2)).token_type_ids),
    [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1],
  );
});

test("a pair or a row that cannot be is refused, with its place", async () => {
  const [esm2, nt, ablang2] = await Promise.all(
    ["esm2", "nucleotide-transformer-v2", "ablang2"].map((name) => loadQuietly(name)),
  );
  assert.throws(() => nt.encode("ACGT", { pair: "ACGT" }), failure("unsupported", /no rule for a pair/));
  assert.throws(() => esm2.encode("M", { pair: "K", maxLength: 2 }), failure("invalid-argument", /alone take 3/));
  assert.throws(() => esm2.encodeWindows("M", { pair: "K" }), failure("invalid-argument", /no option "pair"/));
  assert.throws(
    () => esm2.encodeBatch(["M", { input: "M", pari: "K" }]),
    failure("invalid-argument", /^inputs\[1\]: .*"pair"/),
  );
  assert.throws(
    () => esm2.encodeBatch([{ input: "M", mask: [1] }]),
    failure("invalid-argument", /^inputs\[0\]: mask position 1/),
  );
  assert.throws(() => ablang2.encodeBatch(["E", { input: "E", pair: "DIj" }]), {
    ...failure("invalid-input", /^inputs\[1\]: second sequence: .*"j"/),
    offset: 2,
  });
});
