import assert from "node:assert/strict";
import { test } from "node:test";
import { loadQuietly, loadSuite, suiteNamed } from "../support/fixtures.js";

for (const [name, options, input, expected = input] of [
  ["esm2", {}, "M K<mask>Tj", "MK<mask>T<unk>"],
  ["protbert", {}, "MKU", "MKX"],
  ["nucel", { k: 6 }, "acgtacgtn", "ACGTACGT[UNK]"],
  ["nucleotide-transformer-v2", {}, "ACGTACGNNACGTAC"],
  ["dnabert", {}, "ACGTACGGTCA"],
  ["omnigenome-kmer", {}, "ACGTAC", "ACGUAC"],
  ["omnigenome", {}, "ACGU((.))"],
  ["smiles", {}, "CC(=O)[O-].[Na+]>>[13CH3:7]Cl"],
  ["tagged-text", {}, "Is <mol>CCO</mol> in <protein>MKT</protein>? β 🧬"],
  ["binned", { bins: 5, maxValue: 4 }, [0, 1.5, 3.5], "0 2 4"],
]) {
  test(`${name} gives the input as a person writes it`, async () => {
    const tokenizer = await loadQuietly(name, options);
    assert.equal(tokenizer.decode(tokenizer.encode(input)), expected);
    assert.equal(tokenizer.decode(tokenizer.encode(input, { padding: "max_length", maxLength: 80 })), expected);
  });
}

test("takes any array of ids, and can keep the special tokens", async () => {
  const esm2 = await loadQuietly("esm2");
  for (const ids of [
    [0, 4, 5, 2],
    [0n, 4n, 5n, 2n],
    Uint8Array.of(0, 4, 5, 2),
    Float32Array.of(0, 4, 5, 2),
    BigInt64Array.of(0n, 4n, 5n, 2n),
    Int32Array.of(9, 0, 4, 5, 2).subarray(1),
  ]) {
    assert.equal(esm2.decode(ids), "LA");
  }
  assert.equal(esm2.decode([0, 4, 32, 2, 1], { keepSpecialTokens: true }), "<cls>L<mask><eos><pad>");
  assert.equal(esm2.decode([]), "");
});

for (const name of ["naturelm-8x7b {}", "naturelm-1b {}"]) {
  test(`NatureLM keeps its tags and loses its prefixes: ${name}`, async () => {
    const tokenizer = await loadSuite(suiteNamed(name));
    const entities = "<mol>CC(=O)O</mol><protein>MKT</protein><dna>ACGT</dna><rna>ACGU</rna>";
    assert.equal(tokenizer.decode(tokenizer.encode(entities)), entities);
  });
}

for (const k of [3, 6]) {
  test(`both sequences of a pair of overlapping k-mers come back whole, k = ${k}`, async () => {
    const tokenizer = await loadQuietly("dnabert", { k });
    const [first, second] = ["ACGTACGGTCA", "TTGACCATG"];
    const ids = tokenizer.encode(first, { pair: second, padding: "max_length", maxLength: 40 });
    assert.equal(tokenizer.decode(ids), first + second);
    assert.match(tokenizer.decode(ids, { keepSpecialTokens: true }), new RegExp(`${first}\\[SEP\\]${second}`));
  });
}

test("a mask shows in the place of what it hides", async () => {
  const [esm2, dnabert] = [await loadQuietly("esm2"), await loadQuietly("dnabert", { k: 3 })];
  assert.equal(esm2.decode(esm2.encode("MKTAY", { mask: [2] })), "MK<mask>AY");
  assert.equal(dnabert.decode(dnabert.encode("ACGTACG", { mask: [3] })), "ACG[MASK][MASK][MASK]ACG");
});
