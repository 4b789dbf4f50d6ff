// The option subfolder, for each kind of source. The top of each source holds another model.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { failure, loadQuietly } from "../support/fixtures.js";
import { serveFolder } from "../support/server.js";
import { assertIsModel, BERT, GPT2, hubWith, temporaryFolder, writeFiles } from "./setup.js";

const subfolder = "run #1/tokenizer é";
const FILES = {
  ...BERT.files,
  ...Object.fromEntries(Object.entries(GPT2.files).map(([name, file]) => [`${subfolder}/${name}`, file])),
};

function onDisk(t) {
  const folder = writeFiles(temporaryFolder(t), BERT.files);
  writeFiles(path.join(folder, subfolder), GPT2.files);
  return folder;
}

for (const [kind, open] of Object.entries({
  "files in hand": () => [FILES],
  "a path": (t) => [onDisk(t)],
  "a file URL": (t) => [pathToFileURL(onDisk(t))],
  async "a web folder"(t) {
    const server = await serveFolder(onDisk(t));
    t.after(server.close);
    return [`${server.url}/?signature=1`];
  },
  "the hub": async (t) => ["lab/model", { hubUrl: (await hubWith(t, FILES)).hub.url }],
})) {
  test(kind, async (t) => {
    const [source, options] = await open(t);
    const load = (subfolder) => loadQuietly(source, { ...options, subfolder });
    for (const spelling of [subfolder, `./${subfolder}/`, subfolder.replace("/", "\\")])
      assertIsModel(await load(spelling), GPT2);
    assertIsModel(await load(""), BERT);
    await assert.rejects(load("nowhere"), failure("not-found", /nowhere/));
    for (const outside of ["..", "a/../..", "a\\..", "/a", "\ud800"])
      await assert.rejects(load(outside), failure("invalid-argument", /^subfolder must be a path inside/));
  });
}

test("each subfolder of a repository has its own entry in the cache", async (t) => {
  const { load } = await hubWith(t, FILES);
  await Promise.all([load(), load({ subfolder })]);
  assertIsModel(await load({ offline: true }), BERT);
  assertIsModel(await load({ offline: true, subfolder }), GPT2);
});
