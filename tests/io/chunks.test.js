// However a stream is cut into chunks, it reads the same.
import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { seeded } from "../support/random.js";
import { A, EXPRESSION_FILES, RECORD_FILES } from "./examples.js";
import { bgzipBlocks, cutAt, lines, recordsOf, samplesOf } from "./support.js";

const valuesOf = async (source) => (await samplesOf(source)).map(({ id, values }) => [id, values]);
const windows = (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`;

const FILES = [
  ...Object.entries(RECORD_FILES).map(([name, { text, records }]) => [name, text, recordsOf, records]),
  ...Object.entries(EXPRESSION_FILES).map(([name, { text, samples }]) => [name, text, valuesOf, samples]),
];

for (const [name, text, read, expected] of FILES) {
  test(`${name}, cut at each byte`, async () => {
    for (const bytes of [Buffer.from(windows(text)), gzipSync(text)]) {
      for (let at = 0; at <= bytes.length; at++) assert.deepEqual(await read(cutAt(bytes, [at])), expected, `at ${at}`);
      assert.deepEqual(await read(cutAt(bytes, bytes.keys())), expected);
    }
  });
}

// These are far longer than the sample that tells the layout, so most cuts fall where the text is streamed.
const COUNT = 2500;
const random = seeded(4);
const many = (make) => Array.from({ length: COUNT }, (_, i) => make(i));
const reads = many((i) => [`ré${i}`, `A${random.upTo("ACGT", 70)}`]);
const molecules = many((i) => [
  `${i} ${random.upTo(["é", ",", '"', "x\ny", "蛋"], 9)}.`,
  `C${random.upTo("CNO=", 50)}`,
]);
const values = many(() => random.below(1e9) / 64);
const wrapped = (sequence) => sequence.match(/.{1,25}/g);
const quote = (cell) => `"${cell.replaceAll('"', '""')}"`;

const LONG_FILES = [
  ["fasta", reads.flatMap(([id, bases]) => [`>${id}`, ...wrapped(bases)]), recordsOf, reads],
  [
    "fastq",
    reads.flatMap(([id, bases]) => [`@${id}`, ...wrapped(bases), "+", ...wrapped("@".repeat(bases.length))]),
    recordsOf,
    reads,
  ],
  [
    "genbank",
    reads.flatMap(([id, bases]) => [`LOCUS  ${id} ${bases.length} bp`, "ORIGIN", `  1 ${bases}`, "//"]),
    recordsOf,
    reads,
  ],
  [
    "smi",
    molecules.map(([, smiles], i) => `${smiles} é${i}`),
    recordsOf,
    molecules.map(([, smiles], i) => [`é${i}`, smiles]),
  ],
  ["lines", reads.map(([, bases]) => bases), recordsOf, reads.map(([, bases], i) => [String(i + 1), bases])],
  ["csv", ["id,smiles", ...molecules.map(([id, smiles]) => `${quote(id)},${smiles}`)], recordsOf, molecules],
  [
    "quoted cells with a space after them",
    ["id,sequence", ...reads.map(([id, bases]) => `${id},"${bases}" `)],
    recordsOf,
    reads,
  ],
  ["tsv", ["id\tsequence", ...reads.map((read) => read.join("\t"))], recordsOf, reads],
  [
    "samples in columns",
    ["gene,s", ...values.map((value, i) => `a long gene name ${i},${value}`)],
    valuesOf,
    [["s", values]],
  ],
  [
    "samples in rows",
    [`sample,${A}`, ...values.map((value, i) => `a long sample name ${i},${value}`)],
    valuesOf,
    values.map((value, i) => [`a long sample name ${i}`, [value]]),
  ],
];

function randomCuts(length, longest) {
  const cuts = [];
  for (let at = 0; (at += random.below(longest + 1)) < length;) cuts.push(at);
  return cuts;
}

for (const [name, texts, read, expected] of LONG_FILES) {
  test(`a long file of ${name}, cut at random`, async () => {
    const text = windows(lines(...texts));
    const plain = Buffer.from(text);
    assert.ok(plain.length > 2 ** 16);
    for (const [bytes, longest] of [
      [plain, 16],
      [plain, 5000],
      [gzipSync(text), 100],
      [Buffer.concat(bgzipBlocks(text, 3000)), 100],
    ]) {
      assert.deepEqual(await read(cutAt(bytes, randomCuts(bytes.length, longest))), expected);
    }
  });
}

test("a fault has the same place however the stream is cut", async () => {
  const csv = ["id,smiles", ...many(() => '"two\nlines",CCCCCCCCCCCCCCCCCCCC'), "a,b,c"];
  const fasta = [...many(() => ">a\nACGTACGTACGTACGTACGTACGT"), ">b", "A>"];
  for (const texts of [csv, fasta]) {
    const bytes = Buffer.from(windows(lines(...texts)));
    const message = new RegExp(`record ${COUNT + 1}\\b.*, line ${2 * COUNT + 2}:`);
    for (const longest of [16, 1e6])
      await assert.rejects(recordsOf(cutAt(bytes, randomCuts(bytes.length, longest))), { message });
  }
});
