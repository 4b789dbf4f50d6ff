// How pasted text and files become records, and how positions map to the editor.
import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { load } from "./modules.js";

const { removeSpacing, holdsRecords, tagFaults, mapRecords, positionsIn, recordAt, selectionOf, looksLikeGenes } =
  await load("input/spacing", "input/pasted", "input/tags", "input/text-map", "input/guess");
const { identify, findPlace, splitMolecules, explain, failureOf } = await load(
  "worker/files",
  "tokens/place",
  "molecule/scheme",
  "failure",
);

test("white space, numbering and a database's own lines are no part of a sequence", () => {
  const pastes = [
    "MKTAY IAKQR\r\nQISFV\n",
    "ORIGIN      \n        1 MKTAYIAKQR QISFV\n//\n",
    "SQ   SEQUENCE   15 AA;  1780 MW;  0A1B2C3D4E5F6A7B CRC64;\n     MKTAYIAKQR QISFV\n//",
    "SQ   Sequence 15 BP; 2 A; 0 C;\n     MKTAYIAKQR QISFV        15\n",
    "        10\nMKTAYIAKQR\n     1,020\nQISFV",
    "1MKTAYIAKQR\n11QISFV",
    "MKTAYIAKQR10\nQISFV15",
    "MKTAY\u00a0IAKQR\tQISFV",
  ];
  for (const paste of pastes) assert.equal(removeSpacing(paste).sequence, "MKTAYIAKQRQISFV", paste);
});

test("of a whole entry, the sequence is read and the rest is named", () => {
  const entry =
    "ID   A_ECOLI   Reviewed;   3 AA.\nDR   https://a.example/\nSQ   SEQUENCE   3 AA;  378 MW;\n     MKT\n//\n";
  const { sequence, spacing } = removeSpacing(entry + entry);
  assert.deepEqual([sequence, spacing], ["MKT", "white space, all up to the SQ line and all from the // line"]);
});

test("what may be a token or a residue stays", () => {
  for (const text of ["1MKT2", "MK<null_1>T", "SQ", "SQKLM", "MKORIGIN", "((..))"])
    assert.deepEqual(removeSpacing(text), { sequence: text, blanked: text, spacing: undefined });
  assert.equal(removeSpacing("SQ KLM").sequence, "SQKLM");
});

test("records are told from one input", () => {
  const cases = [
    ["dna", " >a\nAC", true],
    ["dna", "AC\nGT", false],
    ["protein", "name\tsequence\na\tMKT", true],
    ["protein", "1\tMKT\n4\tSEQ", false],
    ["molecule", "CCO ethanol", true],
    ["molecule", "CCO\nCCN", true],
    ["molecule", " CC . O >> CO\n", false],
    ["text", "a\nb", false],
  ];
  for (const [tab, text, expected] of cases) assert.equal(holdsRecords(tab, text), expected, text);
});

test("positions map to the text past titles, scores and numbering, and back", () => {
  const entries = [
    { id: "a", input: "AC" },
    { id: "b", input: "ACGT" },
  ];
  const texts = [
    [">a AC\nAC\n>b ACGT\nAC\nGT", true],
    ["@a\nAC\n+\n@A\n@b\nACGT\n+\nAAAA", true],
    ["LOCUS a\nORIGIN\n 1 AC\n//\nLOCUS b ACGT\nORIGIN\n 1 AC GT\n//", true],
    ["AC ACGT\nACGT b", false],
  ];
  for (const [text, hasTitles] of texts) {
    const map = mapRecords(text, entries, 1, hasTitles);
    const g = text.lastIndexOf("GT");
    assert.deepEqual(selectionOf(map, { start: 2, end: 4 }), { start: g, end: g + 2 }, text);
    assert.deepEqual(positionsIn(map, { start: g, end: g }), { start: 2, end: 3 });
    assert.deepEqual(positionsIn(map, { start: text.length, end: text.length }), { start: 3, end: 4 });
    assert.deepEqual([recordAt(map, 3), recordAt(map, g)], [0, 1]);
  }
});

test("open, stray and misspelt tags are named", () => {
  const faults = (text) => tagFaults(text, (tag) => tag === "<sg62>").map(({ start, problem }) => [start, problem]);
  assert.deepEqual(faults("a < b <material>Li <sg62></material>"), []);
  assert.deepEqual(faults("Is <mol>CC"), [[3, "<mol> is not closed"]]);
  assert.deepEqual(faults("<mol>C<dna>A</dna>"), [[0, "<mol> is not closed"]]);
  assert.deepEqual(faults("<protien>M</protein>"), [
    [0, "<protien> is not one of NatureLM's tags"],
    [10, "</protein> closes no tag"],
  ]);
});

test("a reaction splits into its molecules, with or without spaces, and a broken SMILES says why", () => {
  const split = (text) => splitMolecules(text).map(({ smiles, start, role }) => [smiles, start, role]);
  assert.deepEqual(split("CC.O>>C name"), [
    ["CC", 0, 0],
    ["O", 3, 0],
    ["C", 6, 2],
  ]);
  assert.deepEqual(split(" CC > [13C] > N"), [
    ["CC", 1, 0],
    ["[13C]", 6, 1],
    ["N", 14, 2],
  ]);
  const reasons = {
    C1CC: "ring 1 is not closed",
    "CC(C": "a branch is not closed",
    "CC.C=": "a bond leads nowhere",
    "CC.C)C": "the ) at position 5 closes no branch",
    "C>C": "a reaction needs two > signs",
  };
  for (const [smiles, message] of Object.entries(reasons)) assert.throws(() => splitMolecules(smiles), { message });
});

const TABS = ["dna", "protein", "molecule", "text", "expression"];
const rows = (count, row) => Array.from({ length: count }, (_, number) => row(number)).join("");

test("a cut file gets the same true cause from every tab", async () => {
  const table = `gene_id,liver,lung\n${rows(300, (number) => `ENSG${String(number).padStart(11, "0")},1.5,${number}\n`)}`;
  const files = [
    ["a.fa.gz", gzipSync(`>a\n${"ACGT".repeat(50)}`).subarray(0, -6), /cut|ends/],
    ["a.fq", "@a\nACGT\n+\nIIII\n@b\nACGT\n+\nII", /record 2/],
    ["tpm.csv.gz", gzipSync(table).subarray(0, -20), /cut|ends/],
    ["tpm.csv", table.slice(0, -9), /line 301/],
  ];
  for (const [name, content, cause] of files) {
    const reasons = new Set();
    for (const tab of TABS)
      reasons.add(await identify(new File([content], name), {}, tab).catch((error) => explain(failureOf(error))));
    assert.equal(reasons.size, 1, [...reasons].join("\n"));
    assert.match([...reasons][0], cause);
  }
});

test("of a table with proteins and molecules, the open tab takes its own", async () => {
  const file = new File(
    ["drug,target\nCC(=O)Oc1ccccc1,MKTAYIAKQRQISFVKSHFSRQ\nCCN(C)C=O,MEHQWERTYIPASDFGHKLCV\n"],
    "a.csv",
  );
  const first = async (tab) => (await identify(file, {}, tab)).contents.entries[0].input;
  assert.equal(await first("molecule"), "CC(=O)Oc1ccccc1");
  assert.equal(await first("protein"), "MKTAYIAKQRQISFVKSHFSRQ");
});

test("a list of genes is told from one of peptides or molecules", () => {
  assert.ok(looksLikeGenes(["ENSG00000141510.3", "ENSG00000163631"]));
  assert.ok(looksLikeGenes(["TP53", "ALB", "HLA-A", "C1orf112"]));
  assert.ok(!looksLikeGenes(["SIINFEKL", "GILGFVFTL"]));
  assert.ok(!looksLikeGenes(["C1CCCCC1", "CCO", "C1CCNCC1"]));
  assert.ok(!looksLikeGenes([]));
});

test("a gene is found by symbol, versioned id or numeric id, and a number is otherwise a position", () => {
  const genes = {
    names: ["ENSG00000141510", "7157", "ALB|213", "TP53BP1"],
    aliases: [["ENSG00000141510.17", "TP53"], [], [], []],
  };
  const places = { tp53: 0, "ENSG00000141510.4": 0, 7157: 1, 213: 2, alb: 2, BP1: 3, 3: 2 };
  for (const [typed, position] of Object.entries(places)) assert.equal(findPlace(typed, 4, genes), position, typed);
  assert.equal(findPlace("INS", 4, genes), "There is no such gene.");
  assert.equal(findPlace("1,001", 1000, undefined), "Positions run from 1 to 1,000.");
});
