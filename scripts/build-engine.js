// Compiles the core into js/engine. With --check it changes nothing, and fails if js/engine is stale.
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { build, configureWasm, wasmBuild } from "./cmake.js";
import { fail, root } from "./run.js";

configureWasm();
build(wasmBuild);

for (const name of ["scitok.js", "scitok.wasm"]) {
  const built = path.join(wasmBuild, name);
  const committed = path.join(root, "js", "engine", name);
  if (!process.argv.includes("--check")) writeFileSync(committed, readFileSync(built));
  else if (!readFileSync(built).equals(readFileSync(committed))) {
    fail(`js/engine/${name} is stale. Run \`npm run build:engine\` and commit the result.`);
  }
}
