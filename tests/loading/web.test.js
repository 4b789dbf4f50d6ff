// A folder on a web server.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { failure, loadQuietly } from "../support/fixtures.js";
import { startServer } from "../support/server.js";
import { assertIsModel, BERT, GPT2, STORED, temporaryFolder } from "./setup.js";

/** Serves the files under /model, all labelled as HTML, as some frameworks do. */
async function siteWith(t, files, missing = (response) => response.writeHead(404).end()) {
  const requests = [];
  const server = await startServer((request, response) => {
    requests.push(request);
    const file = files[/^\/model\/([^?]+)/.exec(request.url)?.[1]];
    response.setHeader("content-type", "text/html");
    return file === undefined ? missing(response) : response.end(file);
  });
  t.after(server.close);
  return { url: `${server.url}/model`, requests };
}

test("loads from a string or a URL, with or without a final slash", async (t) => {
  const { url } = await siteWith(t, GPT2.files);
  for (const source of [url, `${url}/`, new URL(url), `${url}#part`]) assertIsModel(await loadQuietly(source), GPT2);
});

test("gets no token, and is not cached", async (t) => {
  const home = (process.env.XDG_CACHE_HOME = temporaryFolder(t));
  const { url, requests } = await siteWith(t, BERT.files);
  await loadQuietly(url, { token: "secret", hubUrl: url });
  assert.deepEqual(new Set(requests.map(({ headers }) => headers.authorization)), new Set([undefined]));
  assert.deepEqual(readdirSync(home), []);
});

test("a query goes with each request, and into no message", async (t) => {
  const { url, requests } = await siteWith(t, {});
  await assert.rejects(loadQuietly(`${url}?signature=secret`), failure("not-found", /\/model: there is no tokenizer/));
  assert.deepEqual(new Set(requests.map((request) => request.url.split("?")[1])), new Set(["signature=secret"]));
});

test("a server's index.html stands for a missing file, and a vocabulary that starts with a tag does not", async (t) => {
  for (const page of [
    "<!DOCTYPE html><title>App</title>",
    '\ufeff\r\n<html lang="en">',
    "<!-- built today -->\n<!doctype html>",
    '<script type="module" src="/client.js"></script>',
    '<div id="app"></div>',
  ]) {
    const { url } = await siteWith(t, STORED.files, (response) => response.end(page));
    assertIsModel(await loadQuietly(url), STORED);
  }
});

test("says so when index.html came in place of a file that is needed", async (t) => {
  const { url } = await siteWith(t, {}, (response) => response.end("<!doctype html>"));
  await assert.rejects(loadQuietly(url), failure("not-found", /answered with an HTML page for .*tokenizer\.json/));
});

test("only a 404 means that a file is absent", async (t) => {
  for (const [status, code] of [
    [401, "not-found"],
    [403, "not-found"],
    [204, "network"],
    [400, "network"],
  ]) {
    const { url } = await siteWith(t, STORED.files, (response) => response.writeHead(status).end());
    await assert.rejects(loadQuietly(url), failure(code, new RegExp(`/model/\\w+\\.json: HTTP ${status}`)));
  }
});

test("a URL that cannot be a folder is refused before any request", async (t) => {
  const { url, requests } = await siteWith(t, BERT.files);
  await assert.rejects(loadQuietly(`${url}/tokenizer.json`), failure("not-found", /pass the folder that holds it/));
  await assert.rejects(loadQuietly(url.replace("http", "s3")), failure("invalid-argument", /http or https/));
  await assert.rejects(loadQuietly("data:text/plain,[CLS]"), failure("invalid-argument", /http or https/));
  await assert.rejects(loadQuietly("http://"), failure("invalid-argument", /not a valid URL/));
  await assert.rejects(loadQuietly(url.replace("//", "//me:secret@")), failure("invalid-argument", /^(?!.*secret)/));
  assert.deepEqual(requests, []);
});
