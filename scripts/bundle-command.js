// Loading the command's modules one by one takes as long as tokenizing 100 Mb, and each worker would do it again.
import path from "node:path";
import { build } from "rolldown";
import { root } from "./run.js";

/** Replaces the compiler's output for the command's two entry points with a single file each. */
export function bundleCommand() {
  const source = path.join(root, "js", "src", "cli");
  return build(
    ["main", "worker"].map((name) => ({
      input: path.join(source, `${name}.ts`),
      platform: /** @type {const} */ ("node"),
      // Only papaparse, as CommonJS, is slow to import. Its licence notice stays with it.
      external: ["pako"],
      resolve: { alias: { "#bundled": path.join(source, "package-files.ts") } },
      output: { file: path.join(root, "js", "dist", "cli", `${name}.js`), comments: { legal: true, jsdoc: false } },
    })),
  );
}
