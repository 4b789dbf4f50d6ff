// `scitok/io` as a bundler gives it to a Web Worker, where gzip is read by pako and not by zlib.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { build } from "vite";
import { launchChromium } from "../../scripts/chromium.js";
import { EXPRESSION_FILES, RECORD_FILES } from "../io/examples.js";
import { DAMAGED, LONG_BGZIP, LONG_RECORDS, RECORDS, WHOLE } from "../io/gzip-cases.js";
import { startServer } from "../support/server.js";

async function bundle(entry) {
  const [{ output }] = await build({
    configFile: false,
    logLevel: "error",
    build: {
      write: false,
      lib: { entry: fileURLToPath(entry), formats: ["es"] },
      rolldownOptions: { output: { codeSplitting: false } },
    },
  });
  return output[0];
}

let browser, server, worker, chunk;

before(async () => {
  chunk = await bundle(new URL("../io/worker.js", import.meta.url));
  const files = { "/worker.js": [chunk.code, "text/javascript"], "/long.fa.gz": [LONG_BGZIP, "application/gzip"] };
  server = await startServer((request, response) => {
    const [body, type] = files[request.url] ?? ["<!doctype html>", "text/html"];
    response.writeHead(200, { "content-type": type }).end(body);
  });
  browser = await launchChromium();
  const page = await browser.newPage();
  await page.goto(server.url);
  const start = () =>
    new Promise((onmessage, onerror) =>
      Object.assign((window.worker = new Worker("/worker.js", { type: "module" })), { onmessage, onerror }),
    ).then(() => {});
  [worker] = await Promise.all([page.waitForEvent("worker"), page.evaluate(start)]);
});

after(async () => {
  await browser?.close();
  await server?.close();
});

/** Each job is `[bytes, cuts]`. Without cuts the source is a File. */
const read = (jobs, reader = "records") =>
  worker.evaluate(
    ([jobs, reader]) => globalThis.readAll(jobs, reader),
    [jobs.map(([bytes, cuts]) => [Buffer.from(bytes).toString("base64"), cuts]), reader],
  );

test("the bundle holds no stand-in for a module of Node's", () => {
  assert.deepEqual([chunk.imports, chunk.moduleIds.filter((id) => /browser-external|^node:/.test(id))], [[], []]);
});

test("the main entry pulls in neither papaparse nor pako", async () => {
  const isReader = (id) => /node_modules[/\\](papaparse|pako)/.test(id);
  assert.equal(chunk.moduleIds.filter(isReader).length, 2);
  assert.deepEqual((await bundle(import.meta.resolve("scitok"))).moduleIds.filter(isReader), []);
});

test("every format is read from a File", async () => {
  const [records, tables] = [RECORD_FILES, EXPRESSION_FILES].map(Object.values);
  assert.deepEqual(
    await read(records.map(({ text }) => [text])),
    records.map((file) => file.records),
  );
  assert.deepEqual(
    await read(
      tables.map(({ text }) => [text]),
      "samples",
    ),
    tables.map((file) => file.samples),
  );
});

for (const [name, bytes] of Object.entries(WHOLE)) {
  test(`${name} is read whole, wherever the stream is cut`, async () => {
    const jobs = [[bytes], [bytes, [...bytes.keys()]], ...Array.from(bytes.keys(), (at) => [bytes, [at]])];
    assert.deepEqual(
      await read(jobs),
      jobs.map(() => RECORDS),
    );
  });
}

test("bgzip with full blocks is read whole from a Response", async () => {
  assert.deepEqual(await worker.evaluate(async () => globalThis.records(await fetch("/long.fa.gz"))), LONG_RECORDS);
});

test("a cut or damaged file is an error, never a short result", async () => {
  const results = await read(Object.values(DAMAGED).map((bytes) => [bytes]));
  for (const [i, name] of Object.keys(DAMAGED).entries()) {
    assert.match(String(results[i]), /^ScitokError invalid-input file\.gz: the b?gzip data is cut/, name);
  }
});

test("a string is not fetched", async () => {
  assert.match(
    await worker.evaluate(() => globalThis.records("/long.fa.gz")),
    /^ScitokError invalid-argument .*Response of fetch/,
  );
});
