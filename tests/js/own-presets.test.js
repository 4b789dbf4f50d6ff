// `smiles` and `tagged-text` have no reference but their rules.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { loadQuietly } from "../support/fixtures.js";

const smiles = await loadQuietly("smiles");
const tagged = await loadQuietly("tagged-text");
const tokensOf = (tokenizer, text) => tokenizer.inspect(text, { addSpecialTokens: false }).tokens.join(" ");

test("smiles has a token for each atom, bond and ring label, and spells out a rare atom", () => {
  assert.equal(tokensOf(smiles, "ClC%12=C/[C@@H](Br)Sc1.[Na+]>>*"), "Cl C %12 = C / [C@@H] ( Br ) S c 1 . [Na+] > > *");
  assert.equal(tokensOf(smiles, "[45Sc@TB3+2:10]"), "[ 4 5 Sc @TB 3 + 2 : 1 0 ]");
  assert.equal(tokensOf(smiles, "C!C"), "C <unk> C");
});

test("tagged-text routes each entity to its own tokens", () => {
  assert.equal(
    tokensOf(tagged, "é:<mol>[Na+]Cl</mol><dna>AC</dna>"),
    "<0xC3> <0xA9> : <mol> <m>[Na+] <m>Cl </mol> <dna> <d>A <d>C </dna>",
  );
  assert.equal(
    tokensOf(tagged, "<protein>MK</protein><material>Fe 2 <sg167></material>"),
    "<protein> <a>M <a>K </protein> <material> <i>Fe <i>2 <sg167> </material>",
  );
});

// Models may be trained on these ids, so they never change. The digests are of the first release's vocabularies.
for (const [name, tokenizer, size, digest] of [
  ["smiles", smiles, 487, "cf39fe188b089d59"],
  ["tagged-text", tagged, 5521, "bcfaf791c602209e"],
]) {
  test(`the ids of ${name} are frozen`, () => {
    const tokens = Array.from({ length: tokenizer.vocabSize }, (_, id) => tokenizer.idToToken(id));
    assert.deepEqual(
      [tokens.length, createHash("sha256").update(tokens.join("\n")).digest("hex").slice(0, 16)],
      [size, digest],
    );
  });
}
