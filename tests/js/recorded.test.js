// Ids recorded from transformers and from the models' own Python classes.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { listPresets, loadTokenizer } from "scitok";
import { loadTokenizer as loadBuiltin } from "scitok/builtin";
import { failure, loadSuite, SUITES } from "../support/fixtures.js";

const inputOf = (given) =>
  typeof given === "string" ? given : given.float32 ? Float32Array.from(given.float32) : given.float64;

/**
 * Ids from the code of each preset's authors, with `null` where it raised. The inputs are made up. The first of a protein
 * model lists each residue that was recorded, with the id that it got.
 */
const AUTHORS = readFileSync(new URL("../fixtures/authors-ids.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

function assertCases(tokenizer, { vocabSize, cases }) {
  assert.equal(tokenizer.vocabSize, vocabSize);
  for (const [given, options, ids] of cases) {
    const encode = () => [...tokenizer.encode(inputOf(given), options)];
    if (ids === null) assert.throws(encode, failure("invalid-input"));
    else assert.deepEqual([given, options, encode()], [given, options, ids]);
  }
}

const BUILT_IN = [...SUITES.filter(({ files }) => !files), ...AUTHORS];

for (const suite of BUILT_IN) {
  test(`scitok and scitok/builtin give its authors' ids: ${suite.name ?? suite.preset}`, async () => {
    for (const load of [loadTokenizer, loadBuiltin])
      assertCases(await load(suite.preset, { ...suite.options, verbatim: true, onWarning() {} }), suite);
  });
}

test("every built-in preset of a published model has recorded ids", () => {
  const missing = listPresets().filter(
    ({ name, needsFiles }) => !needsFiles && !BUILT_IN.some((it) => it.preset === name),
  );
  assert.deepEqual(
    missing.map(({ name }) => name),
    ["smiles", "tagged-text"],
  );
});

for (const suite of SUITES) {
  test(`gives Python's ids: ${suite.name}`, async () => {
    const tokenizer = await loadSuite(suite);
    assert.deepEqual({ ...tokenizer.specialIds }, suite.specialIds);
    assertCases(tokenizer, suite);
    if (!suite.inputs) return;
    const tensors = Object.entries(tokenizer.encodeTensors(["a b"]));
    assert.deepEqual(
      Object.fromEntries(tensors.map(([name, { data }]) => [name, Array.from(data, Number)])),
      suite.inputs,
    );
  });
}
