// Gives init the module in the form that the first argument names. The second is the module's URL on a server.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { runInNewContext } from "node:vm";
import { init, loadTokenizer } from "scitok/slim";

const [kind, served] = process.argv.slice(2);
const url = new URL(import.meta.resolve("scitok/scitok.wasm"));
const bytes = readFileSync(url);
const forms = {
  "a path": fileURLToPath(url),
  "a file URL": url,
  "an http URL": served,
  "a data URL": `data:application/wasm;base64,${bytes.toString("base64")}`,
  bytes,
  "an ArrayBuffer": Uint8Array.from(bytes).buffer,
  "a compiled module": new WebAssembly.Module(bytes),
  "a module of another realm": runInNewContext("new WebAssembly.Module(bytes)", { bytes }),
};
// Not awaited: loadTokenizer waits for it.
init(forms[kind]);
console.log((await loadTokenizer("esm2")).encode("MKTAYIAKQR").join(" "));
