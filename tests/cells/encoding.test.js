// Files of cells as streams of rows.
import assert from "node:assert/strict";
import { test } from "node:test";
import { encodeCells, runCellJob } from "scitok/cells";
import { all, BARCODES, COUNTS, EXPECTED, fixture, h5adFile, load, SYMBOLS } from "./support.js";

const [v2, scgpt] = await Promise.all([load("geneformer-v2"), load("scgpt")]);
const problems = ({ summary }) => Object.fromEntries(summary.notes.map(({ code, problem }) => [code, problem]));
const sum = (counts) => counts.reduce((a, b) => a + b, 0);

test("gives a row for each cell that has a known gene, and says what the model does not see", async () => {
  const stream = encodeCells(v2, fixture("cell-ranger.h5"));
  assert.deepEqual(
    (await all(stream)).map(({ id, ids }) => [id, [...ids]]),
    BARCODES.map((id, row) => [id, EXPECTED["geneformer-v2"][row]]).toSpliced(3, 1),
  );
  const share = Math.round((100 * sum(COUNTS.flatMap((row) => row.slice(72)))) / sum(COUNTS.flat()));
  assert.deepEqual(problems(stream), {
    "gene-names": 'the genes are named by the column "id"',
    "not-genes": "left out as no genes: 1 feature",
    "merged-genes": "added to another of the same gene: 2 columns",
    "unknown-genes": `unknown to this model: 18 of 90 genes, with ${share}% of all counts`,
    "empty-cells": 'left out as empty, with no gene that this model knows: 1 cell (first "cell-3")',
  });
});

test("only Geneformer obeys filter_pass", async () => {
  const file = await h5adFile(COUNTS.slice(0, 3), {
    obs: { filter_pass: Int8Array.of(1, 0, 1) },
    var: { symbol: SYMBOLS },
  });
  const stream = encodeCells(v2, file);
  assert.deepEqual(
    (await all(stream)).map(({ id }) => id),
    ["cell-0", "cell-2"],
  );
  assert.match(problems(stream)["filtered-cells"], /1 cell \(first "cell-1"\)/);
  assert.equal((await all(encodeCells(scgpt, file))).length, 3);
});

test("pads scGPT's values, and carries fields and splits", async () => {
  const options = { maxLength: 4, pad: true, keep: ["cell_type"], label: ["age"], holdout: { test: ["cell-4"] } };
  const rows = await all(encodeCells(scgpt, fixture("cells.h5ad"), options));
  const { ids, values, attentionMask, fields, split } = rows[3];
  assert.deepEqual([...ids], [81, ...EXPECTED.scgpt[4].ids, 80, 80]);
  assert.deepEqual([values[0], values[2], values[3], ...attentionMask], [-2, -2, -2, 1, 1, 0, 0]);
  assert.deepEqual([fields, split, rows[0].split], [{ cell_type: "T", age: null }, "test", "train"]);
});

const MANY = Array.from({ length: 2000 }, (_, row) => COUNTS[row % COUNTS.length]);

/** Takes every other job, and answers late. */
function someWorkers(tokenizer) {
  let [offers, latest] = [0, Promise.resolve()];
  const answer = async (job) => structuredClone(await runCellJob(tokenizer, structuredClone(job)));
  return { capacity: 2, offer: (job) => (offers++ % 2 ? (latest = latest.then(() => answer(job))) : undefined) };
}

test("rows and notes do not depend on workers", async () => {
  const file = await h5adFile(MANY, { var: { symbol: SYMBOLS } });
  const [alone, shared] = [undefined, someWorkers(scgpt)].map((workers) =>
    encodeCells(scgpt, file, { maxLength: 20, workers }),
  );
  assert.deepEqual(await all(shared), await all(alone));
  assert.deepEqual(shared.summary, alone.summary);
  assert.equal(alone.summary.rows, 2000 - 167);
});

test("the first bad cell is named, whichever thread met it", async () => {
  const file = await h5adFile(MANY.with(700, COUNTS[0].with(1, 0.5)).with(1100, COUNTS[0].with(1, -1)));
  for (const workers of [undefined, someWorkers(v2)]) {
    const message = /h5ad: cell 701 \("cell-700"\): "ENSG00000000002" has the value 0.5/;
    await assert.rejects(all(encodeCells(v2, file, { workers })), { code: "lossy", message });
  }
});

test("an abort ends the stream", async () => {
  const controller = new AbortController();
  const options = { signal: controller.signal, onProgress: () => controller.abort() };
  await assert.rejects(all(encodeCells(v2, await h5adFile(MANY), options)), { name: "AbortError" });
});
