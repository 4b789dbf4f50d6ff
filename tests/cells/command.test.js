import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { parquetReadObjects } from "hyparquet";
import { folderWith, jsonLines, readNpyFolder, scitok } from "../cli/support.js";
import { BARCODES, COUNTS, EXPECTED, fixture, FIXTURES, FOLDER, h5adFile, SYMBOLS } from "./support.js";

const run = (command, model, ...words) =>
  scitok([command, "-m", model, "--set", `from=${FIXTURES}`, ...words], { env: { HF_HUB_OFFLINE: "1" } });
const V1_ROWS = BARCODES.map((id, row) => ({ id, input_ids: EXPECTED["geneformer-v1"][row] })).toSpliced(3, 1);

test("encode writes a row for each cell of a 10x folder, as JSON Lines and as npy", async (t) => {
  const folder = folderWith(t, FOLDER);
  const { stdout, stderr } = await run("encode", "geneformer-v1", folder);
  assert.deepEqual(jsonLines(stdout), V1_ROWS);
  assert.match(stderr, /11 cells.*unknown to this model: 20 of 90 genes/s);
  await run("encode", "geneformer-v1", "--format", "npy", "-o", path.join(folder, "out"), folder);
  assert.deepEqual(readNpyFolder(path.join(folder, "out")), V1_ROWS);
});

test("scGPT's rows have values, and Cell2Sentence's have text", async () => {
  const file = fixture("cells.h5ad");
  const [row] = jsonLines(
    (await run("encode", "scgpt", "--verbatim", "--layer", "counts", "--label", "age", file)).stdout,
  );
  const [{ ids, seed0 }] = EXPECTED.scgpt;
  assert.deepEqual(row, { id: "cell-0", age: 30, input_ids: [81, ...ids], values: [-2, ...seed0] });
  const { stdout } = await scitok(["encode", "-m", "cell2sentence", "--verbatim", "--layer", "counts", file]);
  assert.deepEqual(
    jsonLines(stdout),
    BARCODES.map((id, at) => ({ id, text: EXPECTED.cell2sentence[at] })),
  );
});

test("cells get padding and splits, in Parquet too", async (t) => {
  const output = path.join(folderWith(t), "cells.parquet");
  const flags = ["--verbatim", "--layer=counts", "--max-length=100", "--pad", "--holdout=test=cell-0", "-o", output];
  await run("encode", "scgpt", ...flags, fixture("cells.h5ad"));
  const [first, second] = await parquetReadObjects({ file: new Uint8Array(readFileSync(output)).buffer });
  const [{ ids, seed0 }] = EXPECTED.scgpt;
  const padding = (value) => Array(99 - ids.length).fill(value);
  assert.deepEqual([first.split, second.split], ["test", "train"]);
  assert.deepEqual(first.values, [-2, ...seed0, ...padding(-2)]);
  assert.deepEqual(first.attention_mask, [...Array(1 + ids.length).fill(1), ...padding(0)]);
});

test("logged values are refused with the flag that settles it", async () => {
  const { status, stdout, stderr } = await run("encode", "geneformer-v2", fixture("cells.h5ad"));
  assert.deepEqual([status, stdout], [1, ""]);
  assert.match(stderr, /cell 1 \("cell-0"\).*needs raw counts.*--layer counts/);
});

test("the bytes follow the seed, and not the threads", async () => {
  const rows = Array.from({ length: 30_000 }, (_, row) => COUNTS[row % COUNTS.length]);
  const file = await h5adFile(rows, { var: { symbol: SYMBOLS } });
  const [one, three, reseeded] = await Promise.all(
    ["--threads=1", "--threads=3", "--seed=1"].map((flag) => run("encode", "scgpt", "--max-length=5", flag, file)),
  );
  assert.equal(jsonLines(one.stdout).length, 27_500);
  assert.deepEqual(three, one);
  assert.notEqual(reseeded.stdout, one.stdout);
});

test("stats counts the genes that are unknown and the cells over the limit, and presets lists the models", async () => {
  const { stdout } = await run("stats", "geneformer-v1", "--json", "--max-length", "40", fixture("cell-ranger.h5"));
  const [{ records, tokens, lost, overLimit }] = JSON.parse(stdout);
  const lengths = V1_ROWS.map(({ input_ids }) => input_ids.length);
  assert.deepEqual(
    { records, tokens, lost, overLimit },
    {
      records: 11,
      tokens: lengths.reduce((a, b) => a + b),
      lost: COUNTS.flatMap((row) => row.slice(70)).filter(Boolean).length,
      overLimit: lengths.filter((length) => length > 40).length,
    },
  );
  const sentences = await scitok(["stats", "-m", "cell2sentence", "--json", fixture("cell-ranger.h5")]);
  assert.equal(JSON.parse(sentences.stdout)[0].tokens, COUNTS.flat().filter(Boolean).length);
  assert.match((await scitok("presets")).stdout, /geneformer-v1.*geneformer-v2.*scgpt.*cell2sentence/s);
});
