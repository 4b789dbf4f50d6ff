// The packed package through each bundler, with no plugin or setting for it, and then in Chromium.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import * as esbuild from "esbuild";
import * as vite from "vite";
import webpack from "webpack";
import { launchChromium } from "../../scripts/chromium.js";
import { BERT } from "../loading/setup.js";
import { startHub } from "../support/hub.js";
import { serveFolder } from "../support/server.js";
import { IDS, projectWith } from "./project.js";

const SAMPLES = ["main", "with-worker", "with-tour"];
const POLICY = { "content-security-policy": "script-src 'self' 'wasm-unsafe-eval'" };

const project = projectWith("browser");
const browser = await launchChromium();
const hub = await startHub({ "lab/model": { revisions: { main: BERT.files } } });
after(() => Promise.all([browser.close(), hub.close()]));

// Other tests check these results. Here they must survive bundling.
const { tour } = await import(pathToFileURL(path.join(project, "tour.js")));
const unbundledTour = await tour(hub.url);

function writePages(folder, names) {
  return names.map((name) => {
    const file = path.join(folder, `${name}.html`);
    writeFileSync(file, `<!doctype html><script type="module" src="./${name}.js"></script>`);
    return file;
  });
}

async function assertPageWorks(url) {
  const page = await browser.newPage();
  try {
    const failed = new Promise((_, reject) => {
      page.on("pageerror", reject);
      page.on("console", (message) => {
        const isTrouble = /error|warning/.test(message.type()) && !message.location().url.endsWith("favicon.ico");
        if (isTrouble) reject(new Error(`${url}: ${message.text()}`));
      });
    });
    const shown = page.goto(`${url}?hub=${hub.url}`).then(() => page.locator("body", { hasText: /\d/ }).textContent());
    assert.equal(await Promise.race([shown, failed]), url.includes("tour") ? unbundledTour : IDS.join(" "), url);
  } finally {
    await page.close();
  }
}

/** Serves a build alone, below a path and under a policy that forbids eval. */
async function assertPagesWork(t, folder, names, headers = POLICY) {
  const server = await serveFolder(folder, { prefix: "/app", headers });
  t.after(server.close);
  for (const name of names) await assertPageWorks(`${server.url}/${name}.html`);
}

function viteConfig(t) {
  const customLogger = vite.createLogger("error");
  const warn = (customLogger.warn = customLogger.warnOnce = t.mock.fn());
  t.after(() =>
    assert.deepEqual(
      warn.mock.calls.map((call) => call.arguments[0]),
      [],
    ),
  );
  return { root: project, configFile: false, logLevel: "warn", customLogger };
}

test("a bare script type=module", (t) => assertPagesWork(t, project, ["bare"], {}));

test("Vite's dev server", async (t) => {
  const names = [...SAMPLES, "slim-vite"];
  writePages(project, names);
  const server = await vite.createServer({ ...viteConfig(t), server: { host: "127.0.0.1", port: 0 } });
  t.after(() => server.close());
  await server.listen();
  for (const name of names) await assertPageWorks(`${server.resolvedUrls.local[0]}${name}.html`);
});

test("Vite's build", async (t) => {
  const names = [...SAMPLES, "slim-vite"];
  const outDir = path.join(project, "by-vite");
  const rolldownOptions = { input: writePages(project, names) };
  await vite.build({ ...viteConfig(t), base: "./", build: { outDir, rolldownOptions } });
  await assertPagesWork(t, outDir, names);
});

test("webpack", async (t) => {
  const names = [...SAMPLES, "slim-webpack"];
  const folder = path.join(project, "by-webpack");
  const stats = await promisify(webpack)({
    mode: "production",
    context: project,
    entry: Object.fromEntries(names.map((name) => [name, `./${name}.js`])),
    output: { path: folder },
    // It warns of any file over 244 KiB before compression. contents.test.js holds the size to its bound.
    performance: false,
  });
  assert.deepEqual([...stats.compilation.errors, ...stats.compilation.warnings].map(String), []);
  writePages(folder, names);
  await assertPagesWork(t, folder, names);
});

test("esbuild", async (t) => {
  const names = [...SAMPLES, "slim-esbuild"];
  const outdir = path.join(project, "by-esbuild");
  const common = { absWorkingDir: project, bundle: true, minify: true, format: "esm", outdir };
  const results = await Promise.all([
    esbuild.build({ ...common, entryPoints: [...SAMPLES, "worker"].map((name) => `${name}.js`) }),
    esbuild.build({ ...common, entryPoints: ["slim-esbuild.js"], loader: { ".wasm": "file" } }),
  ]);
  assert.deepEqual(
    results.flatMap(({ warnings }) => warnings),
    [],
  );
  writePages(outdir, names);
  await assertPagesWork(t, outdir, names);

  const strict = { "content-security-policy": "default-src 'self'" };
  await assert.rejects(assertPagesWork(t, outdir, ["main"], strict), /wasm-unsafe-eval/);
});
