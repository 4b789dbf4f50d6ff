import assert from "node:assert/strict";
import { test } from "node:test";
import { exportTokenizer } from "scitok/train";
import { seeded } from "../support/random.js";
import { bundle, startWorker } from "../support/web-worker.js";
import { fastaOf, train } from "./support.js";

test("only scitok/train holds the trainer's module", async () => {
  const holdsTrainer = async (entry) =>
    (await bundle(import.meta.resolve(entry))).some(({ moduleIds }) =>
      moduleIds.some((id) => id.includes("module-train")),
    );
  assert.deepEqual(await Promise.all(["scitok", "scitok/io", "scitok/train"].map(holdsTrainer)), [false, false, true]);
});

test("a Web Worker trains what Node does, and a message can abort it", async (t) => {
  const { worker } = await startWorker(t, new URL("worker.js", import.meta.url));
  const genome = seeded(1).text("ACGT", 50_000);
  const files = await worker.evaluate((fasta) => globalThis.train(fasta, 300), fastaOf([genome]));
  assert.deepEqual(files, exportTokenizer(await train([genome], { vocabSize: 300 })));
  assert.equal(await worker.evaluate((sequence) => globalThis.trainUntilMessage(sequence), genome), "AbortError");
});
