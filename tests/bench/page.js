// How fast the page answers, in headless Chromium: node tests/bench/page.js [GENOME_FILE]
// Without a file it makes a genome of 4.6 Mb. Run `npm run build` and `npx vite build web-demo` first.
import { readFileSync } from "node:fs";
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

const bases = (length) => seeded(1).text([..."ACGT"], length);

function genomeFile(file) {
  if (file) return { [path.basename(file)]: readFileSync(file) };
  return { "genome.fa.gz": gzipSync(`>genome\n${bases(4_600_000).replace(/.{70}/g, "$&\n")}\n`) };
}

/** Runs in the page. `painted` gives the time of the frame that follows the next change of the tokens or their count. */
function addProbes() {
  window.longTasks = [];
  new PerformanceObserver((list) =>
    window.longTasks.push(...list.getEntries().map(({ duration }) => duration)),
  ).observe({ type: "longtask" });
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
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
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

/** The tasks of 50 ms or more, which are all that a browser reports, while turning the wheel and jumping about. */
async function longTasksOfScrolling(page) {
  await page.locator(".tokens").hover();
  await page.evaluate(() => (window.longTasks.length = 0));
  const frame = () => page.evaluate(() => new Promise(requestAnimationFrame));
  for (let turn = 0; turn < WHEEL_TURNS; turn++) await page.mouse.wheel(0, 240).then(frame);
  const random = seeded(2);
  for (let jump = 0; jump < JUMPS; jump++) {
    await page
      .locator(".tokens")
      .evaluate((view, share) => (view.scrollTop = share * view.scrollHeight), random.fraction());
    await frame();
  }
  return page.evaluate(() => window.longTasks);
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

/** From the drop of many molecules until all are checked, and the long tasks meanwhile. */
async function timeSurvey(page) {
  const random = seeded(3);
  const parts = ["C", "CC", "N", "O", "C(=O)", "c1ccccc1", "[C@H](Cl)"];
  const lines = Array.from({ length: MOLECULES }, (_, number) => `${random.text(parts, 12)} molecule ${number}\n`);
  await drop(page, { "molecules.smi": lines.join("") });
  await page.evaluate(() => (window.longTasks.length = 0));
  await page.waitForSelector(".filters");
  return page.evaluate(() => [performance.now() - performance.getEntriesByName("drop")[0].startTime, window.longTasks]);
}

const files = genomeFile(process.argv[2]);
const [site, browser] = [await serveSite(), await launchChromium()];
try {
  console.log(`Chromium ${browser.version()}, 1440 × 900, the two tokenizers that the page opens with`);
  const row = table("Measure", "Count", "Median, ms", "Longest, ms");
  const report = (name, times) =>
    row(name, times.length, ...(times.length > 0 ? [median(times), Math.max(...times)].map(figure) : ["-", "-"]));

  const drops = [];
  let page;
  for (let round = 0; round < DROPS; round++) {
    await page?.close();
    page = await open(browser, site.url);
    drops.push(await timeDrop(page, files));
  }
  report(`From the drop of ${Object.keys(files)[0]} to its tokens, in a fresh page`, drops);
  report(
    `Main-thread tasks of 50 ms or more, in ${WHEEL_TURNS} wheel turns and ${JUMPS} jumps`,
    await longTasksOfScrolling(page),
  );
  await page.close();
  report("From a keystroke in 10 kb to its tokens", await timeKeystrokes(await open(browser, site.url)));
  const [surveyed, longTasks] = await timeSurvey(await open(browser, site.url));
  report(`From the drop of ${figure(MOLECULES)} SMILES until all are checked`, [surveyed]);
  report("Main-thread tasks of 50 ms or more meanwhile", longTasks);
} finally {
  await browser.close();
  await site.close();
}
