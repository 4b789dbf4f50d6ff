#!/usr/bin/env node
// Starts the command or one of its workers, from the bundle that scripts/bundle-command.js makes.
//
// Compiling that code takes longer than a small job does. So V8's bytecode is kept beside it, as Python keeps its own
// in __pycache__. The command works the same if that cannot be read or written.

// An `import` of these would also load all that they load only on demand.
const fs = process.getBuiltinModule("node:fs");
const Module = process.getBuiltinModule("node:module");
const path = process.getBuiltinModule("node:path");
const { Script } = process.getBuiltinModule("node:vm");

const bundle = path.join(import.meta.dirname, "command.cjs");
const source = fs.readFileSync(bundle, "latin1");
// V8 knows a script only by its length, so the name has the digest that ends the bundle.
const cache = path.join(import.meta.dirname, `${source.slice(-16)}-${process.version}-${process.arch}.cache`);

function orNothing<Result>(attempt: () => Result): Result | undefined {
  try {
    return attempt();
  } catch {
    return undefined;
  }
}

const script = new Script(`(function (exports, require, __filename, importModule) {${source}\n})`, {
  filename: bundle,
  cachedData: orNothing(() => fs.readFileSync(cache)),
});

function saveBytecode(): void {
  const staged = `${cache}.${process.pid}.cache`;
  fs.accessSync(import.meta.dirname, fs.constants.W_OK);
  try {
    fs.writeFileSync(staged, script.createCachedData(), { flush: true });
    fs.renameSync(staged, cache);
  } finally {
    fs.rmSync(staged, { force: true });
  }
}

// Only what has run is compiled, and `encode` runs most of what any command needs.
if (script.cachedDataRejected !== false && process.argv[2] === "encode")
  process.on("exit", (status) => status === 0 && orNothing(saveBytecode));

// The parts that the bundle loads later require it in turn.
const loaded = Object.assign(new Module(bundle), { loaded: true });
const require = Module.createRequire(bundle);
require.cache[bundle] = loaded;
const run = script.runInThisContext() as (...scope: unknown[]) => void;
run(loaded.exports, require, bundle, (name: string) => import(name));
