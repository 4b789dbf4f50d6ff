import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runExamples } from "../support/examples.js";
import { COUNTS, EXPECTED, FIXTURES, h5adFile } from "./support.js";

test("the examples of docs/cells.md give what they say", async () => {
  const page = readFileSync(new URL("../../docs/cells.md", import.meta.url), "utf8")
    .replaceAll('"./Geneformer"', JSON.stringify(FIXTURES))
    .replaceAll('"pbmc.h5ad"', JSON.stringify(await h5adFile(COUNTS)));
  assert.match(
    runExamples(page),
    new RegExp(`cell-4 Int32Array\\(3\\) \\[ ${EXPECTED["geneformer-v2"][4].join(", ")} \\]`),
  );
});
