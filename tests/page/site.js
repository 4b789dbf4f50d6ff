// The production build of the page, served as a strict host would: under a sub-path, with a content security policy.
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { startServer, staticFiles } from "../support/server.js";

export const DIST = fileURLToPath(new URL("../../web-demo/dist", import.meta.url));
const PREFIX = "/tools/scitok";

/** A handler for a build. It returns true, as one that takes a request over does. */
export function filesOfSite(folder) {
  const headers = { "content-security-policy": "script-src 'self' 'wasm-unsafe-eval'" };
  const serve = staticFiles(folder, { prefix: PREFIX, headers });
  return (request, response) => (serve(request, response), true);
}

/**
 * Gives `{ url, sent, intercept, close }`. The URL is the page's, and `sent` lists the files that were asked for.
 * `intercept(request, response)` takes a request over by returning something.
 */
export async function serveSite(intercept) {
  if (!existsSync(DIST)) throw new Error("the page is not built; run: npx vite build web-demo");
  const files = filesOfSite(DIST);
  const server = await startServer((request, response) => {
    site.sent.push(request.url.slice(PREFIX.length + 1));
    return site.intercept?.(request, response) || files(request, response);
  });
  const site = { url: `${server.url}${PREFIX}/`, sent: [], intercept, close: server.close };
  return site;
}

/** Drops files on the page, as from the desktop. `files` maps names to text or bytes. */
export async function drop(page, files) {
  const encoded = Object.entries(files).map(([name, content]) => [name, Buffer.from(content).toString("base64")]);
  await page.evaluate(async (encoded) => {
    const dataTransfer = new DataTransfer();
    for (const [name, base64] of encoded)
      dataTransfer.items.add(new File([await (await fetch(`data:;base64,${base64}`)).blob()], name));
    performance.mark("drop");
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, encoded);
}
