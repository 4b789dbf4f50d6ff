import { init, loadTokenizer } from "scitok/slim";

await init(import.meta.resolve("scitok/scitok.wasm"));
const esm = await loadTokenizer("esm2");
console.log(esm.encode("MKTAYIAKQR").join(" "));
