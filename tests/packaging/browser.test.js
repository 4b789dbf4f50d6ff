// The packed package through each bundler, with no plugin or setting for it, and then in Chromium.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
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

const SAMPLES = ["main", "entries", "cells", "with-worker", "with-tour"];
const POLICY = { "content-security-policy": "script-src 'self' 'wasm-unsafe-eval'" };

const project = projectWith("browser");
const browser = await launchChromium();
const hub = await startHub({ "lab/model": { revisions: { main: BERT.files } } });
after(() => Promise.all([browser.close(), hub.close()]));

// Other tests check these results. Here they must survive bundling.
const { tour } = await import(pathToFileURL(path.join(project, "tour.js")));

const fixture = (name, encoding) => readFileSync(new URL(`../cells/fixtures/${name}`, import.meta.url), encoding);
writeFileSync(path.join(project, "h5ad.js"), `export default "${fixture("cells.h5ad", "base64")}";`);

/** What each page shows, if not `IDS`. */
const SHOWN = {
  "with-tour": await tour(hub.url),
  entries: "0,20,15,11,2 0,20,15,2 12.75 [CLS],GATTACA,[SEP] tokenizer.json,tokenizer_config.json",
  // The order of genes with equal counts is a draw.
  cells: JSON.parse(fixture("expected.json", "utf8"))
    .cell2sentence.map((text) => text.split(" ").sort().join(" "))
    .join(),
};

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
    assert.equal(await Promise.race([shown, failed]), SHOWN[path.basename(url, ".html")] ?? IDS.join(" "), url);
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

function viteConfig(warnings) {
  const customLogger = vite.createLogger("error");
  customLogger.warn = customLogger.warnOnce = (warning) => warnings.push(warning);
  return { root: project, configFile: false, logLevel: "warn", customLogger };
}

test("the other entries, unbundled in Node", async () => {
  for (const name of ["entries", "cells"])
    assert.equal((await import(pathToFileURL(path.join(project, `${name}.js`)))).shown, SHOWN[name]);
});

test("a bare script type=module", (t) => assertPagesWork(t, project, ["bare"], {}));

test("Vite's dev server", async (t) => {
  const names = [...SAMPLES, "slim-vite"];
  writePages(project, names);
  const warnings = [];
  const server = await vite.createServer({ ...viteConfig(warnings), server: { host: "127.0.0.1", port: 0 } });
  t.after(() => server.close());
  await server.listen();
  for (const name of names) await assertPageWorks(`${server.resolvedUrls.local[0]}${name}.html`);
  assert.deepEqual(warnings, []);
});

test("Vite's build", async (t) => {
  const names = [...SAMPLES, "slim-vite"];
  const outDir = path.join(project, "by-vite");
  const rolldownOptions = { input: writePages(project, names), checks: { bundlerTimings: false } };
  // h5wasm is 4 MB, in a chunk of its own. contents.test.js holds the other sizes to their bounds.
  const build = { outDir, rolldownOptions, chunkSizeWarningLimit: 5000, reportCompressedSize: false };
  const warnings = [];
  await vite.build({ ...viteConfig(warnings), base: "./", build });
  assert.deepEqual(warnings, []);
  await assertPagesWork(t, outDir, names);
});

test("webpack", async (t) => {
  const names = [...SAMPLES, "slim-webpack"];
  const folder = path.join(project, "by-webpack");
  const config = (entries, minimize) => ({
    mode: "production",
    context: project,
    entry: Object.fromEntries(entries.map((name) => [name, `./${name}.js`])),
    output: { path: folder, chunkFilename: "[contenthash].js" },
    optimization: { minimize },
    // It warns of any file over 244 KiB before compression. contents.test.js holds the size to its bound.
    performance: false,
  });
  // Minifying h5wasm would take longer than all the rest.
  const { stats } = await promisify(webpack)([
    config(
      names.filter((name) => name !== "cells"),
      true,
    ),
    config(["cells"], false),
  ]);
  assert.deepEqual(
    stats.flatMap(({ compilation }) => [...compilation.errors, ...compilation.warnings]).map(String),
    [],
  );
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
