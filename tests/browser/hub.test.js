// Loading in a real browser: the hub across origins, the Cache API, relative URLs and Blobs.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";
import { launchChromium } from "../../scripts/chromium.js";
import { root } from "../../scripts/run.js";
import { BERT, cutOff, GPT2, hubWith, STORED } from "../loading/setup.js";
import { startServer, staticFiles } from "../support/server.js";

const PACKAGE = "/scitok/js/dist/index.js";
const BODY = BERT.files["tokenizer.json"];
let browser, site;

before(async () => {
  const packageFiles = staticFiles(root, { prefix: "/scitok" });
  // A single-page app: whatever it does not have is its index.html.
  site = await startServer((request, response) => {
    if (request.url.startsWith("/scitok/")) return packageFiles(request, response);
    if (request.url === "/app/worker.js") {
      const script = `import { loadTokenizer } from "${PACKAGE}";
        postMessage([...(await loadTokenizer("./models/tiny")).encode("${STORED.text}")]);`;
      return response.writeHead(200, { "content-type": "text/javascript" }).end(script);
    }
    const file = STORED.files[request.url.replace("/app/models/tiny/", "")];
    response.writeHead(200, { "content-type": file ? "text/plain" : "text/html" }).end(file ?? "<!doctype html>");
  });
  browser = await launchChromium();
});
after(() => Promise.all([browser?.close(), site?.close()]));

/** Runs in the page. Gives the ids, or what the load rejected with. */
function defineAttempt(script) {
  window.attempt = async (source, options, text) => {
    const { loadTokenizer } = await import(script);
    return loadTokenizer(source, { onWarning() {}, ...options }).then(
      (tokenizer) => [...tokenizer.encode(text)],
      (error) => (error.name === "ScitokError" ? `${error.code}: ${error.message}` : error),
    );
  };
}

/** A page with empty storage, and a hub on other origins that holds the model. */
async function pageWith(t, model) {
  const { hub, repository } = await hubWith(t, model.files);
  const page = await browser.newPage();
  t.after(() => page.close());
  await page.addInitScript(defineAttempt, PACKAGE);
  await page.goto(`${site.url}/app/index.html`);
  const load = (options, source = "lab/model", { text } = model) =>
    page.evaluate((args) => window.attempt(...args), [source, { hubUrl: hub.url, ...options }, text]);
  return { hub, repository, page, load };
}

test("follows redirects, and sends the token to the hub's origin alone", async (t) => {
  const { hub, repository, load } = await pageWith(t, BERT);
  repository.token = "secret";
  assert.deepEqual(await load({ token: "secret" }), BERT.ids);
  const seen = new Set(hub.requests.map(({ server, headers }) => `${server}: ${headers.authorization}`));
  assert.deepEqual(seen, new Set(["hub: Bearer secret", "storage: undefined"]));
});

test("reads one commit, though the redirect that names it is hidden", async (t) => {
  const { hub, repository, load } = await pageWith(t, GPT2);
  hub.intercept = () => void (hub.requests.length > 1 && (repository.revisions.main = STORED.files));
  assert.deepEqual(await load(), GPT2.ids);
  assert.deepEqual(await load({}, "lab/model", STORED), STORED.ids);
});

test("tells the hub's refusals apart", async (t) => {
  const { hub, repository, load } = await pageWith(t, STORED);
  assert.match(await load({}, "lab/none"), /^not-found: .*does not exist.*401/);
  assert.match(await load({ token: "t" }, "lab/none"), /^not-found: .*does not exist.*404/);
  assert.match(await load({ revision: "refs/pr/1" }), /^not-found: .*no revision "refs\/pr\/1"/);
  assert.equal(hub.requests.at(-1).path, "/lab/model/resolve/refs%2Fpr%2F1/tokenizer_config.json");
  Object.assign(repository, { token: "secret", gated: true });
  assert.match(await load(), /^not-found: .*is gated/);
  assert.deepEqual(await load({ token: "secret" }), STORED.ids);
});

test("tries again after a 429 or a 5xx, a few times", async (t) => {
  const { hub, load } = await pageWith(t, BERT);
  const statuses = [429, 429, 429, 429, 503, 429];
  hub.intercept = (_, response) => statuses[0] && response.writeHead(statuses.shift(), { "retry-after": "0" }).end();
  assert.match(await load(), /^network: .*rate limit.*4 tries/);
  assert.deepEqual(await load(), BERT.ids);
  assert.deepEqual(statuses, []);
});

test("refuses a cut download, a file over the limit and a server that does not allow the origin", async (t) => {
  const { hub, load } = await pageWith(t, BERT);
  hub.intercept = (_, response) => cutOff(response);
  assert.match(await load(), /^network: .*tokenizer_config\.json/);
  hub.intercept = (_, response) => response.writeHead(200, { "content-length": 2 ** 28 + 1 }).write("{") || true;
  assert.match(await load(), /^limit: tokenizer_config\.json is over the limit/);
  hub.intercept = (_, response) => response.removeHeader("access-control-allow-origin");
  assert.match(await load(), /^network: .*does not allow this origin/);
});

test("reports progress that ends at the file's size, though the browser hides the compression", async (t) => {
  const { hub, page } = await pageWith(t, BERT);
  const zipped = gzipSync(BODY);
  const headers = { "content-encoding": "gzip", "content-length": zipped.length };
  hub.intercept = ({ server }, response) => server === "storage" && response.writeHead(200, headers).end(zipped);
  const events = await page.evaluate(async (hubUrl) => {
    const events = [];
    await window.attempt("lab/model", { hubUrl, onProgress: (event) => events.push(event) }, "");
    return events;
  }, hub.url);
  assert.deepEqual(
    events.filter(({ loaded, total }) => loaded > total),
    [],
  );
  assert.deepEqual(events.at(-1), { file: "tokenizer.json", loaded: BODY.length, total: BODY.length });
});

test("an abort in the middle of a body rejects with the signal's reason", async (t) => {
  const { hub, page } = await pageWith(t, BERT);
  hub.intercept = (_, response) => response.writeHead(200, { "content-type": "application/json" }).write("{") || true;
  const outcome = await page.evaluate((hubUrl) => {
    const controller = new AbortController();
    const onProgress = () => controller.abort("enough");
    return window.attempt("lab/model", { hubUrl, signal: controller.signal, onProgress });
  }, hub.url);
  assert.equal(outcome, "enough");
});

test("revalidates a branch past the HTTP cache, and loads it after a reload with the hub gone", async (t) => {
  const { hub, repository, page, load } = await pageWith(t, BERT);
  hub.intercept = (_, response) => void response.setHeader("cache-control", "max-age=3600");
  assert.deepEqual(await load(), BERT.ids);
  hub.requests.length = 0;
  assert.deepEqual(await load(), BERT.ids);
  assert.equal(hub.requests.at(-1).status, 304);
  repository.revisions.main = GPT2.files;
  assert.deepEqual(await load({}, "lab/model", GPT2), GPT2.ids);
  await hub.close();
  await page.reload();
  assert.deepEqual(await load({}, "lab/model", GPT2), GPT2.ids);
  assert.match(await load({ cache: false }), /^network/);
});

test("cache: false stores nothing, and a page without the Cache API still loads", async (t) => {
  const { page, load } = await pageWith(t, BERT);
  assert.deepEqual(await load({ cache: false }), BERT.ids);
  assert.deepEqual(await page.evaluate(() => caches.keys()), []);
  await page.evaluate(() => delete window.caches);
  assert.deepEqual(await load(), BERT.ids);
});

test("format 1: writes and reads the documented entry, and ignores a damaged one", async (t) => {
  const { hub, page, load } = await pageWith(t, STORED);
  const key = `${hub.url}/lab/model/resolve/main/snapshot-`;
  const put = (entry) =>
    page.evaluate(
      async ([key, entry]) => (await caches.open("scitok-hub-1")).put(key, new Response(entry)),
      [key, entry],
    );
  await load();
  const written = await page.evaluate(
    async (key) => (await caches.match(key, { cacheName: "scitok-hub-1" })).text(),
    key,
  );
  assert.equal(written, STORED.entry);
  await hub.close();
  await put(STORED.entry.replace("A\nC", "C\nA"));
  assert.match(await load(), /^network/);
  await put(STORED.entry);
  assert.deepEqual(await load(), STORED.ids);
});

test("a path is a URL from the page or worker, on a server that answers a missing file with index.html", async (t) => {
  const { page, load } = await pageWith(t, STORED);
  for (const source of ["./models/tiny", "../app/models/tiny/", "/app/models/tiny", `${site.url}/app/models/tiny`])
    assert.deepEqual(await load({}, source), STORED.ids);
  assert.match(await load({}, "./models/none"), /^not-found: .*\/app\/models\/none.*answered with an HTML page/);

  await page.goto(`${site.url}/other/route/`);
  await page.evaluate(() => document.head.append(Object.assign(document.createElement("base"), { href: "/app/" })));
  assert.deepEqual(await load({}, "./models/tiny"), STORED.ids);
  const fromWorker = await page.evaluate(
    () =>
      new Promise((resolve) => (new Worker("worker.js", { type: "module" }).onmessage = ({ data }) => resolve(data))),
  );
  assert.deepEqual(fromWorker, STORED.ids);
});

test("takes the Files that a user picked", async (t) => {
  const { page } = await pageWith(t, GPT2);
  await page.setContent('<input type="file" multiple>');
  const picked = Object.entries(GPT2.files).map(([name, file]) => ({
    name,
    mimeType: "text/plain",
    buffer: Buffer.from(file),
  }));
  await page.setInputFiles("input", picked);
  const ids = await page.evaluate((text) => {
    const { files } = document.querySelector("input");
    return window.attempt(Object.fromEntries(Array.from(files, (file) => [file.name, file])), {}, text);
  }, GPT2.text);
  assert.deepEqual(ids, GPT2.ids);
});
