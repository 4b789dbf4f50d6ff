// The production build of the page, served as a strict host would: under a sub-path, with a content security policy.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "vite";
import { serveFolder } from "../support/server.js";

/** Gives `{ url, close }`. The URL is the page's. */
export async function serveSite() {
  const outDir = await mkdtemp(path.join(tmpdir(), "scitok-page-"));
  const root = fileURLToPath(new URL("../../web-demo", import.meta.url));
  await build({ root, logLevel: "warn", build: { outDir, emptyOutDir: true } });
  const headers = { "content-security-policy": "script-src 'self' 'wasm-unsafe-eval'" };
  const server = await serveFolder(outDir, { prefix: "/tools/scitok", headers });
  return {
    url: `${server.url}/`,

    async close() {
      await server.close();
      await rm(outDir, { recursive: true, force: true });
    },
  };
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
