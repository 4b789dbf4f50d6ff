// Folders on disk, and files in hand.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { runInNewContext } from "node:vm";
import { failure, loadQuietly } from "../support/fixtures.js";
import { assertIsModel, BERT, GPT2, hubWith, STORED, temporaryFolder, writeFiles } from "./setup.js";

const converted = (files, convert) =>
  Object.fromEntries(Object.entries(files).map(([name, file]) => [name, convert(Buffer.from(file))]));

test("loads a folder by its path or its file URL", async (t) => {
  const folder = writeFiles(path.join(temporaryFolder(t), "my model #1 é"), GPT2.files);
  const url = pathToFileURL(folder);
  for (const source of [folder, folder + path.sep, path.relative(".", folder), url, url.href])
    assertIsModel(await loadQuietly(source), GPT2);
});

test("a preset wins over a folder, and a folder over a hub id, and a slip makes no request", async (t) => {
  const { hub, load } = await hubWith(t, BERT.files);
  const [before, folder] = [process.cwd(), temporaryFolder(t)];
  for (const name of ["lab/model", "esm2"]) writeFiles(path.join(folder, name), GPT2.files);
  process.chdir(folder);
  try {
    assertIsModel(await load({}, "lab/model"), GPT2);
    assertIsModel(await load({}, "./esm2"), GPT2);
    assert.equal((await load({}, "esm2")).vocabSize, 33);
    await assert.rejects(load({}, "./lab/none"), failure("not-found", /^there is no folder \.\/lab\/none/));
    await assert.rejects(load({}, "lab/modle"), failure("not-found", /the folder lab holds no folder lab\/modle/));
    for (const name of ["my-model", "gpt2", "esm-2"])
      await assert.rejects(load({}, name), failure("invalid-argument", /"owner\/name"; the nearest preset is/));
    await assert.rejects(load({ from: "my-model" }, "rxnfp"), failure("invalid-argument", /"owner\/name"$/));
    for (const file of ["esm2/vocab.json", "./esm2/merges.txt"])
      await assert.rejects(load({}, file), failure("not-found", /is a file; pass the folder that holds it/));
  } finally {
    process.chdir(before);
  }
  assert.deepEqual(hub.requests, []);
});

test("follows a link, but does not take a broken one or a folder for an absent file", async (t) => {
  const folder = writeFiles(temporaryFolder(t), STORED.files);
  const [config, moved] = [path.join(folder, "tokenizer_config.json"), path.join(folder, "blob")];
  fs.renameSync(config, moved);
  fs.symlinkSync(moved, config);
  assertIsModel(await loadQuietly(folder), STORED);
  fs.rmSync(moved);
  await assert.rejects(loadQuietly(folder), failure("not-found", /tokenizer_config\.json cannot be read/));
  fs.mkdirSync(moved);
  await assert.rejects(loadQuietly(folder), failure("not-found", /cannot be read: it is not a regular file/));
});

for (const [kind, convert] of Object.entries({
  strings: String,
  "views into a larger buffer": (bytes) => Buffer.concat([bytes, bytes, bytes]).subarray(bytes.length, -bytes.length),
  ArrayBuffers: (bytes) => Uint8Array.from(bytes).buffer,
  "bytes of another realm": (bytes) => runInNewContext("Uint8Array").from(bytes),
  Blobs: (bytes) => new Blob([bytes]),
  Files: (bytes) => new File([bytes], "any name"),
  "text with a byte-order mark and CRLF": (bytes) => `\ufeff${String(bytes).replaceAll("\n", "\r\n")}`,
})) {
  test(`takes files in hand as ${kind}`, async () => {
    for (const model of [GPT2, STORED]) assertIsModel(await loadQuietly(converted(model.files, convert)), model);
  });
}

test("names a file in hand that is of no use", async () => {
  for (const file of [{ version: "1.0" }, null, 7, new Int32Array(2), Promise.resolve("")]) {
    await assert.rejects(
      loadQuietly({ "tokenizer.json": file }),
      failure("invalid-argument", /^tokenizer\.json must be a string, bytes or a Blob, not /),
    );
  }
  await assert.rejects(loadQuietly({}), failure("not-found", /^there is no tokenizer\.json/));
});

test("a file over the limit is refused unread", async (t) => {
  const folder = writeFiles(temporaryFolder(t), { "tokenizer.json": "" });
  const file = path.join(folder, "tokenizer.json");
  fs.truncateSync(file, 2 ** 28 + 1);
  const blob = await fs.openAsBlob(file);
  const reads = [t.mock.method(fs.promises, "readFile"), t.mock.method(blob, "arrayBuffer")];
  const inHand = [blob, new Uint8Array(2 ** 28 + 1), " ".repeat(2 ** 28 + 1)];
  for (const source of [folder, ...inHand.map((content) => ({ "tokenizer.json": content }))])
    await assert.rejects(loadQuietly(source), failure("limit", /tokenizer\.json is over the limit of 268,435,456/));
  assert.deepEqual(
    reads.map(({ mock }) => mock.callCount()),
    [0, 0],
  );
});

test("local sources report progress, abort, and pass on what a callback throws", async (t) => {
  for (const source of [STORED.files, writeFiles(temporaryFolder(t), STORED.files)]) {
    const events = [];
    await loadQuietly(source, { onProgress: (event) => events.push(event) });
    assert.deepEqual(
      events,
      Object.entries(STORED.files).map(([file, { length }]) => ({ file, loaded: length, total: length })),
    );

    const mine = new Error("mine");
    const controller = new AbortController();
    const aborting = { signal: controller.signal, onProgress: () => controller.abort(mine) };
    await assert.rejects(loadQuietly(source, aborting), (error) => error === mine);
    await assert.rejects(loadQuietly(source, { onProgress: () => assert.fail(mine) }), (error) => error === mine);
    assertIsModel(await loadQuietly(source), STORED);
  }
});
