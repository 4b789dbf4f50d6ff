// Ids recorded from transformers and from the models' own Python classes.
import assert from "node:assert/strict";
import { test } from "node:test";
import { failure, loadSuite, SUITES } from "../support/fixtures.js";

const inputOf = (given) =>
  typeof given === "string" ? given : given.float32 ? Float32Array.from(given.float32) : given.float64;

for (const suite of SUITES) {
  test(`gives Python's ids: ${suite.name}`, async () => {
    const tokenizer = await loadSuite(suite);
    assert.equal(tokenizer.vocabSize, suite.vocabSize);
    assert.deepEqual({ ...tokenizer.specialIds }, suite.specialIds);
    for (const [given, options, ids] of suite.cases) {
      const encode = () => [...tokenizer.encode(inputOf(given), options)];
      if (ids === null) assert.throws(encode, failure("invalid-input"));
      else assert.deepEqual([given, options, encode()], [given, options, ids]);
    }
    if (!suite.inputs) return;
    const tensors = Object.entries(tokenizer.encodeTensors(["a b"]));
    assert.deepEqual(
      Object.fromEntries(tensors.map(([name, { data }]) => [name, Array.from(data, Number)])),
      suite.inputs,
    );
  });
}
