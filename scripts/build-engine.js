// Compiles the core into the modules of js/engine: all, or those that are named, such as scitok-train.
// With --check it changes nothing, and fails if js/engine is stale.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { build, configureWasm, wasmBuild } from "./cmake.js";
import { installMissingPackages } from "./dependencies.js";
import { fail, root } from "./run.js";

installMissingPackages();
// Imported late, as it needs the packages.
const { shieldIndirectCalls } = await import("./webkit.js");

const { values, positionals } = parseArgs({ allowPositionals: true, options: { check: { type: "boolean" } } });
const bindings = path.join(root, "cpp", "bindings");
const others = readdirSync(bindings).filter((folder) => existsSync(path.join(bindings, folder, "module.cmake")));
const modules = positionals.length > 0 ? positionals : ["scitok", ...others.map((folder) => `scitok-${folder}`)];

configureWasm();
build(wasmBuild, modules);

const engine = path.join(root, "js", "engine");
for (const module of modules) {
  const wasm = await shieldIndirectCalls(readFileSync(path.join(wasmBuild, `${module}.wasm`)));
  const built = { [`${module}.wasm`]: wasm };
  if (existsSync(path.join(wasmBuild, `${module}.js`))) {
    built[`${module}.js`] = readFileSync(path.join(wasmBuild, `${module}.js`));
    // Each module's glue has the same type.
    built[`${module}.d.ts`] = readFileSync(path.join(engine, "scitok.d.ts"));
  }
  for (const [name, bytes] of Object.entries(built)) {
    const committed = path.join(engine, name);
    if (!values.check) writeFileSync(committed, bytes);
    else if (!existsSync(committed) || !readFileSync(committed).equals(bytes))
      fail(`js/engine/${name} is stale. Run \`npm run build:engine\` and commit the result.`);
  }
}
