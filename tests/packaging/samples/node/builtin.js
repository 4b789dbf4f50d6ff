import { loadTokenizer } from "scitok/builtin";

const esm = await loadTokenizer("esm2");
console.log(esm.encode("MKTAYIAKQR").join(" "));
