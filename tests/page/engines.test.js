// A short tour of the page in the engines other than Chromium's.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import { startServer } from "../support/server.js";
import { BROWSERS } from "./engines/browsers.js";
import { serveSite } from "./site.js";

const TOUR = readFileSync(new URL("engines/tour.js", import.meta.url));

for (const [name, { isInstalled, open }] of Object.entries(BROWSERS)) {
  const skip = !isInstalled && !process.env.CI && `${name} is not installed`;
  test(
    `in ${name} the page tokenizes, compares, reads a file, draws, keeps work, trains and reads cells`,
    { skip, timeout: 120_000 },
    async (t) => {
      let finish;
      const report = new Promise((resolve) => (finish = resolve));
      const site = await serveSite((request, response) => {
        if (request.url.startsWith(new URL(site.url).pathname)) return false;
        if (request.url === "/report") return (finish(json(request).finally(() => response.end())), true);
        if (request.url === "/tour.js") return response.writeHead(200, { "content-type": "text/javascript" }).end(TOUR);
        const frame = `<iframe src="${site.url}" width="1200" height="800"></iframe>`;
        return response
          .writeHead(200, { "content-type": "text/html" })
          .end(`<!doctype html>${frame}<script type="module" src="/tour.js"></script>`);
      });
      const proxy = await startServer((_, response) => response.writeHead(403).end());
      await open(t, new URL("/", site.url).href, new URL(proxy.url)).finally(() =>
        t.after(() => Promise.all([site.close(), proxy.close()])),
      );

      assert.deepEqual(await report, {
        ids: "0 20 15 11 5 19 12 5 15 16 10 2 ",
        marked: "I",
        isLaidOut: true,
        changed: "K 15|A 5",
        score: "12",
        filters: "Lose input 1",
        // Penicillin G has 23 atoms beside its hydrogens.
        atoms: 23,
        afterReload: "a first",
        trained: "made-up-bpe-4096",
        cells: "40 cells, 5,000 genes",
      });
    },
  );
}
