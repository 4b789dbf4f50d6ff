// What the tests of the page share. Each test fails on a console error, and on a request to a server that is not its own.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { launchChromium } from "../../scripts/chromium.js";
import { serveSite } from "./site.js";

const PATIENCE_MS = 20_000;

let browser;
before(async () => void (browser = await launchChromium()));
after(() => browser.close());

/** Runs assertions until they pass, since the page answers from a worker. */
export async function eventually(check) {
  for (const deadline = Date.now() + PATIENCE_MS; ; await setTimeout(25)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export const becomes = (read, expected) => eventually(async () => assert.deepEqual(await read(), expected));
export const says = (locator, pattern) =>
  eventually(async () => assert.match((await locator.allTextContents()).join("\n"), pattern));

/**
 * `body` gets the page and `{ site, url, requests, allowHub, after }`. `allowHub()` lets the page reach the other servers on
 * loopback, whose 404 for an optional file the browser logs whatever the page does.
 */
export function pageTest(name, body, { fragment = "", initScript, intercept, hasHttpCache, ...options } = {}) {
  test(name, async (t) => {
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, permissions, ...options });
    const site = await serveSite(intercept);
    t.after(() => context.close().then(site.close));
    context.setDefaultTimeout(PATIENCE_MS);
    const [faults, requests] = [[], []];
    let hasHub = false;
    const isHub = (url) => hasHub && url.startsWith("http://127.0.0.1:") && !url.startsWith(site.url);
    const isForeign = (url) => url.startsWith("http") && !url.startsWith(site.url) && !isHub(url);
    context.on("request", (request) => {
      requests.push(request.url());
      if (isForeign(request.url())) faults.push(`a request to ${request.url()}`);
    });
    // A route turns the browser's cache off.
    if (!hasHttpCache)
      await context.route(
        ({ href }) => isForeign(href),
        (route) => route.abort(),
      );
    context.on("weberror", (error) => faults.push(error.error().stack));
    context.on("console", (message) => {
      const isRefusal = isHub(message.location().url) && message.text().startsWith("Failed to load resource");
      if (["error", "warning"].includes(message.type()) && !isRefusal) faults.push(message.text());
    });

    if (initScript) await context.addInitScript(`if (location.protocol === "http:") { ${initScript} }`);
    const page = await context.newPage();
    await page.goto(site.url + fragment);
    await page.locator(".results").waitFor();
    await body(page, { site, url: site.url, requests, allowHub: () => (hasHub = true), after: (end) => t.after(end) });
    assert.deepEqual(faults, []);
  });
}
