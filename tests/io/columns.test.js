import assert from "node:assert/strict";
import { test } from "node:test";
import { ColumnError, readRecords } from "scitok/io";
import { failure } from "../support/fixtures.js";
import { CHOICES, NOT_SEQUENCES } from "./column-cases.js";
import { SAVED_FORMS } from "./examples.js";
import { collect, countsIn, notesOf, recordsOf } from "./support.js";

const read = async (text, options) => (await recordsOf(text, options)).map((record) => record.join("="));

for (const [name, [text, kind, records, counts = {}]] of Object.entries({ ...CHOICES, ...NOT_SEQUENCES })) {
  test(name, async () => {
    assert.deepEqual(await read(text, { kind }), records);
    assert.deepEqual(countsIn(await notesOf(text, { kind })), counts);
    if (text.includes("\0")) return;
    for (const [form, save] of Object.entries(SAVED_FORMS))
      assert.deepEqual(await read(save(text), { kind }), records, form);
  });
}

test("the choice is told as plain data, which gives the same records as options", async () => {
  const text = "name,sequence_source,seq\na,NCBI,MKTAYIAKQR\n";
  const [note] = await notesOf(text, { kind: "protein" });
  const problem = 'sequences from column "seq", names from column "name"';
  const headers = ["name", "sequence_source", "seq"];
  assert.deepEqual(note, {
    code: "columns",
    headers,
    hasHeader: true,
    column: 3,
    idColumn: 1,
    problem,
    advice: [],
    message: problem,
  });
  assert.deepEqual(await read(text, { column: 3, idColumn: 1, header: true }), ["a=MKTAYIAKQR"]);
});

test("a column that only its header speaks for is read only if it is asked for", async () => {
  const text = "id,sequence\na,ACGTACGTACGT\n";
  await assert.rejects(read(text, { kind: "protein" }), failure("invalid-input", /"sequence" do not look like that/));
  assert.deepEqual(await read(text, { kind: "protein", column: "sequence" }), ["a=ACGTACGTACGT"]);
});

test("in doubt a table is refused, with the candidates and the option that settles it", async () => {
  for (const [text, kind, message] of [
    [
      "heavy,light\nEVQLVESGGG,DIQMTQSPSS\n",
      "protein",
      /line 1: the columns "heavy", "light" could each .*; pass column/,
    ],
    ["wt_sequence,variant\nMKTAYIAKQR,MATAYIAKQR\n", "protein", /"wt_sequence", "variant" could each/],
    ["sequence,mutant_seq\nMKTAYIAKQR,MATAYIAKQR\n", "protein", /"sequence", "mutant_seq" could each/],
    ["EVQLVESGGG,DIQMTQSPSS\n", "protein", /the columns 1, 2 could each/],
    ["gene,protein\nATGAAAACC,MKTAYIAKQR\n", undefined, /the columns "gene", "protein" could each/],
    ["name,sequence_source\na,NCBI\n", "protein", /no column clearly holds proteins; pass column with one of "name"/],
    ["id,gene\na,GAPDH\nb,EGFR\n", "protein", /no column clearly holds proteins/],
    ["id,smiles\na,CCO\n", "protein", /no column clearly holds proteins/],
    ["id,sequence\na,MKTAYIAKQR\n", "molecule", /no column clearly holds SMILES/],
  ]) {
    await assert.rejects(recordsOf(text, { kind }), failure("invalid-input", message), text);
    const error = await recordsOf(text, { kind }).catch((error) => error);
    assert.ok(error instanceof ColumnError && error.columns.length === 2);
    assert.ok(error.advice.some(({ option }) => option === "column"));
  }
});

test("column and idColumn are headers or numbers, and header says where the records begin", async () => {
  const text = "VH,VL,clone\nEVQL,DIQM,c1\n";
  assert.deepEqual(await read(text, { column: "vl", idColumn: "Clone" }), ["c1=DIQM"]);
  assert.deepEqual(await read(text, { column: 2, idColumn: 3, header: true }), ["c1=DIQM"]);
  assert.deepEqual(await read(text, { column: 1, idColumn: 3, header: false }), ["clone=VH", "c1=EVQL"]);
  assert.deepEqual(await read("id,smiles\na,CCO\n", { column: 2 }), ["a=CCO"]);
  assert.deepEqual(await read("a,CCO\nb,CCN\n", { column: 2 }), ["a=CCO", "b=CCN"]);
  assert.deepEqual(await read("mol\nCCO\n", { header: false }), ["1=mol", "2=CCO"]);
  assert.deepEqual(await read("id,smiles\na,CCO\n", { idColumn: "smiles" }), ["CCO=CCO"]);
  await assert.rejects(read(text, { column: 4, header: true }), failure("invalid-input", /there is no column 4/));
  await assert.rejects(read(text, { column: 0 }), failure("invalid-argument", /a whole number from 1/));
});

test("keep gives cells as text, beside their record whatever is skipped", async () => {
  const records = (text, keep) => collect(readRecords(Buffer.from(text), { keep }));
  assert.deepEqual(await records("id,smiles,y,__proto__\na,CCO,01,p\n,,,\n# note\nb,NaN,,q\n", ["y", "__proto__"]), [
    { id: "a", sequence: "CCO", fields: { y: "01", ["__proto__"]: "p" } },
    { id: "b", sequence: "", fields: { y: "", ["__proto__"]: "q" } },
  ]);
  assert.deepEqual(await records("SMILES Name y\nCCO a 1\n", ["y"]), [
    { id: "a", sequence: "CCO", fields: { y: "1" } },
  ]);
  await assert.rejects(
    records("id,smiles\na,CCO\n", ["y"]),
    failure("invalid-input", /line 1: there is no column "y"/),
  );
  await assert.rejects(records(">a\nMKT\n", ["y"]), failure("invalid-input", /keep needs a table, and this is FASTA/));
});

test("verbatim reads NA and k-mers as they stand", async () => {
  const text = "id,sequence\na,GATTAC ATTACA TTACAG\nb,NA\nc,None\n";
  assert.deepEqual(await read(text, { kind: "dna", verbatim: true }), ["a=GATTAC ATTACA TTACAG", "b=NA", "c="]);
});

test("blocks that do not overlap stay as they are, even of one letter", async () => {
  const sequence = "AAAAAAAAAA AAAAAAAAAA AAAAAAAAAA";
  assert.deepEqual(await read(`sequence,y\n${sequence},1\n`, { kind: "dna" }), [`1=${sequence}`]);
});

test("a column of numbers alone is no file of sequences", async () => {
  await assert.rejects(
    read("label\n1\n0\n", { kind: "dna" }),
    failure("invalid-input", /line 2: the lines are numbers/),
  );
});
