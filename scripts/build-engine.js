// Compiles the core into js/engine. With --check it changes nothing, and fails if js/engine is stale.
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fail, root } from "./run.js";
import { runTool, toolchain } from "./toolchain.js";

const build = path.join(root, "build", "wasm");
runTool("emcmake", ["cmake", "-B", build, "-G", "Ninja", "--log-level=WARNING", `-DTOOLCHAIN=${toolchain}`]);
runTool("cmake", ["--build", build, "--", "--quiet"]);

for (const name of ["scitok.js", "scitok.wasm"]) {
  const built = path.join(build, name);
  const committed = path.join(root, "js", "engine", name);
  if (!process.argv.includes("--check")) writeFileSync(committed, readFileSync(built));
  else if (!readFileSync(built).equals(readFileSync(committed))) {
    fail(`js/engine/${name} is stale. Run \`npm run build:engine\` and commit the result.`);
  }
}
