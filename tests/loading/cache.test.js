// The model cache in Node.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { failure } from "../support/fixtures.js";
import { refuse } from "../support/hub.js";
import { assertIsModel, BERT, cutOff, GPT2, hubWith, recordedModel, STORED } from "./setup.js";

const COMMIT = "0123456789abcdef0123456789abcdef01234567";
const sha256 = (text) => createHash("sha256").update(text).digest("hex");
const entryPath = (home, key) => path.join(home, "scitok", "scitok-hub-1", sha256(key));

for (const [trouble, intercept] of [
  ["cannot be reached"],
  ["fails", (_, response) => response.writeHead(503, { "retry-after": "0" }).end()],
  ["limits the rate", (_, response) => response.writeHead(429, { "retry-after": "0" }).end()],
  ["is hidden by a sign-in page", (_, response) => response.end("<html>Welcome to our network")],
]) {
  test(`a model seen once loads when the hub ${trouble}`, async (t) => {
    const { hub, load } = await hubWith(t, BERT.files);
    await load();
    if (intercept) hub.intercept = intercept;
    else await hub.close();
    const done = {};
    assertIsModel(await load({ onProgress: ({ file, loaded }) => (done[file] = loaded) }), BERT);
    assert.equal(done["tokenizer.json"], BERT.files["tokenizer.json"].length);
  });
}

test("an entry serves only its own hub, repository and revision", async (t) => {
  const { hub, load } = await hubWith(t, BERT.files);
  await load();
  await hub.close();
  for (const other of [[{ hubUrl: `${hub.url}/mirror` }], [{}, "lab/other"], [{ revision: "v2" }]])
    await assert.rejects(load(...other), failure("network"));
});

test("a repository read by a preset and as a folder keeps an entry for each", async (t) => {
  const natureLm = recordedModel("naturelm-8x7b {}");
  const { hub, load } = await hubWith(t, natureLm.files);
  const loadBoth = async () => [await load({ from: "lab/model" }, "naturelm-8x7b"), await load()];
  const [, asFolder] = await loadBoth();
  await hub.close();
  const offline = await loadBoth();
  assertIsModel(offline[0], natureLm);
  assert.equal(offline[1].vocabSize, asFolder.vocabSize);
});

test("an unchanged branch is neither downloaded nor written again", async (t) => {
  const { hub, load, cachedPaths } = await hubWith(t, BERT.files);
  await load();
  const { ino } = fs.statSync(cachedPaths()[0]);
  hub.requests.length = 0;
  assertIsModel(await load(), BERT);
  const answers = hub.requests.filter(({ path }) => path.startsWith("/blobs/")).map(({ status }) => status);
  assert.deepEqual(answers, [304, 304]);
  assert.equal(fs.statSync(cachedPaths()[0]).ino, ino);
});

test("a branch's changed, new and removed files are seen, and kept", async (t) => {
  const { hub, repository, load } = await hubWith(t, BERT.files);
  await load();
  repository.revisions.main = GPT2.files;
  assertIsModel(await load(), GPT2);
  await hub.close();
  assertIsModel(await load(), GPT2);
});

test("an update that breaks off gives the old model whole", async (t) => {
  const { hub, repository, load } = await hubWith(t, BERT.files);
  await load();
  repository.revisions.main = GPT2.files;
  hub.intercept = ({ file }, response) => file === "merges.txt" && cutOff(response);
  assertIsModel(await load(), BERT);
  await hub.close();
  assertIsModel(await load(), BERT);
});

test("a refusal or a broken update is an error, and leaves the entry", async (t) => {
  const { hub, repository, load } = await hubWith(t, BERT.files);
  await load();
  repository.revisions.main["tokenizer.json"] = "{";
  await assert.rejects(load(), failure("invalid-model"));
  hub.intercept = (_, response) => refuse(response, 401, "GatedRepo");
  await assert.rejects(load(), failure("not-found"));
  await hub.close();
  assertIsModel(await load(), BERT);
});

test("a cached commit needs no request", async (t) => {
  const { hub, repository, load } = await hubWith(t, {});
  repository.revisions[COMMIT] = BERT.files;
  await load({ revision: COMMIT });
  hub.requests.length = 0;
  assertIsModel(await load({ revision: COMMIT }), BERT);
  assert.deepEqual(hub.requests, []);
});

test("cache: false neither writes nor reads", async (t) => {
  const { hub, home, load } = await hubWith(t, BERT.files);
  assertIsModel(await load({ cache: false }), BERT);
  assert.deepEqual(fs.readdirSync(home), []);
  await load();
  await hub.close();
  await assert.rejects(load({ cache: false }), failure("network"));
});

for (const [damage, spoil] of [
  ["empty", () => ""],
  ["cut", (entry) => entry.slice(0, -1)],
  ["longer", (entry) => `${entry}\n`],
  ["of the same size with other tokens", (entry) => entry.replace("A\nC", "C\nA")],
  ["changed in its listing", (entry) => entry.replace("vocab.txt", "vocab.txx")],
]) {
  test(`an entry that is ${damage} is never used, and is replaced`, async (t) => {
    const { hub, load, cachedPaths } = await hubWith(t, STORED.files);
    await load();
    const [file] = cachedPaths();
    fs.writeFileSync(file, spoil(STORED.entry));
    hub.intercept = (_, response) => response.destroy();
    await assert.rejects(load(), failure("network"));
    hub.intercept = undefined;
    assertIsModel(await load(), STORED);
    assert.equal(fs.readFileSync(file, "utf8"), STORED.entry);
  });
}

test("loads side by side leave one whole entry", async (t) => {
  const { hub, load, cachedPaths } = await hubWith(t, BERT.files);
  for (const tokenizer of await Promise.all(Array.from({ length: 8 }, () => load()))) assertIsModel(tokenizer, BERT);
  assert.equal(cachedPaths().length, 1);
  await hub.close();
  assertIsModel(await load(), BERT);
});

test("a disk that fills in mid-write fails no load, and leaves the old entry and no other file", async (t) => {
  const { hub, repository, load, cachedPaths } = await hubWith(t, BERT.files);
  await load();
  repository.revisions.main = GPT2.files;
  const write = t.mock.method(fs.promises, "writeFile", async (file) => {
    fs.writeFileSync(file, "the first bytes");
    throw new Error("ENOSPC");
  });
  assertIsModel(await load(), GPT2);
  assert.deepEqual([write.mock.callCount(), cachedPaths().length], [1, 1]);
  await hub.close();
  assertIsModel(await load(), BERT);
});

test("a cache folder that cannot be made fails no load", async (t) => {
  const { home, load } = await hubWith(t, BERT.files);
  // Permissions would not stop root.
  fs.writeFileSync(path.join(home, "scitok"), "a file in the way");
  assertIsModel(await load(), BERT);
});

test("no revision leads out of the cache folder", async (t) => {
  const { home, repository, load, cachedPaths } = await hubWith(t, {});
  process.env.XDG_CACHE_HOME = path.join(home, "a", "b", "c");
  const revisions = ["../../x", "..\\..\\x", "/x", "a\0b", "x".repeat(1000), "MAIN", "main"];
  for (const revision of revisions) {
    repository.revisions[revision] = BERT.files;
    await load({ revision });
  }
  const folder = path.join(process.env.XDG_CACHE_HOME, "scitok", "scitok-hub-1");
  assert.deepEqual(
    cachedPaths().map(path.dirname),
    revisions.map(() => folder),
  );
});

test("format 1: writes the documented entry, for its user alone and without the token", async (t) => {
  const { hub, home, load, cachedPaths } = await hubWith(t, STORED.files);
  await load({ token: "secret" });
  const file = entryPath(home, `${hub.url}/lab/model/resolve/main/snapshot-`);
  assert.deepEqual(cachedPaths(), [file]);
  assert.equal(fs.readFileSync(file, "utf8"), STORED.entry);
  if (process.platform !== "win32") assert.equal(fs.statSync(file).mode & 0o777, 0o600);
});

test("format 1: reads the documented entry, with the hub gone", async (t) => {
  const { hub, home, load } = await hubWith(t, {});
  await hub.close();
  const file = entryPath(home, `${hub.url}/lab/model/resolve/refs%2Fpr%2F1/snapshot-`);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, STORED.entry);
  assertIsModel(await load({ revision: "refs/pr/1" }), STORED);
});

test("without XDG_CACHE_HOME the cache is in the home folder", { skip: process.platform !== "linux" }, async (t) => {
  const { hub, home, load, cachedPaths } = await hubWith(t, BERT.files);
  const { HOME } = process.env;
  t.after(() => (process.env.HOME = HOME));
  Object.assign(process.env, { HOME: home, XDG_CACHE_HOME: "" });
  await load();
  assert.deepEqual(cachedPaths(), [
    entryPath(path.join(home, ".cache"), `${hub.url}/lab/model/resolve/main/snapshot-`),
  ]);
});

test("offline makes no request: it loads what is cached, and says what is not", async (t) => {
  const { hub, load } = await hubWith(t, BERT.files);
  const notCached = { ...failure("network", /^lab\/model is not in the cache, and offline is set/), reason: "offline" };
  await assert.rejects(load({ offline: true }), notCached);
  assert.deepEqual(hub.requests, []);
  await load();
  hub.requests.length = 0;
  assertIsModel(await load({ offline: true }), BERT);
  await assert.rejects(load({ offline: true, cache: false }), notCached);
  assert.deepEqual(hub.requests, []);
});

test("an entry from a release that asked for fewer files loads offline", async (t) => {
  const { hub, home, load } = await hubWith(t, {});
  await hub.close();
  const body = STORED.entry.slice(65).replace('{"name":"added_tokens.json"},', "");
  const file = entryPath(home, `${hub.url}/lab/model/resolve/main/snapshot-`);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, `${sha256(body)}\n${body}`);
  assertIsModel(await load(), STORED);
  assertIsModel(await load({ offline: true }), STORED);
});

test("what useFast: false read never stands in for the fast tokenizer's files", async (t) => {
  const { load } = await hubWith(t, STORED.files);
  await load({ useFast: false });
  assertIsModel(await load({ useFast: false, offline: true }), STORED);
  await assert.rejects(load({ offline: true }), failure("network"));
});
