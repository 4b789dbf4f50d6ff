import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { startWorker } from "../support/web-worker.js";
import { cellsIn, fixture, FIXTURES, FOLDER, load } from "./support.js";

const bytesOf = (...names) => Object.fromEntries(names.map((name) => [name, [...readFileSync(fixture(name))]]));
const DICTIONARIES = bytesOf(...readdirSync(FIXTURES).filter((name) => name.includes("gc104M")));

test("a browser gives Node's rows, and fetches h5wasm only for an HDF5 file", async (t) => {
  const tokenizer = await load("geneformer-v2");
  const cells = await cellsIn(fixture("cells.h5ad"), { layer: "counts" });
  const expected = cells.map((cell) => [...tokenizer.encode(cell).ids]);

  const { page, worker, fetched, entryUrl } = await startWorker(t, new URL("worker.js", import.meta.url));
  const encode = (thread, ...args) => thread.evaluate((args) => globalThis.encode(...args), [DICTIONARIES, ...args]);
  const hasH5wasm = () => fetched.some(({ moduleIds }) => moduleIds.some((id) => id.includes("h5wasm")));

  const folder = Object.fromEntries(Object.entries(FOLDER).map(([name, text]) => [name, [...Buffer.from(text)]]));
  assert.deepEqual(await encode(worker, folder), expected);
  assert.equal(hasH5wasm(), false);
  const h5ad = bytesOf("cells.h5ad");
  assert.deepEqual(await encode(worker, h5ad, { layer: "counts" }), expected);
  assert.equal(hasH5wasm(), true);
  await assert.rejects(encode(worker, { "cut.h5ad": h5ad["cells.h5ad"].slice(0, 5000) }), /cut\.h5ad.*cut or damaged/);

  await page.evaluate((url) => import(url).then(() => {}), entryUrl);
  assert.deepEqual(await encode(page, h5ad, { layer: "dense" }), expected);
});
