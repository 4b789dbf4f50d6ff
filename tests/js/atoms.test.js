import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { atomOffsets } from "scitok";
import { failure } from "../support/fixtures.js";

function atomsOf(smiles) {
  const offsets = atomOffsets(smiles);
  return Array.from({ length: offsets.length / 2 }, (_, atom) =>
    smiles.slice(offsets[2 * atom], offsets[2 * atom + 1]),
  );
}

function elementOf(atom) {
  const [symbol] = /[A-Z][a-z]?|[a-z]+|\*/.exec(atom);
  return symbol[0].toUpperCase() + symbol.slice(1);
}

test("atoms have RDKit's count and order, in molecules and in reactions", () => {
  const lines = readFileSync(new URL("../fixtures/atoms.jsonl", import.meta.url), "utf8")
    .trim()
    .split("\n");
  for (const [smiles, elements] of lines.map((line) => JSON.parse(line)))
    assert.equal(atomsOf(smiles).map(elementOf).join(" "), elements, smiles);
});

test("an atom's range holds its brackets", () => {
  assert.deepEqual(atomOffsets("Cl[C@@H]1c1"), Uint32Array.of(0, 2, 2, 8, 9, 10));
  assert.deepEqual(atomOffsets(""), new Uint32Array());
});

test("a name or a CXSMILES extension has no atoms, and spaces may stand round a reaction's signs", () => {
  assert.deepEqual(atomsOf(" CO |$Cl;$| NO"), ["C", "O"]);
  assert.deepEqual(atomsOf("C >> N SN2"), ["C", "N"]);
  assert.deepEqual(atomsOf("C > O > N"), ["C", "O", "N"]);
  assert.deepEqual(atomsOf("C>> |f:0|"), ["C"]);
});

test("what is no SMILES is refused, with its place", () => {
  assert.throws(() => atomOffsets("NaCl"), { ...failure("invalid-input", /"a" at position 2/), offset: 1 });
  assert.throws(() => atomOffsets("C[Na"), { ...failure("invalid-input", /opens no whole atom/), offset: 1 });
  assert.throws(() => atomOffsets(7), failure("invalid-argument"));
});
