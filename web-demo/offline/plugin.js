import { readFileSync } from "node:fs";

/** Fetched on demand, but kept from the first visit on: the drawer of molecules, and the readers of FASTA and gzip. */
const ALWAYS_KEPT = ["depict", "parsers", "pako"];

/** The names of a bundle's chunks that only a dynamic import reaches, with their styles. */
function lazyFilesIn(bundle) {
  const chunks = Object.values(bundle).filter(({ type }) => type === "chunk");
  const eager = new Set(chunks.filter(({ isEntry, name }) => isEntry || ALWAYS_KEPT.includes(name)));
  for (const { imports } of eager) for (const name of imports) eager.add(bundle[name]);
  return chunks
    .filter((chunk) => !eager.has(chunk))
    .flatMap(({ fileName, viteMetadata }) => [fileName, ...(viteMetadata?.importedCss ?? [])]);
}

/**
 * Adds the service worker to a build, headed by the lists of that build's files.
 * @returns {Record<"page" | "worker", import("vite").Plugin>} A plugin for the page's build, and one for its worker's.
 */
export function offline() {
  const lazy = new Set();
  const noteLazyFiles = (bundle) => lazyFilesIn(bundle).forEach((name) => lazy.add(name));
  return {
    worker: { name: "offline-worker", generateBundle: (_, bundle) => noteLazyFiles(bundle) },
    page: {
      name: "offline",
      enforce: "post",
      generateBundle(_, bundle) {
        noteLazyFiles(bundle);
        const assets = Object.keys(bundle).filter((name) => name !== "index.html");
        const files = {
          eager: assets.filter((name) => !lazy.has(name)),
          lazy: assets.filter((name) => lazy.has(name)),
        };
        const worker = readFileSync(new URL("service-worker.js", import.meta.url), "utf8");
        const source = `const FILES = ${JSON.stringify(files)};\n${worker}`;
        this.emitFile({ type: "asset", fileName: "service-worker.js", source });
      },
    },
  };
}
