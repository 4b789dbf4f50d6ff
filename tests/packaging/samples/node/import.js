import { loadTokenizer } from "scitok";

const esm = await loadTokenizer("esm2");
console.log(esm.encode("MKTAYIAKQR").join(" "));
