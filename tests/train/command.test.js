import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { loadTokenizer } from "scitok";
import { exportTokenizer } from "scitok/train";
import { folderWith, jsonLines, scitok } from "../cli/support.js";
import { seeded } from "../support/random.js";
import { fastaOf, train } from "./support.js";

const GENOME = seeded(1).text("ACGT", 60_000);
const FILES = { "genome.fa": fastaOf([GENOME]), "protein.fa": fastaOf(["MSTKELAERLGV"]), "empty.fa": "" };

const contentsOf = (...folder) =>
  Object.fromEntries(
    readdirSync(path.join(...folder)).map((name) => [name, readFileSync(path.join(...folder, name), "utf8")]),
  );

test("train writes the library's files, which encode reads, and ends with a table", async (t) => {
  const cwd = folderWith(t, FILES);
  const { status, stdout, stderr } = await scitok("train --vocab-size 100 -o out genome.fa", { cwd });
  assert.deepEqual([status, stderr], [0, ""]);
  assert.match(stdout, /Vocabulary +Letters per token +Hardly used\n +16 +1\.\d\d +0\.0%\n/);
  assert.match(stdout, /on 6,000 held-out letters/);
  const tokenizer = await train([GENOME], { vocabSize: 100 });
  assert.deepEqual(contentsOf(cwd, "out"), exportTokenizer(tokenizer));
  const [row] = jsonLines((await scitok("encode -m ./out", { cwd, input: ">r\ngattacaNGATTACA\n" })).stdout);
  assert.deepEqual(row.input_ids, [...tokenizer.inspect("GATTACANGATTACA").ids]);
});

test("train reads standard input, and says when it takes a sample", async (t) => {
  const words = "train --method kmers --k 3 --max-letters 5000 -o out";
  const { stdout } = await scitok(words, { cwd: folderWith(t), input: FILES["genome.fa"] });
  assert.match(stdout, /even sample of 5,000\.\nWrote 73 tokens/);
});

test("a failure names its cause, and leaves an existing folder as it was", async (t) => {
  const cwd = folderWith(t, FILES);
  await scitok("export -m esm2 -o out", { cwd });
  writeFileSync(path.join(cwd, "out", "notes.txt"), "mine");
  const before = contentsOf(cwd, "out");
  const failures = [
    ["train --vocab-size 100 -o out empty.fa", 1, /no sequence|empty/],
    ["train --vocab-size 8 -o out genome.fa", 2, /--vocab-size is 8, but .* need a vocabulary of 9/],
    ["train --vocab-size 100 -o out genome.fa protein.fa", 1, /protein.fa: record "r1" is a protein.*--kind dna/],
    ["train --vocab-size 100 genome.fa", 2, /-o FOLDER/],
    ["export -m dnabert -o out", 1, /k-mers that overlap/],
    ["export -m ./out -o out", 2, /the model's own files/],
  ];
  for (const [words, status, message] of failures) {
    const result = await scitok(words, { cwd });
    assert.equal(result.status, status, words);
    assert.match(result.stderr, message);
  }
  assert.deepEqual(contentsOf(cwd, "out"), before);

  await scitok("export -m gpn -o out", { cwd });
  assert.deepEqual(contentsOf(cwd, "out"), { ...exportTokenizer(await loadTokenizer("gpn")), "notes.txt": "mine" });
});

test("a folder with another tokenizer's files is refused", async (t) => {
  const cwd = folderWith(t);
  mkdirSync(path.join(cwd, "old"));
  writeFileSync(path.join(cwd, "old", "special_tokens_map.json"), "{}");
  assert.match((await scitok("export -m esm2 -o old", { cwd })).stderr, /holds another tokenizer's special_tokens_map/);
  assert.deepEqual(readdirSync(path.join(cwd, "old")), ["special_tokens_map.json"]);
});

test("too little memory is an error with advice", async (t) => {
  const cwd = folderWith(t, { "long.fa": fastaOf(Array(100).fill(GENOME)) });
  const nodeFlags = ["--wasm-max-mem-pages=512"];
  const { status, stderr } = await scitok("train --vocab-size 100 -o out long.fa", { cwd, nodeFlags });
  assert.equal(status, 1);
  assert.match(stderr, /too little memory.*pass a smaller --max-letters/);
  assert.deepEqual(readdirSync(cwd), ["long.fa"]);
});
