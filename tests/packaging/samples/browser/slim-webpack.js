import { init, loadTokenizer } from "scitok/slim";

await init(new URL("scitok/scitok.wasm", import.meta.url));
const esm = await loadTokenizer("esm2");
document.body.textContent = esm.encode("MKTAYIAKQR").join(" ");
