// How fast the page answers, in headless Chromium: node tests/bench/page.js [GENOME_FILE]
// Without a file it makes a genome of 4.6 Mb. Run `npm run build` and `npx vite build web-demo` first.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { launchChromium } from "../../scripts/chromium.js";
import { drop, serveSite } from "../page/site.js";
import { seeded } from "../support/random.js";
import { figure, median, table } from "./report.js";

const DROPS = 5;
const WHEEL_TURNS = 150;
const JUMPS = 50;
const KEYSTROKES = 60;
const MOLECULES = 100_000;
const GENES = 60_000;
const VIEWPORT = { width: 1440, height: 900 };

const bases = (length) => seeded(1).text([..."ACGT"], length);

function genomeFile(file) {
  if (file) return { [path.basename(file)]: readFileSync(file) };
  return { "genome.fa.gz": gzipSync(`>genome\n${bases(4_600_000).replace(/.{70}/g, "$&\n")}\n`) };
}

/** Runs in the page. `painted` gives the time of the frame that follows the next change of the tokens or their count. */
function addProbes() {
  addEventListener("keydown", ({ timeStamp }) => (window.pressedAt = timeStamp), true);
  window.watch = () => {
    const count = () => document.querySelector(".card:last-child dd")?.textContent;
    const before = count();
    window.painted = new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (count() === before || !document.querySelector(".tile")) return;
        observer.disconnect();
        // A task posted from a frame's callback runs once that frame is painted.
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
      });
      observer.observe(document.body, { subtree: true, childList: true, characterData: true });
    });
  };
}

async function open(browser, url) {
  const page = await browser.newPage({ viewport: VIEWPORT });
  await page.addInitScript(addProbes);
  await page.goto(url);
  await page.waitForSelector(".tile");
  await page.evaluate(() => navigator.serviceWorker.ready);
  return page;
}

async function timeDrop(page, files) {
  await page.evaluate(() => window.watch());
  await drop(page, files);
  return page.evaluate(async () => (await window.painted) - performance.getEntriesByName("drop")[0].startTime);
}

async function scroll(page) {
  await page.locator(".tokens").hover();
  const frame = () => page.evaluate(() => new Promise(requestAnimationFrame));
  for (let turn = 0; turn < WHEEL_TURNS; turn++) await page.mouse.wheel(0, 240).then(frame);
  const random = seeded(2);
  for (let jump = 0; jump < JUMPS; jump++) {
    await page
      .locator(".tokens")
      .evaluate((view, share) => (view.scrollTop = share * view.scrollHeight), random.fraction());
    await frame();
  }
}

/** Typing at the start shifts every token on screen, which is the most work. */
async function timeKeystrokes(page) {
  await page.evaluate(() => window.watch());
  await page.locator("textarea").fill(bases(10_000));
  await page.evaluate(() => window.painted);
  await page.keyboard.press("Control+Home");
  const times = [];
  for (const base of bases(KEYSTROKES)) {
    await page.waitForTimeout(80);
    await page.evaluate(() => window.watch());
    await page.keyboard.press(base);
    times.push(await page.evaluate(async () => (await window.painted) - window.pressedAt));
  }
  return times;
}

function molecules() {
  const random = seeded(3);
  const parts = ["C", "CC", "N", "O", "C(=O)", "c1ccccc1", "[C@H](Cl)"];
  const lines = Array.from({ length: MOLECULES }, (_, number) => `${random.text(parts, 12)} molecule ${number}\n`);
  return { "molecules.smi": lines.join("") };
}

async function timeSurvey(page) {
  await drop(page, molecules());
  await page.waitForSelector(".filters");
  return page.evaluate(() => performance.now() - performance.getEntriesByName("drop")[0].startTime);
}

function expressionTable() {
  const rows = Array.from(
    { length: GENES },
    (_, gene) => `ENSG${String(gene).padStart(11, "0")}\tG${gene}\t${gene % 97}.5\n`,
  );
  return { "tpm.tsv": `gene_id\tgene_name\tliver\n${rows.join("")}` };
}

/** What a user does, in one page and in this order. Files are picked, so that no script of ours makes a task. */
function tourOf(page, url, genome) {
  const tab = (name) => page.click(`[role=tab]:text-is("${name}")`);
  const press = (name) => page.click(`button:text-is("${name}")`);
  const shown = (selector) => page.waitForSelector(selector, { timeout: 120_000 });
  async function pick(files) {
    const [[name, content]] = Object.entries(files);
    writeFileSync(path.join(folder, name), content);
    await page.locator("input[type=file]").first().setInputFiles(path.join(folder, name));
    await shown(`.open-file:has-text("${name}")`);
  }
  return {
    "Open the page": [() => page.goto(url), () => shown(".tile")],
    "Open the genome": [() => pick(genome), () => shown(".notice")],
    [`${WHEEL_TURNS} wheel turns and ${JUMPS} jumps`]: [() => scroll(page)],
    "Copy its longest row of ids": [
      () => page.check(".ids label:last-child input"),
      () => press("Copy ids"),
      () => shown(":text('Copied')"),
    ],
    "Download its ids": [() => Promise.all([page.waitForEvent("download"), press("Download")])],
    "Change one base": [() => tab("Change"), () => page.fill(".variant", "g.1000del"), () => shown("mark.chip")],
    "All models": [() => tab("All models"), () => shown("table[aria-busy=false]"), () => tab("Tokens")],
    [`Open ${figure(MOLECULES)} SMILES`]: [() => pick(molecules()), () => shown(".filters"), () => shown(".atom")],
    "Search them": [() => page.fill("[type=search]", "molecule 99"), () => shown(".records :text('Listed')")],
    [`Open a table of ${figure(GENES)} genes`]: [
      () => pick(expressionTable()),
      () => page.check("#verbatim"),
      () => shown(".genes"),
    ],
    Cells: [() => tab("Cells"), () => shown(".histogram")],
    "Train on the genome": [
      () => tab("Train"),
      () => shown("select"),
      () => pick(genome),
      () => press("Start training"),
      () => shown(".rivals td"),
    ],
  };
}

/** The longest task of the page's main thread, by the clock and by the processor's time, which other programs do not stretch. */
async function longestTask(browser, page, steps) {
  await browser.startTracing(page, { categories: ["toplevel", "__metadata"] });
  for (const step of steps) await step();
  await page.waitForTimeout(500);
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const mains = new Set(traceEvents.filter(({ args }) => args?.name === "CrRendererMain").map(({ tid }) => tid));
  const tasks = traceEvents.filter(({ tid, name }) => mains.has(tid) && name.endsWith("RunTask"));
  return ["dur", "tdur"].map((clock) => tasks.reduce((most, task) => Math.max(most, task[clock] ?? 0), 0) / 1000);
}

const folder = mkdtempSync(path.join(tmpdir(), "scitok-page-"));
const files = genomeFile(process.argv[2]);
const [site, browser] = [await serveSite(), await launchChromium()];
try {
  console.log(`Chromium ${browser.version()}, 1440 × 900, the two tokenizers that the page opens with`);
  const page = await browser.newPage({ viewport: VIEWPORT, permissions: ["clipboard-write", "clipboard-read"] });
  const task = table("Longest main-thread task", "Clock, ms", "Processor, ms");
  for (const [name, steps] of Object.entries(tourOf(page, site.url, files)))
    task(name, ...(await longestTask(browser, page, steps)).map(figure));
  await page.close();

  const row = table("Measure", "Count", "Median, ms", "Longest, ms");
  async function report(name, rounds, measure) {
    const times = [];
    for (let round = 0; round < rounds; round++) {
      const fresh = await open(browser, site.url);
      times.push(...[await measure(fresh)].flat());
      await fresh.close();
    }
    row(name, times.length, ...[median(times), Math.max(...times)].map(figure));
  }
  await report(`From the drop of ${Object.keys(files)[0]} to its tokens`, DROPS, (fresh) => timeDrop(fresh, files));
  await report("From a keystroke in 10 kb to its tokens", 1, timeKeystrokes);
  await report(`From the drop of ${figure(MOLECULES)} SMILES until all are checked`, 1, timeSurvey);
} finally {
  await browser.close();
  await site.close();
  rmSync(folder, { recursive: true });
}
