// Loading the command's modules one by one takes as long as tokenizing 100 Mb, and each worker would do it again.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { build } from "rolldown";
import { root } from "./run.js";

/** Makes the script that js/src/cli/main.ts runs, and puts what that loads later beside it. */
export async function bundleCommand() {
  const [source, dir] = [path.join(root, "js", "src", "cli"), path.join(root, "js", "dist", "cli")];
  for (const name of readdirSync(dir)) if (/\.(cjs|cache)$/.test(name)) rmSync(path.join(dir, name));
  await build({
    input: path.join(source, "command.ts"),
    platform: "node",
    // Only papaparse is needed at the start. Its licence notice stays with it.
    external: ["pako", "hyparquet-writer", "#h5wasm", "#parsers"],
    resolve: { alias: { "#bundled": path.join(source, "package-files.ts") } },
    output: {
      dir,
      format: "cjs",
      entryFileNames: "command.cjs",
      chunkFileNames: "command-[name].cjs",
      comments: { legal: true, jsdoc: false },
    },
  });
  const bundle = path.join(dir, "command.cjs");
  const code = readFileSync(bundle, "utf8")
    // A script that V8 takes from its cache cannot import by itself.
    .replaceAll(' import("', ' importModule("')
    // ASCII is read several times as quickly.
    .replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  writeFileSync(bundle, `${code}\n// ${createHash("sha256").update(code).digest("hex").slice(0, 16)}`);
}
