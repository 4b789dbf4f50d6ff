// Runs each module of docs/recipes.md in Chromium, with the real onnxruntime-web and transformers.js.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "vite";
import { launchChromium } from "../../scripts/chromium.js";
import { startServer, staticFiles } from "../support/server.js";
import { TINY_MODEL } from "./tiny-model.js";

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const RECIPES = Array.from(
  readFileSync(pathOf("../../docs/recipes.md"), "utf8").matchAll(/^```js\n(.*?)^```/gms),
  ([, code]) => code,
);

const IMPORTS = {
  scitok: "/scitok/index.js",
  "scitok/io": "/scitok/io.js",
  "onnxruntime-web": "/ort/ort.min.mjs",
  "@huggingface/transformers": "/packages/@huggingface/transformers/dist/transformers.web.js",
  // What transformers.js imports.
  "onnxruntime-web/webgpu": "/ort/ort.webgpu.min.mjs",
  "onnxruntime-common": "/packages/onnxruntime-common/dist/esm/index.js",
};

let browser, server;

before(async () => {
  const entry = { index: pathOf("../../js/dist/index.js"), io: pathOf("../../js/dist/io/index.js") };
  const lib = { entry, formats: ["es"], fileName: (_, name) => `${name}.js` };
  const [{ output }] = await build({ configFile: false, logLevel: "error", build: { write: false, lib } });
  const files = {
    "/": `<!doctype html><script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>`,
    "/models/esm2/config.json": JSON.stringify({ model_type: "esm" }),
    "/models/esm2/onnx/model.onnx": TINY_MODEL,
    "/proteins.fasta.gz": gzipSync(`>short\nmk\n>long\n${"A".repeat(1500)}\n`),
    ...Object.fromEntries(output.map(({ fileName, code }) => [`/scitok/${fileName}`, code])),
    ...Object.fromEntries(RECIPES.map((code, i) => [`/recipe${i}.js`, code])),
  };
  const ort = staticFiles(pathOf("node_modules/onnxruntime-web/dist"), { prefix: "/ort" });
  const packages = staticFiles(pathOf("node_modules"), { prefix: "/packages" });
  server = await startServer((request, response) => {
    const { url } = request;
    if (!(url in files)) return (url.startsWith("/ort/") ? ort : packages)(request, response);
    const type = url === "/" ? "text/html" : /\.m?js$/.test(url) ? "text/javascript" : "application/octet-stream";
    response.writeHead(200, { "content-type": type, "content-length": Buffer.byteLength(files[url]) }).end(files[url]);
  });
  browser = await launchChromium();
});

after(async () => {
  await browser?.close();
  await server?.close();
});

/** The arguments of each `console.log` of a recipe. A request to any other server is stopped, and fails the test. */
async function run(index) {
  const page = await browser.newPage();
  const strays = [];
  await page.route(
    (url) => url.origin !== server.url,
    (route) => (strays.push(route.request().url()), route.abort()),
  );
  await page.goto(server.url);
  const logged = await page.evaluate(async (url) => {
    const calls = [];
    console.log = (...values) => calls.push(values.map((value) => (ArrayBuffer.isView(value) ? [...value] : value)));
    await import(url);
    return calls;
  }, `/recipe${index}.js`);
  await page.close();
  assert.deepEqual(strays, []);
  return logged;
}

// ESM-2's ids, with <cls> as 0 and <eos> as 2.
const MKTAY = [0, 20, 15, 11, 5, 19, 2];
const MA = [0, 20, 5, 2];

test("every recipe has a test", () => assert.equal(RECIPES.length, 6));

test("onnxruntime-web takes encodeTensors as it is, and sees the padding masked", async () => {
  const data = [...[...MKTAY, ...MA].flatMap((id) => [id, 1]), ...Array(6).fill(0)];
  assert.deepEqual(await run(0), [[[2, 7, 2], data]]);
});

test("so does a transformers.js model", async () => {
  const pooled = (ids) => [Math.fround(ids.reduce((sum, id) => sum + id) / ids.length), 1];
  assert.deepEqual(await run(1), [[[pooled(MKTAY), pooled(MA)]]]);
});

test("a file goes through the model in windows", async () => {
  assert.deepEqual(await run(2), [
    ["short", 0, 2, [1, 4, 2]],
    ["long", 0, 1022, [1, 1024, 2]],
    ["long", 894, 1500, [1, 608, 2]],
  ]);
});

test("a variant's score is the difference of its alleles' logits under masks", async () => {
  const [K, A, G] = [15, 5, 6];
  assert.deepEqual(await run(3), [[(A - K) / 4, (A - K + G - A) / 4]]);
});

test("pairs are cut from the longer chain, padded, and typed", async () => {
  // ProtBERT's ids, with [CLS] as 2 and [SEP] as 3.
  const [E, V, Q, D, I] = [9, 8, 18, 14, 11];
  const ids = [...[2, E, V, Q, 3, D, I, Q, 3], ...[2, Q, V, Q, 3, E, I, 3, 0]];
  assert.deepEqual(await run(4), [[ids, [...("000001111" + "000001110")].map(Number)]]);
});

test("tokens' scores come back to bases and atoms", async () => {
  assert.deepEqual(await run(5), [[[0.5, 0.5, 0.5, 0.25, 0.25, 0.25, 1]], [[0.5, 0.25, 2, 4]]]);
});
