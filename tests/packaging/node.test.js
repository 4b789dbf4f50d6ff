// The packed package in Node.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";
import { build } from "esbuild";
import { serveFolder } from "../support/server.js";
import { assertCommandWorks, IDS, projectWith, scratchFolder } from "./project.js";

const project = projectWith("node");
const server = await serveFolder(path.join(project, "node_modules", "scitok"));
after(server.close);

async function assertPrintsIds(...args) {
  const { stdout, stderr } = await promisify(execFile)(process.execPath, args, { cwd: project });
  assert.deepEqual({ stdout, stderr }, { stdout: `${IDS.join(" ")}\n`, stderr: "" });
}

test("import", () => assertPrintsIds("import.js"));
// Node 22.12 alone warns that this is experimental.
test("require", () => assertPrintsIds("--disable-warning=ExperimentalWarning", "require.cjs"));
test("scitok/io by require", () => assertPrintsIds("--disable-warning=ExperimentalWarning", "io.cjs"));
test("scitok/io by import", () => assertPrintsIds("io.js"));
test("scitok/builtin", () => assertPrintsIds("builtin.js"));
test("a worker thread", () => assertPrintsIds("thread.js"));
test("with eval forbidden", () => assertPrintsIds("--disallow-code-generation-from-strings", "import.js"));
test("the command", () => assertCommandWorks(project));
test("importing starts nothing", () => assertPrintsIds("idle.js"));

test("scitok/slim with scitok/scitok.wasm", () => assertPrintsIds("slim.js"));
for (const kind of [
  "a path",
  "a file URL",
  "an http URL",
  "a data URL",
  "bytes",
  "an ArrayBuffer",
  "a compiled module",
  "a module of another realm",
])
  test(`scitok/slim with ${kind}`, () => assertPrintsIds("slim-kinds.js", kind, `${server.url}/js/engine/scitok.wasm`));
test("scitok/slim names each mistake, and then starts", () => assertPrintsIds("slim-mistakes.js", server.url));

test("bundled into one CommonJS file away from node_modules, as for a Lambda", async () => {
  const outfile = path.join(scratchFolder(), "handler.cjs");
  const { warnings } = await build({ entryPoints: [`${project}/io.cjs`], bundle: true, platform: "node", outfile });
  assert.deepEqual(warnings, []);
  await assertPrintsIds(outfile);
});

test("the workerd condition imports the module, and compiles no bytes", async () => {
  // As on Cloudflare: a .wasm file is imported compiled, and the program cannot compile.
  const hooks = `import { readFileSync } from "node:fs";
    export const load = (url, context, next) => !url.endsWith(".wasm") ? next(url) : {
      format: "module",
      shortCircuit: true,
      source: \`export default new WebAssembly.Module(Buffer.from("\${readFileSync(new URL(url), "hex")}", "hex"));\`,
    };`;
  const runtime = `import { register } from "node:module";
    register("./hooks.js", import.meta.url);
    // Node's own fetch classes compile a module when first used.
    void Response;
    delete WebAssembly.compile;`;
  writeFileSync(path.join(project, "hooks.js"), hooks);
  writeFileSync(path.join(project, "runtime.js"), runtime);
  for (const sample of ["import.js", "builtin.js", "io.js"])
    await assertPrintsIds("--conditions=workerd", "--no-deprecation", "--import=./runtime.js", sample);
  await assert.rejects(assertPrintsIds("--import=./runtime.js", "io.js"), /WebAssembly.compile is not a function/);
});
