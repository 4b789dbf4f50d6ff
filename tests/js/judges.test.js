import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { checkSmiles, couldBe, findTags, kindOf, otherKind } from "../../js/dist/judges/index.js";
import { failure } from "../support/fixtures.js";
import { loadPreset } from "../support/presets.js";
import { seeded } from "../support/random.js";

const bytesOf = (text) => new TextEncoder().encode(text);
const random = seeded(1);
const GENOME = "N".repeat(10_000) + random.text("ACGTacgt", 50_000);
const INSULIN = "MALWMRLLPLLALLALWGPDPAAAFVNQHLCGSHLVEALYLVCGERGFFYTPKT";

test("a kind is told from enough letters, in strings and in bytes", () => {
  const samples = {
    dna: ["TACGGATTCAGCTAGC", "tacg gatt cagc tagc", "TACGG--ATTCAG..CTAGC", GENOME, "TTAGGG".repeat(30)],
    rna: ["UGAGGUAGUAGGUUGUAUAGUU"],
    protein: ["MSTKELAERLGV", INSULIN, `${INSULIN.toLowerCase()}*`, "M K T A Y I A K Q R", "-".repeat(600) + INSULIN],
    molecule: ["CCO", "c1ccccc1", "CC(=O)O.OCC>>CC(=O)OCC", "C C ( = O ) O", "C[C@H](N)C(=O)".repeat(60)],
    text: ["<mol>CCO</mol>", "The kinase binds to the receptor."],
  };
  for (const [kind, texts] of Object.entries(samples))
    for (const text of texts) assert.deepEqual([kindOf(text), kindOf(bytesOf(text))], [kind, kind], text.slice(0, 60));
  assert.throws(() => kindOf(7), failure("invalid-argument"));
});

test("short, ambiguous and repetitive sequences are sure of no kind", () => {
  const bases = ["GATA", "ACGTRYKMSWBDHVNACGTRYKM", "GGIGAYTTYMGIAARGC", "N".repeat(99)];
  const residues = ["GA".repeat(100), "AAT".repeat(40), "GAGAGS".repeat(30), "CCGGCGSSCCGGCGCGGCCTC", "SPSPSPSPSP"];
  for (const text of [...bases, ...residues, "", "CCN", "P12345", "Sequence unavailable", "1 22 333"])
    assert.equal(kindOf(text), undefined, text);
});

test("a text may be spelt as several kinds", () => {
  const kindsOf = (text) => ["dna", "protein", "molecule", "text"].filter((kind) => couldBe(text, kind)).join(" ");
  assert.equal(kindsOf("CCN"), "dna protein molecule");
  assert.equal(kindsOf("GATA"), "dna protein");
  assert.equal(kindsOf("UGAGGUAGUAGGUUGUAUAGUU"), "dna");
  assert.equal(kindsOf("NaCl"), "molecule");
  assert.equal(kindsOf("P12345"), "");
  assert.equal(kindsOf("Sequence unavailable"), "text");
});

test("a record is of another kind only if that is sure", () => {
  const block = bytesOf("MSTKELAERLGVTACGGATTCAGCTAGCGATA");
  const verdicts = (kind) => [0, 12, 28].map((start, i) => otherKind(block, kind, start, [12, 28, 32][i]));
  assert.deepEqual(verdicts("protein"), [undefined, "dna", undefined]);
  assert.deepEqual(verdicts("rna"), ["protein", undefined, undefined]);
  assert.deepEqual(verdicts("molecule"), ["protein", "dna", undefined]);
  assert.deepEqual(verdicts("text"), [undefined, undefined, undefined]);
  assert.equal(otherKind(GENOME, "protein"), "dna");
  assert.equal(otherKind("CC(=O)O", "dna"), "molecule");
});

test("a SMILES is valid where RDKit's parser takes it", () => {
  const lines = readFileSync(new URL("../fixtures/atoms-validity.jsonl", import.meta.url), "utf8").trim();
  for (const [smiles, isValid] of lines.split("\n").map((line) => JSON.parse(line)))
    assert.equal(checkSmiles(smiles).fault === undefined, isValid, smiles);
});

test("a SMILES's fault has a reason and a place", () => {
  const faults = {
    "C==C": ["bond", 1],
    "CC=": ["bond", 2],
    "CC()C": ["branch", 2],
    "(C)CC": ["branch", 0],
    "CC)": ["branch", 2],
    C11: ["ring", 2],
    C1C1: ["ring", 3],
    C1CC: ["unclosed", 1],
    "C1C>>C1": ["unclosed", 1],
    "C(C": ["unclosed", 1],
    "C[Xx]C": ["atom", 1],
    NaCl: ["character", 1],
    "C..C": ["dot", 1],
    "C>N": ["reaction", 1],
    "C>>N>O": ["reaction", 4],
    ">>": ["empty", 0],
  };
  for (const [smiles, expected] of Object.entries(faults)) {
    const { reason, start } = checkSmiles(smiles).fault;
    assert.deepEqual([reason, start], expected, smiles);
  }
  assert.equal(checkSmiles("C[Xx]C").fault.message, '"[Xx]" at position 2 is not an atom');
});

test("a valid SMILES is cut into its molecules", () => {
  const text = "C1.C1.O > [Na+] > c1ccccc1 a name";
  const { molecules, isReaction, end } = checkSmiles(text);
  assert.deepEqual(
    molecules.map(({ start, end, role, rings }) => `${text.slice(start, end)} ${role} ${rings}`),
    ["C1.C1 0 1", "O 0 0", "[Na+] 1 0", "c1ccccc1 2 1"],
  );
  assert.deepEqual([isReaction, text.slice(end)], [true, " a name"]);
});

for (const preset of ["tagged-text", "naturelm-8x7b", "naturelm-1b"]) {
  test(`tags lie where ${preset} reads them`, async () => {
    const tokenizer = await loadPreset(preset, { verbatim: true });
    const parts = ["C", "C", "C", ...["mol", "protein", "reagent", "rna"].flatMap((tag) => [`<${tag}>`, `</${tag}>`])];
    for (let round = 0; round < 300; round++) {
      const text = random.upTo(parts, 5);
      const { regions, faults } = findTags(text, tokenizer);
      const refused = ["nested", "mismatched", ...(preset === "naturelm-1b" ? ["unopened"] : [])];
      if (faults.some(({ reason }) => refused.includes(reason))) {
        assert.throws(() => tokenizer.encode(text), failure("invalid-input"), text);
        continue;
      }
      const { tokens } = tokenizer.inspect(text);
      const inside = regions.map(({ inside }) => text.slice(inside.start, inside.end)).join("");
      assert.equal(tokens.filter((token) => /^<\w>C$/.test(token)).length, inside.split("C").length - 1, text);
    }
  });
}

test("a tag that the model lacks is prose, and a model without tags has no faults", async () => {
  const text = "<reagent>CCO</reagent> <mol>C";
  const { regions, faults } = findTags(text, await loadPreset("naturelm-1b"));
  assert.deepEqual(regions, [{ name: "mol", entity: "molecule", start: 23, end: 29, inside: { start: 28, end: 29 } }]);
  assert.deepEqual(
    faults.map(({ reason, start }) => `${reason} ${start}`),
    ["prose 0", "prose 12", "unclosed 23"],
  );
  assert.equal(findTags(text).regions.length, 2);
  assert.deepEqual(findTags(text, await loadPreset("galactica")), { regions: [], faults: [] });
});
