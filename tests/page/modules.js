// Loads the page's TypeScript modules into Node, for tests that need no browser.
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { createServer } from "vite";

const vite = await createServer({
  root: fileURLToPath(new URL("../../web-demo", import.meta.url)),
  configFile: false,
  logLevel: "warn",
  server: { middlewareMode: true, ws: false, watch: null },
  optimizeDeps: { noDiscovery: true },
  ssr: { external: ["scitok"] },
});
after(() => vite.close());

/** The exports of some modules, by their paths in web-demo/src without the extension. */
export async function load(...paths) {
  return Object.assign({}, ...(await Promise.all(paths.map((path) => vite.ssrLoadModule(`/src/${path}.ts`)))));
}
