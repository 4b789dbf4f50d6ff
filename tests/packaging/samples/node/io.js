import { readRecords } from "scitok/io";
import { loadTokenizer } from "scitok";

// Read before any tokenizer is loaded, so that scitok/io starts its own parsers.
for await (const { sequence } of readRecords("protein.fasta"))
  console.log((await loadTokenizer("esm2")).encode(sequence).join(" "));
