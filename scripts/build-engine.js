// Compiles the core into js/engine. With --check it changes nothing, and fails if js/engine is stale.
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { build, configureWasm, wasmBuild } from "./cmake.js";
import { installMissingPackages } from "./dependencies.js";
import { fail, root } from "./run.js";

installMissingPackages();
// Imported late, as it needs the packages.
const { shieldIndirectCalls } = await import("./webkit.js");

configureWasm();
build(wasmBuild);

const built = {
  "scitok.js": readFileSync(path.join(wasmBuild, "scitok.js")),
  "scitok.wasm": await shieldIndirectCalls(readFileSync(path.join(wasmBuild, "scitok.wasm"))),
};
for (const [name, bytes] of Object.entries(built)) {
  const committed = path.join(root, "js", "engine", name);
  if (!process.argv.includes("--check")) writeFileSync(committed, bytes);
  else if (!readFileSync(committed).equals(bytes)) {
    fail(`js/engine/${name} is stale. Run \`npm run build:engine\` and commit the result.`);
  }
}
