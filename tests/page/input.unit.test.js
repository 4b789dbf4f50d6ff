// How pasted text and files become records, and how positions map to the editor.
import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { load } from "./modules.js";

const { removeSpacing, holdsRecords, positionsIn, recordAt, selectionOf, readRecord, openFile, findPlace, reasonOf } =
  await load(
    "work/spacing",
    "work/pasted",
    "worker/text-map",
    "worker/record",
    "worker/contents",
    "results/place",
    "base/failure",
  );

const pasted = (tab, content) =>
  readRecord({ source: { key: content, tab, content, isPasted: true, hints: {} }, record: 1, choices: [], fixes: {} });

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

test("positions map to the text past titles, scores and numbering, and back", async () => {
  const texts = [
    ">a AC\nAC\n>b ACGT\nAC\nGT",
    "@a\nAC\n+\n@A\n@b\nACGT\n+\nAAAA",
    "LOCUS a 2 bp DNA\nORIGIN\n 1 AC\n//\nLOCUS ACGT 4 bp DNA\nORIGIN\n 1 AC GT\n//",
    "id,sequence\nACGT,AC\nCG,ACGT",
  ];
  for (const text of texts) {
    const { textMap: map } = await pasted("dna", text);
    const g = text.lastIndexOf("GT");
    assert.deepEqual(selectionOf(map, { start: 2, end: 4 }), { start: g, end: g + 2 }, text);
    assert.deepEqual(positionsIn(map, { start: g, end: g }), { start: 2, end: 3 });
    assert.deepEqual(positionsIn(map, { start: text.length, end: text.length }), { start: 3, end: 4 });
    assert.deepEqual([recordAt(map, 3), recordAt(map, g)], [0, 1]);
  }
});

const TABS = ["dna", "protein", "molecule", "text", "expression"];
const rows = (count, row) => Array.from({ length: count }, (_, number) => row(number)).join("");

test("a cut file gets the same true cause from every tab", async () => {
  const table = `gene_id,liver,lung\n${rows(300, (number) => `ENSG${String(number).padStart(11, "0")},1.5,${number}\n`)}`;
  const files = [
    ["a.fa.gz", gzipSync(`>a\n${"ACGT".repeat(50)}`).subarray(0, -6), /cut|ends/],
    ["a.fq", "@a\nACGT\n+\nIIII\n@b\nACGT\n+\nII", /record 2/],
    ["tpm.csv.gz", gzipSync(table).subarray(0, -20), /cut|ends/],
    [
      "tpm.gct",
      `#1.2\n300\t1\nName\tDescription\tliver\n${rows(9, (number) => `ENSG0000000000${number}\tG\t1\n`)}ENSG00`,
      /line 13/,
    ],
    ["tpm.csv", table.slice(0, -9), /line 301/],
  ];
  for (const [name, content, cause] of files) {
    const reasons = new Set();
    for (const tab of TABS) reasons.add(await openFile(new File([content], name), tab, { hints: {} }).catch(reasonOf));
    assert.equal(reasons.size, 1, [...reasons].join("\n"));
    assert.match([...reasons][0], cause);
  }
});

test("of a table with proteins and molecules, the open tab takes its own", async () => {
  const file = new File(
    ["drug,target\nCC(=O)Oc1ccccc1,MKTAYIAKQRQISFVKSHFSRQ\nCCN(C)C=O,MEHQWERTYIPASDFGHKLCV\n"],
    "a.csv",
  );
  async function first(open) {
    const { tab, hints } = await openFile(file, open, { hints: {} });
    const source = { key: open, tab, hints, content: file };
    return (await readRecord({ source, record: 0, choices: [], fixes: {} })).entry.input;
  }
  assert.equal(await first("molecule"), "CC(=O)Oc1ccccc1");
  assert.equal(await first("protein"), "MKTAYIAKQRQISFVKSHFSRQ");
});

test("a gene is found by symbol, versioned id or numeric id, and a number is otherwise a position", () => {
  const genes = {
    names: ["ENSG00000141510", "7157", "ALB|213", "TP53BP1"],
    aliases: ["ENSG00000141510.17\tTP53", "", "", ""],
  };
  const places = { tp53: 0, "ENSG00000141510.4": 0, 7157: 1, 213: 2, alb: 2, 3: 2 };
  for (const [typed, position] of Object.entries(places)) assert.equal(findPlace(typed, 4, genes), position, typed);
  assert.equal(findPlace("INS", 4, genes), "There is no such gene.");
  assert.equal(findPlace("p53", 4, genes), "There is no such gene. Near names: TP53, TP53BP1.");
  assert.equal(findPlace("1,001", 1000, undefined), "Positions run from 1 to 1,000.");
});
