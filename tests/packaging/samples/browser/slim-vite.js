import { init, loadTokenizer } from "scitok/slim";
import url from "scitok/scitok.wasm?url";

await init(url);
const esm = await loadTokenizer("esm2");
document.body.textContent = esm.encode("MKTAYIAKQR").join(" ");
