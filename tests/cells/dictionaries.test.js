import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { loadCellTokenizer } from "scitok/cells";
import { readPickle } from "../../js/dist/cells/models/pickle.js";
import { startHub } from "../support/hub.js";
import { seeded } from "../support/random.js";
import { COUNTS, EXPECTED, fixture, FIXTURES, IDS } from "./support.js";

const PICKLES = Object.fromEntries(
  readdirSync(FIXTURES)
    .filter((name) => name.endsWith(".pkl"))
    .map((name) => [name, readFileSync(fixture(name))]),
);
const renamed = (rename) => Object.fromEntries(Object.entries(PICKLES).map(([name, bytes]) => [rename(name), bytes]));

async function assertLoads(name, options) {
  const tokenizer = await loadCellTokenizer(name, options);
  assert.deepEqual([...tokenizer.encode({ genes: IDS, counts: COUNTS[0] }).ids], EXPECTED[name][0]);
}

test("finds V2's dictionaries by their earlier names", () =>
  assertLoads("geneformer-v2", { from: renamed((name) => name.replace("104", "95")) }));

test("finds both versions where the authors' repository keeps them", async (t) => {
  const main = renamed((name) => `geneformer/${name.includes("30M") ? "gene_dictionaries_30m/" : ""}${name}`);
  const hub = await startHub({ "lab/cells": { revisions: { main } } });
  t.after(hub.close);
  for (const name of ["geneformer-v1", "geneformer-v2"])
    await assertLoads(name, { from: "lab/cells", hubUrl: hub.url, cache: false });
});

test("reads NumPy's numbers exactly", () => {
  for (const name of ["gene_median_dictionary_gc30M.pkl", "gene_median_dictionary_gc104M.pkl"])
    assert.deepEqual(Object.fromEntries(readPickle(PICKLES[name])), EXPECTED.medians);
});

const TOKENS = "token_dictionary_gc104M.pkl";
for (const [what, changes, message] of [
  ["a Git LFS pointer", { [TOKENS]: "version https://git-lfs.github.com/spec/v1\noid sha256:00\n" }, /git lfs pull/],
  ["a cut pickle", { [TOKENS]: PICKLES[TOKENS].subarray(0, 500) }, /gc104M.pkl: cannot be read: it is cut short/],
  [
    "a pickle that calls code",
    { [TOKENS]: Buffer.from("\x80\x03cbuiltins\nprint\n)R.", "latin1") },
    /"builtins.print"/,
  ],
  ["another dictionary", { [TOKENS]: PICKLES["ensembl_mapping_dict_gc104M.pkl"] }, /and not an id/],
  ["V1's tokens", { [TOKENS]: PICKLES["token_dictionary_gc30M.pkl"] }, /there is no token <cls>/],
  ["no medians", { "gene_median_dictionary_gc104M.pkl": undefined }, /there is no gene_median_dictionary_gc104M.pkl/],
]) {
  test(`refuses ${what}`, () =>
    assert.rejects(loadCellTokenizer("geneformer-v2", { from: { ...PICKLES, ...changes } }), { message }));
}

test("names what is wrong with a call", async () => {
  await assert.rejects(loadCellTokenizer("geneformer"), /the nearest is "geneformer-v/);
  await assert.rejects(loadCellTokenizer("scgpt"), /needs the option from/);
  await assert.rejects(loadCellTokenizer("scgpt", { from: { "vocab.json": "[1" } }), /vocab.json: cannot be read/);
});

test("a damaged pickle gives a dictionary of plain values or our own error", () => {
  const random = seeded(9);
  const seeds = Object.values(PICKLES);
  for (let round = 0; round < 20_000; round++) {
    const bytes = Uint8Array.from(random.pick(seeds));
    for (let edits = 1 + random.below(4); edits > 0; edits--)
      bytes[random.below(random.pick([200, bytes.length]))] = random.pick([random.below(256), random.pick(bytes)]);
    try {
      for (const value of readPickle(bytes).values()) assert.match(typeof value, /string|number/);
    } catch (error) {
      assert.equal(error.code, "invalid-model", error.stack);
    }
  }
});
