import assert from "node:assert/strict";
import { test } from "node:test";
import { listPresets, loadTokenizer, ScitokError } from "scitok";
import { failure, loadQuietly } from "../support/fixtures.js";

const esm2 = await loadQuietly("esm2");
const smiles = await loadQuietly("smiles");
const binned = await loadQuietly("binned");
const tagged = await loadQuietly("tagged-text");

for (const [source, options, message] of [
  [42, undefined, /the source must be/],
  ["esm-2", undefined, /"esm2"/],
  ["nucel", { K: 6 }, /"K".*"k"/],
  ["nucel", { k: 0 }, /k .*1 to 8/],
  ["nucel", { k: 9 }, /k .*1 to 8/],
  ["nucel", { k: 2.5 }, /k /],
  ["nucel", { k: "6" }, /k must be/],
  ["nucel", 6, /options must be an object/],
  ["esm2", { k: 6 }, /no option "k"/],
  ["dnabert", { k: 2 }, /3 to 6/],
  ["omnigenome-kmer", { k: 3, overlap: 3 }, /overlap/],
  ["binned", { bins: 0 }, /bins/],
  ["binned", { minValue: 1 }, /minValue/],
  ["binned", { normalizationFactor: 0 }, /normalizationFactor/],
  ["naturelm-1b", undefined, /from/],
]) {
  test(`loading refuses ${source} with ${JSON.stringify(options)}`, () =>
    assert.rejects(loadTokenizer(source, options), failure("invalid-argument", message)));
}

for (const [call, message] of [
  [() => esm2.encode(5), /string or UTF-8 bytes/],
  [() => esm2.encode(["LA"]), /string or UTF-8 bytes/],
  [() => esm2.encodeBatch("LA"), /must be an array/],
  [() => esm2.encodeBatch(["LA", null]), /inputs\[1\].*null/],
  [() => binned.encode("0.5"), /array of numbers/],
  [() => binned.encode([0.5, "1"]), /index 1/],
  [() => esm2.encode("L", { max_length: 5 }), /"max_length".*"maxLength"/],
  [() => esm2.encode("L", { padding: "max" }), /padding must be/],
  [() => esm2.encode("L", { maxLength: 1 }), /special tokens alone take 2/],
  [() => esm2.encode("L", { maxLength: -3 }), /maxLength must be/],
  [() => smiles.encode("C", { truncation: true }), /Infinity/],
  [() => smiles.encode("C", { padding: "max_length" }), /Infinity/],
  [() => smiles.encode("C", { clean: true }), /clean is for/],
  [() => esm2.encode("L", { unit: "tpm" }), /unit is for/],
  [() => esm2.encode("L", { appendEos: true }), /NatureLM/],
  [() => esm2.encode("LA", { mask: [2] }), /mask position 2/],
  [() => esm2.encode("LA", { mask: [-1] }), /mask position/],
  [() => esm2.encodeWindows("LA", { maxLength: 2 }), /no room/],
  [() => esm2.encodeWindows("LA", { maxLength: 4, stride: 2 }), /stride/],
  [() => smiles.encodeWindows("C"), /Infinity/],
  [() => esm2.decode([4, 33]), /33 at index 1/],
  [() => esm2.decode([-1]), /-1 at index 0/],
  [() => esm2.decode(Int32Array.of(-100)), /-100 at index 0/],
  [() => esm2.decode([2n ** 32n + 4n]), /index 0/],
  [() => esm2.decode([4.5]), /4.5/],
  [() => esm2.decode("45"), /must be an array/],
  [() => esm2.tokenToId(4), /must be a string/],
]) {
  test(`refuses ${call}, and goes on working`, () => {
    assert.throws(call, failure("invalid-argument", message));
    assert.throws(call, ScitokError);
    assert.deepEqual([...esm2.encode("LA")], [0, 4, 5, 2]);
  });
}

test("a bad tag is an error with its place in the caller's string", () => {
  assert.throws(() => tagged.encode("🧬 <mol>C<dna>A"), {
    ...failure("invalid-input", /nest.*position 10/),
    offset: 9,
  });
  assert.throws(() => tagged.encodeBatch(["fine", "<mol>C</dna>"]), {
    ...failure("invalid-input", /^inputs\[1\]: .*<\/dna>/),
    offset: 6,
  });
});

test("a lone surrogate or invalid UTF-8 is an unknown character", () => {
  for (const input of ["L\ud83eA", "L\udc00A", Uint8Array.of(76, 0xff, 65), Uint8Array.of(76, 0xc3, 65)]) {
    const { ids, notices } = esm2.inspect(input);
    assert.deepEqual([...ids], [0, 4, 3, 5, 2]);
    assert.deepEqual(
      notices.map(({ code, start, end }) => [code, start, end]),
      [["unknown", 1, 2]],
    );
    assert.match(notices[0].message, /not valid Unicode/);
  }
});

test("a disposed tokenizer says so, and its results stay", async () => {
  const tokenizer = await loadQuietly("esm2");
  const result = tokenizer.inspect("LA");
  tokenizer[Symbol.dispose]();
  tokenizer.dispose();
  for (const [method, argument] of Object.entries({
    encode: "L",
    encodeBatch: [],
    encodeTensors: ["L"],
    encodeWindows: "L",
    inspect: "L",
    decode: [4],
    tokenToId: "L",
    idToToken: 4,
  })) {
    assert.throws(() => tokenizer[method](argument), failure("disposed"), method);
  }
  assert.deepEqual(result.tokens, ["<cls>", "L", "A", "<eos>"]);
});

test("every preset that needs no files loads, as the kind that is listed", async () => {
  const presets = listPresets().filter(({ needsFiles }) => !needsFiles);
  assert.ok(presets.length > 0);
  for (const { name, kind } of presets) assert.equal((await loadTokenizer(name)).kind, kind);
});
