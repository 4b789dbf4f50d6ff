import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { exportTokenizer } from "scitok/train";
import { build } from "vite";
import { launchChromium } from "../../scripts/chromium.js";
import { seeded } from "../support/random.js";
import { startServer } from "../support/server.js";
import { fastaOf, train } from "./support.js";

async function bundle(entry) {
  const lib = { entry: fileURLToPath(entry), formats: ["es"], fileName: "entry" };
  const [{ output }] = await build({ configFile: false, logLevel: "error", build: { write: false, lib } });
  return output;
}

test("only scitok/train holds the trainer's module", async () => {
  const holdsTrainer = async (entry) =>
    (await bundle(import.meta.resolve(entry))).some(({ moduleIds }) => moduleIds.some((id) => id.includes("module-train")));
  assert.deepEqual(await Promise.all(["scitok", "scitok/io", "scitok/train"].map(holdsTrainer)), [false, false, true]);
});

test("a Web Worker trains what Node does, and a message can abort it", async (t) => {
  const chunks = await bundle(new URL("worker.js", import.meta.url));
  const server = await startServer(({ url }, response) => {
    const chunk = chunks.find(({ fileName }) => url === `/${fileName}`);
    response.writeHead(200, { "content-type": chunk ? "text/javascript" : "text/html" }).end(chunk?.code ?? "");
  });
  t.after(() => server.close());
  const browser = await launchChromium();
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(server.url);
  const start = (file) =>
    new Promise((onmessage, onerror) =>
      Object.assign((window.worker = new Worker(file, { type: "module" })), { onmessage, onerror }),
    ).then(() => {});
  const [worker] = await Promise.all([page.waitForEvent("worker"), page.evaluate(start, chunks[0].fileName)]);

  const genome = seeded(1).text("ACGT", 50_000);
  const files = await worker.evaluate((fasta) => globalThis.train(fasta, 300), fastaOf([genome]));
  assert.deepEqual(files, exportTokenizer(await train([genome], { vocabSize: 300 })));
  assert.equal(await worker.evaluate((sequence) => globalThis.trainUntilMessage(sequence), genome), "AbortError");
});
