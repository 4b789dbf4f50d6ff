import assert from "node:assert/strict";
import { test } from "node:test";
import { readRecords } from "scitok/io";
import { failure } from "../support/fixtures.js";
import { RECORD_FILES, SAVED_FORMS } from "./examples.js";
import { lines, recordsOf } from "./support.js";

for (const [format, { text, records }] of Object.entries(RECORD_FILES)) {
  test(`${format} is told from its content, or given`, async () => {
    assert.deepEqual(await recordsOf(text), records);
    assert.deepEqual(await recordsOf(text, { format }), records);
  });

  test(`${format} reads the same however it was saved`, async () => {
    for (const [name, save] of Object.entries(SAVED_FORMS))
      assert.deepEqual(await recordsOf(save(text)), records, name);
    assert.deepEqual(await recordsOf(`# made on Monday, by "me\n${text}`), records);
  });

  test(`an empty ${format} file has no records`, async () => {
    assert.deepEqual(await recordsOf("", { format }), []);
    assert.deepEqual(await recordsOf("\n\n", { format }), []);
  });
}

test("keepCase keeps a soft mask", async () => {
  const first = async (format) => (await recordsOf(RECORD_FILES[format].text, { keepCase: true }))[0][1];
  assert.deepEqual(await Promise.all(["fasta", "fastq", "genbank"].map(first)), [
    "ACGTacgtNN",
    "ACgt",
    "atgaaacccgggtn",
  ]);
});

test("a .smi file may have a header", async () => {
  const records = [
    ["a", "CCO"],
    ["1,2-diol", "OCCO"],
  ];
  for (const header of ["SMILES Name", "smiles", "#SMILES name"]) {
    assert.deepEqual(await recordsOf(lines(header, "CCO a", "OCCO 1,2-diol")), records, header);
  }
});

test("a name that holds a header's word makes no header of its line", async () => {
  for (const separator of [" ", "\t"]) {
    const records = [
      ["rxn_1", "CC=O>>CCO"],
      ["reaction two", "CCO>>CC"],
    ];
    const texts = records.map(([name, smiles]) => smiles + separator + name);
    assert.deepEqual(await recordsOf(lines(...texts)), records);
    assert.deepEqual(await recordsOf(texts[0]), records.slice(0, 1));
    assert.deepEqual(await recordsOf(lines(texts[0], "CC")), [records[0], ["2", "CC"]]);
  }
});

test("a molecule that is not valid is left for the tokenizer to report", async () => {
  assert.deepEqual(await recordsOf(lines("NaCl salt", "CCO a", "C?x b")), [
    ["salt", "NaCl"],
    ["a", "CCO"],
    ["b", "C?x"],
  ]);
});

test("a first peptide that spells a header's word is a record", async () => {
  for (const first of ["MSMILESK", "mkrxnaa"])
    assert.deepEqual((await recordsOf(lines(first, "MKT")))[0], ["1", first]);
});

test("tagged text is read a whole line at a time", async () => {
  const prompts = ["Give the reaction, please: <mol>CCO</mol>", "Is <protein>MKT</protein> stable, or not?"];
  assert.deepEqual(await recordsOf(lines(...prompts)), [
    ["1", prompts[0]],
    ["2", prompts[1]],
  ]);
});

test("lines that are already split into tokens get a message, or are read whole", async () => {
  for (const line of ["C C ( = O ) O", "<RX_1> c 1 c c [nH] c 1", "C O", "M K T A", "CC (=O) Cl"]) {
    const split = failure("invalid-input", /line \d: the line looks already split into tokens/);
    await assert.rejects(recordsOf(lines(line, line)), split);
    await assert.rejects(recordsOf(lines("CCO a", "CCN b", line)), split);
    await assert.rejects(recordsOf(line, { format: "smi" }), split);
    assert.deepEqual(await recordsOf(line, { format: "lines" }), [["1", line]]);
  }
});

const GENBANK = RECORD_FILES.genbank.text;
const BROKEN = [
  [">a\nAC\n>b\nAC>c\nGT\n", /^the input: record 2 \("b"\), line 4: the sequence has a ">"/],
  [">a\nAC\u00a0GT\n", /record 1 \("a"\), line 2: the sequence has the byte/],
  [">a\nAC\n@r\nAC\n+\nII\n", /line 3: a FASTA record must begin with ">"/],
  ["My sequences\n>a\nACGT\n>b\nGGA\n", /line 1: a FASTA record must begin with ">", not with "My sequences"/],
  ["Run 7\n@a\nACGT\n+\nIIII\n", /line 1: a FASTQ record must begin with "@"/],
  ["@a\nAC\n+b\nII\n", /record 1 \("a"\), line 3: the title after "\+" differs/],
  ["@a\nAC\n+\nIII\n", /line 4: the quality is not as long/],
  ["@a\nAC\n+\nI\n@b\nAC\n+\nII\n", /record 1 \("a"\), line 5: the quality is not as long/],
  ["@a\nAC\n+\nII\n@b\nAC\n+\nI", /record 2 \("b"\), line 8: the file ends before the quality/],
  ["@a\nAC\n", /the file ends before the line with "\+"/],
  ["@a\nA C\n+\nIII\n", /line 2: the sequence has a space/],
  [GENBANK.slice(0, -5), /record 2 \("pTest"\), line \d+: the record is cut/],
  [GENBANK.replace("14 bp", "15 bp"), /LOCUS states 15 letters, but the sequence has 14/],
  [GENBANK.replace("ORIGIN", "CONTIG"), /no ORIGIN section/],
  ["My SMILES list\nCCO a\nCCN b\n", /line 1: "My SMILES list" looks like a title/],
  ["Monday\nMKT\nMAA\n", /line 1: "Monday" looks like a title/],
  ["sequence_id\nMKT\nMAA\n", /line 1: "sequence_id" looks like a title/],
  ["MKT\nACGT ACGT\n", /line 2: this is not FASTA.*pass format: "lines"/],
  ["P69905\nNM_000546.6\nQ9Y6K9\n", /a list of names or accessions/],
  ["CCO CCN CCCl\n", /line 1: the line holds several molecules/],
  ["CCO c1ccccc1\n", /line 1: the line holds several molecules/],
  ["seq,y\nGATTAC ATTACA TTACAG,1\nGATTAC GGGGGG,0\n", /line 3: some of the k-mers do not overlap/],
  ["id,peptide\na,K.AAAMEPTIDEK.L\n", /line 2: "K.AAAMEPTIDEK.L" has its neighbours/],
  [`id,seq\na,${"MKTAYIAKQR".repeat(4)}...\n`, /line 2: .* is cut short/],
  ["id,seq\na,Seq('MKTAYIAKQR')\n", /line 2: .* as Python prints it/],
  ["id,seq\na,MKTAYIAKQR\nb,GGSLLEAKQR\nc,not sequenced\n", /line 4: "not sequenced" is words/],
  ["```\nCCO\n```\n", /Markdown code fence/],
];

test("a broken file is refused, with the place and the cause", async () => {
  for (const [text, message] of BROKEN) await assert.rejects(recordsOf(text), failure("invalid-input", message), text);
  await assert.rejects(recordsOf("ACGT\n", { format: "genbank" }), failure("invalid-input", /not GenBank/));
});

test("the records before a broken one come first", async () => {
  for (const text of [
    "@a\nAC\n+\nII\nb\n",
    "id,smiles\na,CC\nb,C,C\nc,C\nd,C\n",
    'id,smiles\na,CC\n"b,C\n',
    "CC a\nC C O\n",
  ]) {
    const records = readRecords(Buffer.from(text), text.startsWith("CC") ? { format: "smi" } : {});
    assert.equal((await records.next()).value.id, "a");
    await assert.rejects(records.next(), failure("invalid-input"));
  }
});

test("other kinds of file are refused by name", async () => {
  for (const [content, name] of [
    [Buffer.from("\ufeff>a\nACGT\n", "utf16le"), /UTF-16/],
    [Buffer.from(">a\nACGTACGT\n", "utf16le"), /not UTF-8/],
    ["PK\x03\x04abc", /zip/],
    ["<!DOCTYPE html>\n<html>\n", /web page/],
    ['{"smiles":"CCO"}\n', /JSON/],
    ["@HD\tVN:1.6\n", /SAM/],
    [Buffer.from("\x89HDF\r\n\x1a\n\0\0\0\0", "latin1"), /HDF5 file, such as \.h5ad/],
    ["%%MatrixMarket matrix coordinate real general\n2 2 1\n1 1 5\n", /Matrix Market \(\.mtx\)/],
    ['chr1\tsrc\texon\t5\t9\t.\t+\t.\tgene_id "A";\n', /GTF/],
    ["chr1\t10\t20\nchr2\t5\t9\n", /BED/],
    ["1 10 20 ACTA\n", /BED/],
    ["chrom\tstart\tend\nchr1\t10\t20\n", /BED/],
    ["track name=genes\nchr1\t10\t20\tCAT\t0\t+\n", /BED/],
    ["ID   X1; SV 1; linear\n", /EMBL/],
    ["C\n  tool\n\n  1  0  0  0  0  0  0  0  0  0999 V2000\n", /SDF/],
  ]) {
    await assert.rejects(recordsOf(content), failure("unsupported", name));
  }
});

test("a wrong option is refused", async () => {
  await assert.rejects(recordsOf("C", { keepcase: true }), failure("invalid-argument", /nearest is "keepCase"/));
  await assert.rejects(recordsOf("C", { format: "fa" }), failure("invalid-argument", /"fasta"/));
});

test("titles gives each record's whole title", async () => {
  const { value } = await readRecords(Buffer.from(RECORD_FILES.fasta.text), { titles: true }).next();
  assert.deepEqual(value, { id: "one", sequence: "ACGTACGTNN", title: "one β first" });
});

test("a GenBank record with an unknown accession is named by its locus", async () => {
  const text = lines("LOCUS       pDemo    2 bp", "ACCESSION   unknown", "ORIGIN", "        1 ac", "//");
  assert.deepEqual(await recordsOf(text), [["pDemo", "AC"]]);
});
