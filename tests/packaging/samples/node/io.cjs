const { loadTokenizer } = require("scitok");
const { readRecords } = require("scitok/io");

loadTokenizer("esm2").then(async (esm) => {
  for await (const { sequence } of readRecords("protein.fasta")) console.log(esm.encode(sequence).join(" "));
});
