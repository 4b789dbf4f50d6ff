// Imports every entry where nothing can be started, and then shows that the traps would have caught it.
import assert from "node:assert/strict";

const calls = [];
function watch(owner, name) {
  const trap =
    (reflect) =>
    (...args) =>
      calls.push(name) && reflect(...args);
  owner[name] = new Proxy(owner[name], { apply: trap(Reflect.apply), construct: trap(Reflect.construct) });
}
for (const name of ["compile", "instantiate", "Module", "Instance", "Memory"]) watch(WebAssembly, name);
for (const name of ["fetch", "atob", "setTimeout", "setInterval", "DecompressionStream"]) watch(globalThis, name);
watch(process, "getBuiltinModule");
const globals = Reflect.ownKeys(globalThis);

const entries = ["", "/slim", "/builtin", "/io", "/transformers", "/outputs", "/train", "/cells"];
const [full, slim] = await Promise.all(entries.map((entry) => import(`scitok${entry}`)));
assert.ok(full.listPresets().length > 0);
await new Promise(setImmediate);
assert.deepEqual(calls, []);
assert.deepEqual(Reflect.ownKeys(globalThis), globals);
assert.deepEqual(Object.keys(slim).sort(), [...Object.keys(full), "init"].sort());

const esm = await full.loadTokenizer("esm2");
assert.ok(calls.includes("compile") && !calls.includes("fetch"));
console.log(esm.encode("MKTAYIAKQR").join(" "));
