// Regions, windows by position, and labels.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { loadTokenizer } from "scitok";
import { A, B } from "../io/examples.js";
import { lines, recordedReference } from "../io/support.js";
import { BINS, folderWith, jsonLines, readNpyFolder, scitok } from "./support.js";

const nucel = await loadTokenizer("nucel", { onWarning() {} });
const idsOf = (bases) => [...nucel.encode(bases)];

async function encode(words, options) {
  const { status, stdout, stderr } = await scitok(`encode ${words}`, options);
  assert.equal(status, 0, stderr);
  return { rows: jsonLines(stdout), stderr };
}

test("regions are those of bedtools getfasta -s", async (t) => {
  const { bed, fasta, regions } = recordedReference();
  const cwd = folderWith(t, { "r.bed": lines(...bed), "g.fa": fasta });
  const { rows } = await encode("-m nucel --regions r.bed g.fa", { cwd });
  assert.deepEqual(
    rows,
    regions.map((bases, i) => ({ id: `r${i}`, input_ids: idsOf(bases.toUpperCase()) })),
  );
});

test("windows go by position, up to the first that reaches the end", async () => {
  const input = ">a\nACGTACGTAC\n>b\nGG\n";
  for (const [flags, places] of [
    ["--window-bases 4", "a0-4 a4-8 a8-10 b0-2"],
    ["--window-bases 5", "a0-5 a5-10 b0-2"],
    ["--window-bases 6 --step-bases 3", "a0-6 a3-9 a6-10 b0-2"],
    ["--window-bases 2 --step-bases 5", "a0-2 a5-7 b0-2"],
  ]) {
    const { rows } = await encode(`-m nucel ${flags}`, { input });
    assert.equal(rows.map(({ id, start, end }) => `${id}${start}-${end}`).join(" "), places);
    for (const { id, start, end, input_ids } of rows)
      assert.deepEqual(input_ids, idsOf({ a: "ACGTACGTAC", b: "GG" }[id].slice(start, end)));
  }
});

test("windows and regions with too much N are left out and counted", async (t) => {
  const cwd = folderWith(t, { "g.fa": ">c\nACGNnnNAACGT\n", "r.bed": "c 3 8 gap 1 +\nc 8 12 gene 0.5 -\n" });
  const windows = await encode("-m nucel --window-bases 4 --max-n 0.25 g.fa", { cwd });
  assert.deepEqual(
    windows.rows.map(({ start }) => start),
    [0, 8],
  );
  assert.match(windows.stderr, /left out 1 window with more N than 0.25/);
  const regions = await encode("-m nucel --regions r.bed --max-n 0 --label score g.fa", { cwd });
  assert.deepEqual(regions.rows, [{ id: "gene", score: 0.5, input_ids: idsOf("ACGT") }]);
  assert.match(regions.stderr, /left out 1 region/);
});

test("a label stays with its row, whatever is skipped or cut", async (t) => {
  // Each row's label is its number, and some rows are empty, comments, lossy or all N.
  const sequenceOf = (i) => (i % 7 === 0 ? "NNNNNN" : i % 5 === 0 ? "AC?TAC" : "ACGT".repeat(1 + (i % 3)));
  const table = Array.from(
    { length: 3000 },
    (_, i) => `${i % 11 ? "" : ",,,\n# note\n"}r${i},${sequenceOf(i)},${i},"t,${i}"`,
  );
  const cwd = folderWith(t, { "t.csv": lines("name,seq,y,tag", ...table) });
  const common = "-m nucel --label y --keep tag --skip-lossy t.csv";
  for (const flags of ["", " --windows --max-length 4", " --window-bases 5 --max-n 0.5 --threads 2"]) {
    const { rows } = await encode(common + flags, { cwd });
    assert.ok(rows.length > 2000);
    for (const { id, y, tag, start, end, input_ids } of rows) {
      assert.deepEqual([id, tag, input_ids], [`r${y}`, `t,${y}`, idsOf(sequenceOf(y).slice(start, end))]);
    }
    await encode(`${common}${flags} --format npy -o out`, { cwd });
    assert.deepEqual(readNpyFolder(path.join(cwd, "out")), rows);
  }
});

test("a label is a number or null, and a kept cell is text", async () => {
  const { rows, stderr } = await encode("-m esm2 --label y --keep ID", {
    input: "id;seq;y\n01;MK;-1,5\n02;MK;\n03;MK;NA\n",
  });
  assert.deepEqual(
    rows.map(({ ID, y }) => [ID, y]),
    [
      ["01", -1.5],
      ["02", null],
      ["03", null],
    ],
  );
  assert.match(stderr, /1 missing-value marker among the labels/);
});

test("a label of an expression table is no gene", async () => {
  const input = lines(`sample,${A},${B},age`, "s1,1,2,61");
  const [labelled] = (await encode(`${BINS} --label age`, { input })).rows;
  const [plain] = (await encode(BINS, { input: lines(`sample,${A},${B}`, "s1,1,2") })).rows;
  assert.deepEqual(labelled, { ...plain, age: 61 });
});

test("the column of second sequences is no candidate for the first", async () => {
  const { rows, stderr } = await encode("-m esm2 --pair-column light", {
    input: "heavy,light\nEVQLVESGGG,DIQMTQSPSS\n",
  });
  const esm2 = await loadTokenizer("esm2");
  assert.deepEqual(rows[0].input_ids, [...esm2.encode("EVQLVESGGG", { pair: "DIQMTQSPSS" })]);
  assert.match(stderr, /sequences from column "heavy", second sequences from column "light"/);
});

test("a wrong flag or file is refused, with its cause", async (t) => {
  const cwd = folderWith(t, {
    "g.fa": ">c\nACGT\n",
    "r.bed": "c\t0\t2\nc\t1\t5\n",
    "t.csv": "seq,y,start\nACGT,1,0\nACGT,high,0\n",
  });
  for (const [words, status, message] of [
    ["--regions r.bed g.fa", 1, /r.bed: line 2: the region ends at 5, past the end of "c"/],
    ["--regions r.bed g.fa -o r.bed", 2, /would replace the input r.bed/],
    ["--label y t.csv", 1, /t.csv: record 2, line 3: "high" in column "y" is not a number/],
    ["--label z t.csv", 1, /t.csv: line 1: there is no column "z"/],
    ["--label y g.fa", 1, /g.fa: --label needs a table/],
    ["--keep start t.csv", 2, /"start" would collide/],
    ["--keep y --label y t.csv", 2, /both --keep and --label/],
    ["--window-bases 0 g.fa", 2, /a whole number from 1/],
    ["--step-bases 2 g.fa", 2, /is for --window-bases/],
    ["--window-bases 2 --windows g.fa", 2, /cannot be used with --windows/],
    ["--max-n 10 g.fa", 2, /from 0 to 1/],
  ]) {
    const result = await scitok(`encode -m nucel ${words}`, { cwd });
    assert.equal(result.status, status, words);
    assert.match(result.stderr, message);
  }
});
