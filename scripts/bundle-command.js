// Loading the command's modules one by one takes as long as tokenizing 100 Mb, and each worker would do it again.
import path from "node:path";
import { build } from "rolldown";
import { root } from "./run.js";

/** Replaces the compiler's output for the command's two entry points, and puts what they load later beside them. */
export function bundleCommand() {
  const source = path.join(root, "js", "src", "cli");
  const packageFiles = path.join(source, "package-files.ts");
  return build(
    ["main", "worker"].map((name) => ({
      input: path.join(source, `${name}.ts`),
      platform: /** @type {const} */ ("node"),
      // Only papaparse, as CommonJS, is slow to import. Its licence notice stays with it.
      external: ["pako", "hyparquet-writer", "#h5wasm", "#parsers", /^@gmod\//],
      resolve: { alias: { "#bundled": packageFiles } },
      output: {
        dir: path.join(root, "js", "dist", "cli"),
        chunkFileNames: `${name}-[name].js`,
        comments: { legal: true, jsdoc: false },
      },
    })),
  );
}
