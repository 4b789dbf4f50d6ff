const { loadTokenizer } = require("scitok");

loadTokenizer("esm2").then((esm) => console.log(esm.encode("MKTAYIAKQR").join(" ")));
