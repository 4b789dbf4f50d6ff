// A page in Chromium that can import scitok and both runtimes by name, and is served the tiny models.
import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { build } from "vite";
import { launchChromium } from "../../scripts/chromium.js";
import { startServer, staticFiles } from "../support/server.js";

export const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));

const ENTRIES = { index: "scitok", io: "scitok/io", outputs: "scitok/outputs", transformers: "scitok/transformers" };

const IMPORTS = {
  ...Object.fromEntries(Object.entries(ENTRIES).map(([file, name]) => [name, `/scitok/${file}.js`])),
  "onnxruntime-web": "/ort/ort.wasm.min.mjs",
  "@huggingface/transformers": "/node_modules/@huggingface/transformers/dist/transformers.web.js",
  // What transformers.js imports.
  "onnxruntime-web/webgpu": "/ort/ort.wasm.min.mjs",
  "onnxruntime-common": "/node_modules/onnxruntime-common/dist/esm/index.js",
};

async function bundledEntries() {
  const fileOf = (entry) => pathOf(`../../js/dist/${entry === "index" ? "" : `${entry}/`}index.js`);
  const entry = Object.fromEntries(Object.keys(ENTRIES).map((name) => [name, fileOf(name)]));
  const lib = { entry, formats: ["es"], fileName: (_, name) => `${name}.js` };
  const [{ output }] = await build({ configFile: false, logLevel: "error", build: { write: false, lib } });
  return Object.fromEntries(output.map(({ fileName, code }) => [`/scitok/${fileName}`, code]));
}

/** Serves this folder, and `extraFiles` by their URLs. */
export async function openBrowser(extraFiles = {}) {
  const files = {
    "/": `<!doctype html><script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>`,
    ...(await bundledEntries()),
    ...extraFiles,
  };
  const ort = staticFiles(pathOf("node_modules/onnxruntime-web/dist"), { prefix: "/ort" });
  const folder = staticFiles(pathOf("."));
  const server = await startServer((request, response) => {
    const { url } = request;
    if (!(url in files)) return (url.startsWith("/ort/") ? ort : folder)(request, response);
    const type = url === "/" ? "text/html" : /\.m?js$/.test(url) ? "text/javascript" : "application/octet-stream";
    response.writeHead(200, { "content-type": type, "content-length": Buffer.byteLength(files[url]) }).end(files[url]);
  });
  const browser = await launchChromium();
  return {
    /** Gives `use` a new page. A request to any other server is stopped, and fails the test. */
    async withPage(use) {
      const page = await browser.newPage();
      const strays = [];
      await page.route(
        (url) => url.origin !== server.url,
        (route) => (strays.push(route.request().url()), route.abort()),
      );
      await page.goto(server.url);
      const result = await use(page);
      await page.close();
      assert.deepEqual(strays, []);
      return result;
    },
    async close() {
      await browser.close();
      await server.close();
    },
  };
}
