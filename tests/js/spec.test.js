// A tokenizer is written as JSON and read again.
import assert from "node:assert/strict";
import { test } from "node:test";
import { listPresets, specOf } from "scitok";
import { failure, loadQuietly, loadSuite, SUITES } from "../support/fixtures.js";
import { loadPreset } from "../support/presets.js";

const throughJson = (tokenizer) => loadQuietly(JSON.parse(JSON.stringify(specOf(tokenizer))), { verbatim: true });
const factsOf = (tokenizer) => ({ ...tokenizer, preset: undefined });

test("the Spec of each recorded model gives Python's ids", async () => {
  for (const suite of SUITES) {
    const original = await loadSuite(suite);
    const copy = await throughJson(original);
    assert.deepEqual(factsOf(copy), factsOf(original), suite.name);
    for (const [input, options, ids] of suite.cases) {
      if (!ids || typeof input !== "string") continue;
      assert.deepEqual([suite.name, input, [...copy.encode(input, options)]], [suite.name, input, ids]);
      assert.equal(copy.decode(ids), original.decode(ids), suite.name);
    }
  }
});

test("the Spec of each preset is written again as it was read", async () => {
  for (const { name } of listPresets()) {
    const original = await loadPreset(name);
    assert.deepEqual(specOf(await throughJson(original)), specOf(original), name);
  }
});

test("a Spec that is changed later leaves its tokenizer as it was", async () => {
  const spec = { format: "scitok-spec-1", tokens: ["AC", "GT"], model: { type: "Kmers", k: 2, tail: "dropped" } };
  const tokenizer = await loadQuietly(spec);
  spec.tokens.reverse();
  assert.deepEqual(
    [[...tokenizer.encode("GTAC")], specOf(tokenizer).tokens],
    [
      [1, 0],
      ["AC", "GT"],
    ],
  );
});

for (const [fields, message] of [
  [{ format: "scitok-spec-2" }, /not "scitok-spec-2"/],
  [{ tokens: undefined }, /needs tokens or bins/],
  [{ tokens: [1] }, /tokens must hold only strings/],
  [{ model: { type: "Guess" } }, /model needs a type among/],
  [{ model: { type: "Kmers", k: 0 } }, /model\.k must be/],
  [{ model: { type: "Bpe", merges: [0, 1, 7, 0] } }, /model needs merges/],
  [{ opening: [9] }, /opening\[0] is not in the vocabulary/],
]) {
  test(`a Spec with ${JSON.stringify(fields)} is refused`, () =>
    assert.rejects(
      loadQuietly({ format: "scitok-spec-1", tokens: ["A", "C"], ...fields }),
      failure("invalid-argument", message),
    ));
}
