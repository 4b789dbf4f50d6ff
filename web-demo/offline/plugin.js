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
      const assets = Object.values(bundle).filter(({ fileName }) => fileName !== "index.html");
      const names = (onDemand) =>
        assets.filter((file) => Boolean(file.isDynamicEntry) === onDemand).map(({ fileName }) => fileName);
      const files = { atOnce: ["./", ...names(false)], onDemand: names(true) };
      const worker = readFileSync(new URL("service-worker.js", import.meta.url), "utf8");
      const source = `const FILES = ${JSON.stringify(files)};\n${worker}`;
      this.emitFile({ type: "asset", fileName: "service-worker.js", source });
    },
  };
}
