import { readFileSync } from "node:fs";

/**
 * Adds the service worker to a build, headed by the list of that build's files.
 * @returns {import("vite").Plugin}
 */
export function offline() {
  return {
    name: "offline",
    enforce: "post",
    generateBundle(_, bundle) {
      const files = ["./", ...Object.keys(bundle).filter((name) => name !== "index.html")];
      const worker = readFileSync(new URL("service-worker.js", import.meta.url), "utf8");
      const source = `const FILES = ${JSON.stringify(files)};\n${worker}`;
      this.emitFile({ type: "asset", fileName: "service-worker.js", source });
    },
  };
}
