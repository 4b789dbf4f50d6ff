import { ensureChromium, launchChromium } from "../../../scripts/chromium.js";
import { root } from "../../../scripts/run.js";
import { startServer, staticFiles } from "../../support/server.js";

// Only an isolated page gets a timer fine enough.
const ISOLATED = { "cross-origin-opener-policy": "same-origin", "cross-origin-embedder-policy": "require-corp" };
const IMPORTS = { scitok: "/js/dist/index.js", "#bundled": "/js/dist/engine/bundled.js" };
const PAGE = `<!doctype html><link rel="icon" href="data:,"><script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>`;

async function inPage(only) {
  const packages = "/tests/bench/peers/node_modules";
  const { kitoken, transformersJs, webTokenizers } = await import("/tests/bench/race/peers.js");
  const kitokenModule = await import(`${packages}/kitoken/dist/web.js`);
  await kitokenModule.default();
  await import(`${packages}/@mlc-ai/web-tokenizers/lib/index.js`);
  const peers = [
    transformersJs(await import(`${packages}/@huggingface/tokenizers/dist/tokenizers.mjs`)),
    webTokenizers(globalThis.tokenizers),
    kitoken(kitokenModule),
  ];
  const revive = (_, value) => (value?.type === "Buffer" ? Uint8Array.from(value.data) : value);
  const corpus = JSON.parse(await (await fetch("/corpus")).text(), revive);
  await (await import("/tests/bench/race/race.js")).race(corpus, peers, only);
}

export async function raceInChromium(corpus, only) {
  ensureChromium();
  const files = staticFiles(root, { headers: ISOLATED });
  const server = await startServer((request, response) => {
    if (request.url === "/") response.writeHead(200, { "content-type": "text/html", ...ISOLATED }).end(PAGE);
    else if (request.url === "/corpus") response.end(JSON.stringify(corpus));
    else files(request, response);
  });
  const browser = await launchChromium();
  try {
    console.log(`Chromium ${browser.version()}`);
    const page = await browser.newPage();
    page.on("console", (message) => message.type() === "log" && console.log(message.text()));
    await page.goto(server.url);
    await page.evaluate(inPage, only);
  } finally {
    await browser.close();
    await server.close();
  }
}
