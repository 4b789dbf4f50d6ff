// Runs a module as an app would: bundled by Vite, in a Web Worker of Chromium.
import { fileURLToPath } from "node:url";
import { build } from "vite";
import { launchChromium } from "../../scripts/chromium.js";
import { startServer } from "./server.js";

/** The chunks of a module at a file URL. The first is its entry. */
export async function bundle(entry) {
  const lib = { entry: fileURLToPath(entry), formats: ["es"], fileName: "entry" };
  const [{ output }] = await build({ configFile: false, logLevel: "error", build: { write: false, lib } });
  return output;
}

/** The module must post a message when it is ready. `fetched` lists the chunks that it has asked for. */
export async function startWorker(t, entry) {
  const chunks = await bundle(entry);
  const fetched = [];
  const server = await startServer(({ url }, response) => {
    const chunk = chunks.find(({ fileName }) => url === `/${fileName}`);
    if (chunk) fetched.push(chunk);
    response.writeHead(200, { "content-type": chunk ? "text/javascript" : "text/html" }).end(chunk?.code ?? "");
  });
  t.after(() => server.close());
  const browser = await launchChromium();
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(server.url);
  const start = (file) =>
    new Promise((onmessage, onerror) =>
      Object.assign((globalThis.worker = new globalThis.Worker(file, { type: "module" })), { onmessage, onerror }),
    ).then(() => {});
  const [worker] = await Promise.all([page.waitForEvent("worker"), page.evaluate(start, chunks[0].fileName)]);
  return { page, worker, fetched, entryUrl: `/${chunks[0].fileName}` };
}
