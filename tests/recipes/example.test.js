// Builds examples/mutation-map with Vite, and uses it in Chromium.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { build } from "vite";
import { launchChromium } from "../../scripts/chromium.js";
import { serveFolder } from "../support/server.js";
import { pathOf } from "./browser.js";
import { RECORDED } from "./recorded.js";

const outDir = mkdtempSync(path.join(tmpdir(), "scitok-example-"));
const ort = pathOf("node_modules/onnxruntime-web/dist");
// These stand in for the example's own `npm install`.
const alias = [
  { find: "scitok/builtin", replacement: pathOf("../../js/dist/builtin.js") },
  { find: "scitok/outputs", replacement: pathOf("../../js/dist/outputs/index.js") },
  { find: "onnxruntime-web/wasm", replacement: `${ort}/ort.wasm.bundle.min.mjs` },
  { find: "onnxruntime-web", replacement: ort },
];
await build({ root: pathOf("../../examples/mutation-map"), logLevel: "error", resolve: { alias }, build: { outDir } });
const [server, browser] = await Promise.all([serveFolder(outDir), launchChromium()]);
after(async () => {
  await Promise.all([browser.close(), server.close()]);
  rmSync(outDir, { recursive: true });
});

const page = await browser.newPage();
await page.goto(server.url);
const MODEL = pathOf("models/esm2/onnx/model.onnx");
const button = (name) => page.getByRole("button", { name, exact: true });

async function start(protein, model = MODEL) {
  await page.getByLabel("ESM-2 model").setInputFiles(model);
  await page.getByLabel("Protein").fill(protein);
  await button("Scan").click();
}

async function finalStatus() {
  await button("Scan").and(page.locator(":enabled")).waitFor();
  return page.getByRole("status").textContent();
}

const cellTitles = () => page.locator("td[title]").evaluateAll((cells) => cells.map(({ title }) => title));

test("a pasted record gives a heat map of PyTorch's scores", async () => {
  await start(">a protein\n1 mkt\nay*\n");
  assert.match(await finalStatus(), /Red is less likely/);
  const expected = [..."ACDEFGHIKLMNPQRSTVWY"].flatMap((letter, column) =>
    [..."MKTAY"].map((own, row) => `${own}${row + 1}${letter}: ${RECORDED.scan[20 * row + column].toFixed(2)}`),
  );
  assert.deepEqual(await cellTitles(), expected);
});

test("a bad protein or model is said, and a long scan can be stopped", async () => {
  await start("MKJAY");
  assert.match(await finalStatus(), /"J" at position 3/);
  assert.deepEqual(await cellTitles(), []);
  await start("MKTAY", pathOf("models/solubility/onnx/model.onnx"));
  assert.match(await finalStatus(), /must give a vector for each token/);
  await start("MKTAY".repeat(1000));
  await page.getByText("of 5000 residues").waitFor();
  await button("Stop").click();
  assert.equal(await finalStatus(), "Stopped.");
});
