// The argument is the URL of the package's folder on a server.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { init, loadTokenizer } from "scitok/slim";

const bytes = readFileSync(new URL(import.meta.resolve("scitok/scitok.wasm")));
const emptyModule = bytes.subarray(0, 8);

await assert.rejects(loadTokenizer("esm2"), { code: "invalid-argument", message: /init\(module\)/ });
for (const [given, code, message] of [
  [undefined, "invalid-argument", /takes a URL, bytes or a WebAssembly.Module/],
  ["./none.wasm", "not-found", /none\.wasm/],
  [`${process.argv[2]}/none.wasm`, "not-found", /none\.wasm: HTTP 404/],
  [`${process.argv[2]}/package.json`, "invalid-argument", /is not WebAssembly/],
  [bytes.subarray(0, -100), "invalid-argument", /is cut/],
  [emptyModule, "invalid-argument", /not this release/],
  [new WebAssembly.Module(emptyModule), "unsupported", /cannot start/],
]) {
  await assert.rejects(init(given), { name: "ScitokError", code, message });
}
await init(bytes);
await init("ignored, as the engine runs");
console.log((await loadTokenizer("esm2")).encode("MKTAYIAKQR").join(" "));
