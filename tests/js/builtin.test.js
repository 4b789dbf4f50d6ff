// scitok/builtin against the main entry. recorded.test.js holds both against Python's ids.
import assert from "node:assert/strict";
import { test } from "node:test";
import { listPresets, specOf } from "scitok";
import { loadTokenizer as loadBuiltin } from "scitok/builtin";
import { failure, loadQuietly } from "../support/fixtures.js";
import { seeded } from "../support/random.js";

const ODD = [..."acgtu jX*-.\n1é🧬", "<mask>", "[MASK]", "<mol>", "</mol>", "<material>", "[13C@]", "\ud800"];
const LETTERS = { dna: "ACGT", rna: "ACGU", protein: "MKTAYILV", molecule: "CNO(=)c1", text: "CNO A" };

function outcome(call) {
  try {
    return call();
  } catch (error) {
    assert.equal(error.name, "ScitokError", error);
    return [error.code, error.message, error.fix];
  }
}

const everything = (tokenizer, input) =>
  [
    () => tokenizer.encode(input),
    () => tokenizer.inspect(input, { clean: true }),
    () => tokenizer.decode(tokenizer.inspect(input).ids),
    () => tokenizer.encodeTensors([input, input.slice(3)], { truncation: true, maxLength: 9 }),
    () => [...tokenizer.encodeWindows(input, { maxLength: 9, stride: 2 })],
  ].map(outcome);

const PRESETS = listPresets().flatMap(({ name, needsFiles }) => (needsFiles ? [] : [[name, {}]]));
for (const [name, options] of [
  ...PRESETS,
  ["nucel", { k: 6, maxLength: Infinity, kind: "rna", verbatim: true }],
  ["custom", { alphabet: "ACGTÉ", k: 2, step: 1, unk: "<unk>", upperCase: true, maxLength: 7 }],
  // Their kind is guessed from the letters.
  ...["ACGT", "ACGU", "ACDEFGHIKLMNPQRSTVWY"].map((alphabet) => ["custom", { alphabet, unk: "<unk>" }]),
]) {
  test(`scitok/builtin does as scitok does: ${name} ${JSON.stringify(options)}`, async () => {
    const [main, builtin] = [await loadQuietly(name, options), await loadBuiltin(name, { ...options, onWarning() {} })];
    assert.deepEqual({ ...builtin }, { ...main });
    const random = seeded(1);
    for (let round = 0; round < 20; round++) {
      const letters = [...(LETTERS[main.kind] ?? "").repeat(4), ...(round % 2 ? ODD : [])];
      const input = main.kind === "expression" ? [0, 0.3, 9, NaN, -1, round / 20] : random.upTo(letters, 40);
      assert.deepEqual(everything(builtin, input), everything(main, input));
    }
  });
}

test("scitok/builtin says where to load what needs files, and works on", async () => {
  for (const source of [["rxnfp"], ["naturelm-8x7b"], ["nucel", { from: "." }], ["lab/model"], [{}], []])
    await assert.rejects(loadBuiltin(...source), failure("invalid-argument", /from "scitok"/));
  await assert.rejects(loadBuiltin("esm-2"), failure("invalid-argument", /nearest preset is "esm2"/));
  await assert.rejects(loadBuiltin("esm2", { k: 3 }), failure("invalid-argument", /no option "k"/));
  await assert.rejects(loadBuiltin("esm2", { kind: "expression" }), failure("invalid-argument", /does not fit/));
  await assert.rejects(loadBuiltin("esm2", { signal: AbortSignal.abort() }), { name: "AbortError" });
  const esm = await loadBuiltin("esm2");
  assert.deepEqual([...esm.encode("LAG")], [0, 4, 5, 6, 2]);
  assert.throws(() => specOf(esm), failure("invalid-argument", /from scitok or scitok\/slim/));
});
