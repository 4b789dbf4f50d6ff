// Runs each command of docs/recipes.md on small files.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { folderWith, jsonLines, scitok } from "../cli/support.js";

const PAGE = readFileSync(new URL("../../docs/recipes.md", import.meta.url), "utf8");
const COMMANDS = Array.from(PAGE.matchAll(/^scitok (.*)$/gm), ([, words]) => words);

const FILES = {
  "genome.fa.gz": gzipSync(`>chr1\n${"ACGT".repeat(250)}${"N".repeat(1000)}${"TTGA".repeat(250)}\n`),
  "calls.vcf.gz": gzipSync(
    "##fileformat=VCFv4.3\n#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\nchr1\t501\trs1\tA\tG\t.\t.\t.\n",
  ),
  "peaks.bed": "chr1\t0\t12\tpeak1\n",
  "protein.fa": ">P1\nMKTAY\n",
  "assay.csv": "mutant,DMS_score\nK2A,-1.5\n",
  "molecules.csv": "id,smiles,activity,split\nm1,CCO,0.5,train\nm2,CC?!C,1,train\nm3,c1ccccc1,2,test\n",
  "antibodies.csv": "name,heavy,light\nab1,EVQ,DIQ\n",
};

const picked = (lines, ...keys) => lines.map((line) => keys.map((key) => line[key]));

/** By the last word of each command. `read` gives the lines of a file that it wrote. */
const CHECKS = {
  "alleles.jsonl": (read) =>
    // 300 bases are fifty 6-mers, which follow the class token.
    assert.deepEqual(picked(read("alleles.jsonl"), "id", "start", "end", "alt_changed"), [["rs1", 200, 801, [51, 52]]]),
  "mutants.jsonl": (read) =>
    assert.deepEqual(picked(read("mutants.jsonl"), "id", "alt_ids", "DMS_score"), [
      ["K2A", [0, 20, 5, 11, 5, 19, 2], -1.5],
    ]),
  "train.jsonl"(read) {
    assert.deepEqual(picked(read("train.jsonl"), "id", "activity", "split"), [
      ["m1", 0.5, "train"],
      ["m3", 2, "test"],
    ]);
    assert.deepEqual(new Set(picked(read("lost.jsonl"), "id").flat()), new Set(["m2"]));
  },
  "peaks.jsonl": (read) =>
    assert.deepEqual(
      read("peaks.jsonl").map(({ id, input_ids }) => [id, input_ids.length]),
      [["peak1", 3]],
    ),
  "windows.jsonl": (read) =>
    assert.deepEqual(picked(read("windows.jsonl"), "start", "end"), [
      [0, 1000],
      [2000, 3000],
    ]),
  "pairs.jsonl": (read) =>
    assert.deepEqual(picked(read("pairs.jsonl"), "id", "input_ids"), [["ab1", [2, 9, 8, 18, 3, 14, 11, 18, 3]]]),
  "genome.fa.gz": (_, stdout) => assert.match(stdout, /nucleotide-transformer-v2.*hyenadna +3,001.*evo2 +3,000/s),
};

const lastWordOf = (words) => words.split(" ").at(-1);

test("every command has a check", () => assert.deepEqual(COMMANDS.map(lastWordOf), Object.keys(CHECKS)));

for (const words of COMMANDS) {
  test(`scitok ${words}`, async (t) => {
    const cwd = folderWith(t, FILES);
    const { status, stdout, stderr } = await scitok(words, { cwd, env: { HF_HUB_OFFLINE: "1" } });
    assert.equal(status, 0, stderr);
    CHECKS[lastWordOf(words)]((file) => jsonLines(readFileSync(path.join(cwd, file), "utf8")), stdout);
  });
}
