import assert from "node:assert/strict";
import { test } from "node:test";
import { identify } from "scitok/io";
import { failure } from "../support/fixtures.js";
import { A, B, EXPRESSION_FILES, RECORD_FILES } from "./examples.js";
import { lines } from "./support.js";

const contentsOf = (text) => identify(Buffer.from(text, "latin1"));

test("each file is told for its reader, even if it is broken", async () => {
  const texts = (files) => Object.values(files).map(({ text }) => text);
  for (const [expected, files] of Object.entries({
    records: [
      ...texts(RECORD_FILES),
      lines("heavy,light,y", "EVQLVESGGG,DIQMTQSPSS,1"),
      lines("P69905", "NM_000546.6"),
    ],
    expression: [
      ...texts(EXPRESSION_FILES),
      EXPRESSION_FILES["GCT 1.2"].text.slice(0, -9),
      lines("gene_id,gene_name,TPM", `${A},CAT,1`, `${B},EGFR,high`),
      lines('!Series_title\t"x"', "ID_REF\tGSM1", `${A}\t1`),
      lines("#1.2", "3\t1", "Name\tDescription\tliver", `${A}\tTP53\t1`),
      lines("TP53\t50", "MYC\t7"),
    ],
    genes: [lines(A, B), lines("gene", ...Array(5).fill("TP53"), "MYC", "EGFR")],
  }))
    for (const text of files) assert.equal(await identify(Buffer.from(text)), expected, text);
});

test("a format that no reader takes is named", async () => {
  for (const [text, name] of [
    ["%PDF-1.7\n", /PDF/],
    ["\x89PNG\r\n\x1a\n", /PNG/],
    ["{\\rtf1\\ansi MKT}", /RTF/],
    ["{\n", /JSON/],
    ['\xef\xbb\xbf{"a": [1,', /JSON/],
    ["[1, 2]", /JSON/],
    ["# STOCKHOLM 1.0\na MK.T\n//\n", /Stockholm/],
    [">P1;CRAB\nALPHA CRYSTALLIN\nMDIAIHH*\n", /PIR/],
    [" 2 10\na         MKTAYIAKQR\n", /PHYLIP/],
    ["2 dG = 0\n1 G 0 2 0 1\n2 C 1 0 0 2\n", /CT or BPSEQ/],
  ])
    await assert.rejects(contentsOf(text), failure("unsupported", name), text);
});
