// The production build of the page, served as a strict host would: under a sub-path, with a content security policy.
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { startServer, staticFiles } from "../support/server.js";

const DIST = fileURLToPath(new URL("../../web-demo/dist", import.meta.url));
const PREFIX = "/tools/scitok";

/** Gives `{ url, close }`. The URL is the page's. `other(request, response)` answers for the paths outside it. */
export async function serveSite(other) {
  if (!existsSync(DIST)) throw new Error("the page is not built; run: npx vite build web-demo");
  const headers = { "content-security-policy": "script-src 'self' 'wasm-unsafe-eval'" };
  const site = staticFiles(DIST, { prefix: PREFIX, headers });
  const server = await startServer((request, response) =>
    (other && !request.url.startsWith(PREFIX) ? other : site)(request, response),
  );
  return { url: `${server.url}${PREFIX}/`, close: server.close };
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
