// `scitok/io` as a bundler gives it to a Web Worker, where gzip is read by pako and not by zlib.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { EXPRESSION_FILES, RECORD_FILES } from "../io/examples.js";
import { DAMAGED, LONG_BGZIP, LONG_RECORDS, RECORDS, WHOLE } from "../io/gzip-cases.js";
import { bundle, startWorker } from "../support/web-worker.js";

const ENTRY = new URL("../io/worker.js", import.meta.url);
const cleanUps = [];
let worker;

before(async () => ({ worker } = await startWorker({ after: (cleanUp) => cleanUps.push(cleanUp) }, ENTRY)));
after(() => Promise.all(cleanUps.map((cleanUp) => cleanUp())));

/** Each job is `[bytes, cuts]`. Without cuts the source is a File. */
const read = (jobs, reader = "records") =>
  worker.evaluate(
    ([jobs, reader]) => globalThis.readAll(jobs, reader),
    [jobs.map(([bytes, cuts]) => [Buffer.from(bytes).toString("base64"), cuts]), reader],
  );

test("only scitok/io pulls in papaparse and pako, and no stand-in for a module of Node's", async () => {
  const modulesOf = async (entry) =>
    (await bundle(entry)).flatMap(({ moduleIds = [], imports = [] }) => [...moduleIds, ...imports]);
  const isReader = (id) => /node_modules[/\\](papaparse|pako)/.test(id);
  const modules = await modulesOf(ENTRY);
  assert.deepEqual(
    modules.filter((id) => /browser-external|^node:/.test(id)),
    [],
  );
  assert.equal(modules.filter(isReader).length, 2);
  assert.deepEqual((await modulesOf(import.meta.resolve("scitok"))).filter(isReader), []);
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
  const readFetched = async (url) => globalThis.records(await fetch(url));
  assert.deepEqual(await worker.evaluate(readFetched, `data:;base64,${LONG_BGZIP.toString("base64")}`), LONG_RECORDS);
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
