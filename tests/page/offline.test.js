// The stored page: without its host, on odd hosts, and across a new release.
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { drop, editor, openTab, press, type } from "./actions.js";
import { becomes, pageTest, says } from "./harness.js";
import { DIST, filesOfSite } from "./site.js";

/** What release 0.1.0 sent on a first visit, each file gzipped. */
const FIRST_VISIT_BYTES = 424_763;

const isStored = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);
const storedAssets = (page) =>
  page.evaluate(async () => {
    const cache = await caches.open((await caches.keys()).find((name) => name.startsWith("scitok-page ")));
    return (await cache.keys()).flatMap(({ url }) => /assets\/(.+)/.exec(url)?.[1] ?? []).sort();
  });
const unplug = (_, response) => response.destroy();

async function useCells(page) {
  await openTab(page, "Cells");
  await says(page.locator(".cell-summary"), /The model sees/);
}

async function useTrain(page) {
  await openTab(page, "Train");
  await press(page, "Use a made-up genome");
  await page.getByLabel("Vocabulary size").selectOption("64");
  await press(page, "Start training");
  await says(page.getByRole("region", { name: "Result" }), /made-up-bpe-64/);
}

pageTest(
  "the first visit is no larger than it was, and holds all but Train, Cells and added models",
  async (page, { site }) => {
    await isStored(page);
    const sent = new Set(site.sent.map((file) => file || "index.html"));
    const bytes = [...sent].reduce((sum, file) => sum + gzipSync(readFileSync(path.join(DIST, file))).length, 0);
    assert.ok(bytes <= FIRST_VISIT_BYTES, `${bytes} bytes`);

    site.intercept = unplug;
    await page.reload();
    await openTab(page, "Molecule");
    await page.locator(".atom").first().waitFor();
    await drop(page, { "three.faa": ">a\nMKTEYLQWPH\n>b\nMKJTEYLQWP\n>c\nMKJTEYLQWH\n" });
    await says(page.locator(".filters"), /Lose input 2/);
    await drop(page, { "two.faa.gz": gzipSync(">a\nMKTEYLQWPH\n>b\nMKJTEYLQWP\n") });
    await says(page.locator(".filters"), /Lose input 1/);
    await openTab(page, "All models");
    await says(page.getByRole("row", { name: /^ProtBERT/ }), /12.*Nothing/);
  },
);

pageTest("Train and Cells work offline after their first use", async (page, { site }) => {
  await isStored(page);
  await useCells(page);
  await useTrain(page);
  await page.getByRole("button", { name: "Download for Python", disabled: false }).waitFor();
  site.intercept = unplug;
  await page.reload();
  await page.getByLabel("Vocabulary size").selectOption("128");
  await press(page, "Use a made-up genome");
  await press(page, "Start training");
  await says(page.getByRole("region", { name: "Result" }), /made-up-bpe-128/);
  await useCells(page);
});

pageTest("the stored page opens when its host hangs or fails", async (page, { site }) => {
  await isStored(page);
  await type(page, "GATTACA");
  for (const host of [() => true, (_, response) => response.writeHead(502).end("Bad gateway")]) {
    site.intercept = host;
    await page.reload();
    await says(page.locator(".size"), /^7 bases$/);
  }
});

const isFolder = ({ url }) => url.endsWith("/");
const ODD_HOSTS = {
  "has no index for the folder": (request, response) => isFolder(request) && response.writeHead(404).end(),
  "redirects the folder": (request, response) =>
    isFolder(request) && response.writeHead(302, { location: "index.html" }).end(),
  "redirects index.html": (request, response) =>
    request.url.endsWith("index.html") && response.writeHead(308, { location: "./" }).end(),
};

for (const [oddity, intercept] of Object.entries(ODD_HOSTS))
  pageTest(
    `the page is stored from a host that ${oddity}`,
    async (page, { site }) => {
      await isStored(page);
      site.intercept = unplug;
      await page.reload();
      await says(page.locator(".size"), /^444 bases$/);
    },
    { intercept, fragment: "index.html" },
  );

/** A copy of the build in which every asset has another hash, and the page another title. */
function newRelease(folder) {
  const assets = readdirSync(path.join(DIST, "assets"));
  const renamed = (text) =>
    assets.reduce((all, name) => all.replaceAll(name, name.replace(/[\w-]{8}(?=\.\w+$)/, "Released")), text);
  mkdirSync(path.join(folder, "assets"));
  for (const file of ["index.html", "service-worker.js", ...assets.map((name) => `assets/${name}`)]) {
    const content = renamed(readFileSync(path.join(DIST, file), "latin1")).replace("<title>", "<title>New ");
    writeFileSync(path.join(folder, renamed(file)), content, "latin1");
  }
  return renamed;
}

pageTest(
  "a new release takes the old one's place, with the work and the tools that were in use",
  async (page, tools) => {
    const { site } = tools;
    await isStored(page);
    await type(page, "GATTACA");
    await useCells(page);
    await openTab(page, "DNA");
    const folder = mkdtempSync(path.join(tmpdir(), "scitok-release-"));
    tools.after(() => rmSync(folder, { recursive: true }));
    const expected = (await storedAssets(page)).map(newRelease(folder)).sort();

    site.intercept = filesOfSite(folder);
    await page.reload();
    assert.match(await page.title(), /^New /);
    await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    await becomes(() => storedAssets(page), expected);

    site.intercept = unplug;
    await page.reload();
    assert.match(await page.title(), /^New /);
    assert.equal(await editor(page).inputValue(), "GATTACA");
    await useCells(page);
  },
);

let storingStarts;
const isHeldBack = new Promise((resolve) => (storingStarts = resolve));

pageTest(
  "a tool that was used before the page was stored works offline too",
  async (page, { site }) => {
    await useCells(page);
    storingStarts();
    await becomes(
      async () => (await isStored(page).then(() => storedAssets(page))).some((name) => /^cells/.test(name)),
      true,
    );
    site.intercept = unplug;
    await page.reload();
    await useCells(page);
  },
  {
    hasHttpCache: true,
    intercept(request, response) {
      response.setHeader("cache-control", "max-age=600");
      return request.url.endsWith("service-worker.js") && isHeldBack.then(() => filesOfSite(DIST)(request, response));
    },
  },
);
