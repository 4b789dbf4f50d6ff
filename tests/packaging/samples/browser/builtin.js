import { loadTokenizer } from "scitok/builtin";

const esm = await loadTokenizer("esm2");
document.body.textContent = esm.encode("MKTAYIAKQR").join(" ");
