import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { readExpression, readGenes } from "scitok/io";
import { failure } from "../support/fixtures.js";
import { A, B, C, D, EXPRESSION_FILES, SAVED_FORMS } from "./examples.js";
import { countsIn, lines, notesOf, samplesOf } from "./support.js";

const valuesOf = async (text, options) => (await samplesOf(text, options)).map(({ id, values }) => [id, values]);

for (const [name, { text, samples }] of Object.entries(EXPRESSION_FILES)) {
  test(`${name}: the file's genes in the file's order`, async () => {
    const expected = samples.map(([id, values]) => ({ id, values, genes: [A, B, C], missing: [], repeated: [] }));
    assert.deepEqual(await samplesOf(text), expected);
    for (const [form, save] of Object.entries(SAVED_FORMS))
      assert.deepEqual(await samplesOf(save(text)), expected, form);
  });

  test(`${name}: the model's genes in the model's order`, async () => {
    const genes = [C, D, A];
    const expected = samples.map(([id, [a, , c]]) => ({ id, values: [c, 0, a], genes, missing: [D], repeated: [] }));
    assert.deepEqual(await samplesOf(text.replace(/ENSG\d+/g, "$&.12"), { genes }), expected);
    assert.deepEqual(await samplesOf(text.replaceAll("ENSG", "ensg"), { genes }), expected);
  });

  test(`${name}: semicolons and decimal commas`, async () => {
    const saved = text.replace(/[,\t]/g, ";").replace(/(?<!#\d)\.(?=\d)/g, ",");
    assert.deepEqual(await valuesOf(saved), samples);
  });
}

test("a gene has one value, unless verbatim takes the first, and a _PAR_Y twin never counts", async () => {
  const entries = [
    [`${A}.1_PAR_Y`, 9],
    [`${A}.1`, 1],
    [`${B}.1`, 2],
    [`${B}.2`, 9],
    [`${C}.1_PAR_Y`, 9],
    [D, 4],
  ];
  const inColumns = lines("gene,s", ...entries.map((entry) => entry.join()));
  const inRows = lines(
    ["sample", ...entries.map(([gene]) => gene)].join(),
    ["s", ...entries.map(([, value]) => value)].join(),
  );
  const genes = [A, `${B}.7`, C, D];
  for (const text of [inColumns, inRows]) {
    await assert.rejects(samplesOf(text, { genes }), failure("invalid-input", /gene ".*2\.7" has more than one value/));
    assert.deepEqual(await samplesOf(text, { genes, verbatim: true }), [
      { id: "s", values: [1, 2, 0, 4], genes, missing: [C], repeated: [A, `${B}.7`] },
    ]);
  }
});

test("symbols are matched in the column that has them, and keep their dots", async () => {
  for (const name of ["GDC STAR counts", "GCT 1.3"]) {
    assert.deepEqual((await valuesOf(EXPRESSION_FILES[name].text, { genes: ["CC", "aa"] }))[0][1], [300, 1.5]);
  }
  const text = lines("gene,s", "AC01.1,1", "AC01.2,2", "dl,3", "Dl,4");
  assert.deepEqual(await valuesOf(text, { genes: ["AC01.2", "Dl", "dl"] }), [["s", [2, 4, 3]]]);
});

const SAME_TABLE = {
  "a title and a row of group names": lines(
    "Monday's run,,",
    ",,",
    "Genes,Treated,",
    "gene,s1,s2",
    `${A},1,2`,
    `${B},3,4`,
  ),
  "R's header, one cell short": lines('"s1"\t"s2"', `"${A}"\t1\t2`, `"${B}"\t3\t4`),
  "an unnamed first column": lines(",s1,s2", "TP53,1,2", "MYC,3,4"),
  "unnamed samples in rows": lines(",TP53,MYC", "s1,1,3", "s2,2,4"),
  "an index beside the sample names": lines(`,sample,${A},${B},tissue`, "0,s1,1,3,lung", "1,s2,2,4,skin"),
  "the genes last": lines("s1,s2,Gene ID", "1,2,7157", "3,4,4609"),
  "columns about the genes": lines(
    "Geneid\tChr\tStart\tEnd\tLength\ts1\ts2",
    `${A}\t1\t5\t9\t4\t1\t2`,
    `${B}\tX\t5\t9\t4\t3\t4`,
  ),
  "comments and HTSeq's summary": lines("# run 4", "#gene,s1,s2", `${A},1,2`, "# note", `${B},3,4`, "__no_feature,9,9"),
};

for (const [name, text] of Object.entries(SAME_TABLE)) {
  test(`a table with ${name}`, async () =>
    assert.deepEqual(await valuesOf(text), [
      ["s1", [1, 3]],
      ["s2", [2, 4]],
    ]));
}

test("where the names do not tell, genes or samples does", async () => {
  const text = lines(",x,y", "p,1,2", "q,3,4");
  await assert.rejects(samplesOf(text), failure("invalid-input", /cannot tell whether the samples are the rows/));
  assert.deepEqual(await valuesOf(text, { samples: "rows" }), [
    ["p", [1, 2]],
    ["q", [3, 4]],
  ]);
  assert.deepEqual(await valuesOf(text, { samples: "columns" }), [
    ["x", [1, 3]],
    ["y", [2, 4]],
  ]);
  assert.deepEqual(await valuesOf(text, { genes: ["y"] }), [
    ["p", [2]],
    ["q", [4]],
  ]);
  assert.deepEqual(await valuesOf(text, { genes: ["q"] }), [
    ["x", [3]],
    ["y", [4]],
  ]);
});

test("a wanted gene may lie far down the file", async () => {
  const rows = Array.from({ length: 1000 }, (_, i) => `g${i},${i}`);
  assert.deepEqual(await valuesOf(lines(",x", ...rows), { genes: ["g999"] }), [["x", [999]]]);
});

test("of several measures TPM is read, unless column names another", async () => {
  const { text } = EXPRESSION_FILES["GDC STAR counts"];
  assert.deepEqual(await valuesOf(text, { column: "Unstranded" }), [["unstranded", [10, 20, 30]]]);
  assert.deepEqual((await valuesOf(text.replace("tpm_unstranded", "TPM Unstranded")))[0][1], [1.5, 0, 300]);
  assert.deepEqual(await valuesOf(lines("Name\tLength\tTPM\tNumReads", `${A}\t900\t2.5\t7`)), [["TPM", [2.5]]]);
});

test("a missing value is NaN, never 0", async () => {
  assert.deepEqual(await valuesOf(lines("gene,s,t", "a,,1", "b,NA,2", "c,nan,3", "d,#N/A,4")), [
    ["s", [NaN, NaN, NaN, NaN]],
    ["t", [1, 2, 3, 4]],
  ]);
});

test("1,234 is a decimal only where another cell shows the comma to be one", async () => {
  assert.deepEqual(await valuesOf(lines("gene;s", "a;1,234", "b;0,5")), [["s", [1.234, 0.5]]]);
  for (const other of ["7", "0.5"]) {
    await assert.rejects(
      samplesOf(lines("gene;s", "a;1,234", `b;${other}`)),
      failure("invalid-input", /"1,234" in column "s" may have/),
    );
  }
  await assert.rejects(
    samplesOf(lines("gene;s", "a;1.234", "b;0,5")),
    failure("invalid-input", /"1.234" in column "s" may have/),
  );
});

test("a broken table is refused, with the place and the cause", async () => {
  const gct = EXPRESSION_FILES["GCT 1.2"].text;
  for (const [text, message, options] of [
    ["gene,s\na,1\nb,about 2\n", /record 2, line 3: "about 2" in column "s" is not a number/],
    ["gene,s\na,1\nb,0x10\n", /"0x10" in column "s" is not a number/],
    ["gene,s\na,1e999\n", /too large/],
    ["gene,s,t\na,1,5 %\nb,2,6 %\n", /"5 %" in column "t"/],
    [`sample,${A},${B}\ns,1,high\n`, /"high" in column "ENSG00000000002"/],
    ["sample,TP53,MYC,EGFR\ns,1,about 2,3\n", /"about 2" in column "MYC"/],
    ['gene,s\na,"1,200.5"\n', /has a thousands separator/],
    ["gene;s\na;0,5\nb;0.5\n", /has the decimal mark "."/],
    ["gene,s,t\na,1,2\nb,3", /record 2, line 3: the row has 2 of 3 cells/],
    ["gene,s\n,TPM\na,1\n", /line 2: the row names no gene/],
    ["gene,s\na,1\nTotal,1\n", /line 3: the row "Total" sums up/],
    ["gene,,t\na,1,2\n", /column 2 has values but no header/],
    [`${A}\t5\n${B}\t7\n`, /no header/],
    ["gene,s\n", /no row of values/],
    ["", /no table/],
    [">a\nACGT\n", /looks like FASTA/],
    ["gene_id\tunstranded\tstranded_first\na\t1\t2\n", /without the column "tpm_unstranded"/],
    [gct.replace(/.*\n$/, ""), /states 3 genes, but there are 2/],
    [gct.replace("3\t2", "3\t3"), /line 2: a GCT file must state/],
    [gct, /none of the genes is in the file: wanted are "TP53"/, { genes: ["TP53"] }],
    [gct, /no column "s3"/, { column: "s3" }],
  ]) {
    await assert.rejects(samplesOf(text, options), failure("invalid-input", message), text);
  }
  await assert.rejects(samplesOf(gct, { genes: "TP53" }), failure("invalid-argument", /genes must be an array/));
});

test("start and end are coordinates only where the table shows it", async () => {
  const ids = async (...rows) => (await samplesOf(lines(...rows))).map(({ id }) => id);
  assert.deepEqual(await ids("gene,start,mid,end", `${A},1,2,3`, `${B},4,5,6`), ["start", "mid", "end"]);
  assert.deepEqual(await ids("gene,start,end", `${A},1.5,2`), ["start", "end"]);
  assert.deepEqual(await ids("gene,start,end", `${A},7,2`), ["start", "end"]);
  assert.deepEqual(await ids("gene,start,end,s", `${A},11869,14409,2`), ["s"]);
  assert.deepEqual(await ids("#chr\tstart\tend\tgene_id\ts", `chr1\t1\t2\t${A}\t3`), ["s"]);
  await assert.rejects(
    ids("gene,start,end", `${A},1,2`),
    failure("invalid-input", /"start", "end" may be coordinates or samples/),
  );
  assert.deepEqual(countsIn(await notesOf(SAME_TABLE["columns about the genes"], {}, readExpression)), {
    "skipped-columns": 4,
  });
});

test("a table without a header names no sample by a count", async () => {
  const star = lines("N_unmapped\t50\t50\t50", "N_noFeature\t20\t90\t21", `${A}\t100\t1\t99`);
  await assert.rejects(samplesOf(star, { genes: [A] }), failure("unsupported", /STAR's ReadsPerGene\.out\.tab/));
  for (const genes of [undefined, ["MYC"]])
    await assert.rejects(samplesOf(lines("TP53\t50", "MYC\t7"), { genes }), failure("invalid-input", /has no header/));
  assert.deepEqual(await valuesOf(lines("gene\t50", "MYC\t7")), [["50", [7]]]);
  await assert.rejects(samplesOf("chr1\t10\t20\n"), failure("unsupported", /BED/));
});

test("empty rows are counted", async () => {
  const notes = await notesOf(lines(`sample,${A}`, "s1,1", ",", "s2,2"), {}, readExpression);
  assert.deepEqual(countsIn(notes), { "empty-rows": 1 });
});

test("aliases are the names that the file gives each gene", async () => {
  const [{ aliases }] = await samplesOf(lines("gene_id,symbol,strand,s", `${A}.4,AA,+,1`, `${B}.2,BB,-,2`), {
    genes: [B, C, A],
    aliases: true,
  });
  assert.deepEqual(aliases, [[`${B}.2`, "BB"], [], [`${A}.4`, "AA"]]);
});

test("a list of genes is the same with a header, quotes or gzip", async () => {
  for (const genes of [
    [A, B],
    ["TP53", "MYC"],
    ["MYC", "EGFR"],
    ["7157", "4609"],
    ["gene1", "gene2"],
  ]) {
    const plain = lines(...genes);
    const headed = ["gene_id", "Gene stable ID", "ensembl_gene_id", "Symbol", "x", "# the model's"].map(
      (header) => `${header}\n${plain}`,
    );
    const saved = Object.values(SAVED_FORMS).map((save) => save(plain));
    for (const text of [plain, ...headed, ...saved, plain.replace(/.+/g, '"$&",')]) {
      assert.deepEqual(await readGenes(Buffer.from(text)), genes, text);
      assert.deepEqual(await readGenes(gzipSync(text)), genes, text);
    }
  }
  await assert.rejects(
    readGenes(Buffer.from(`${A}\n${B},5\n`)),
    failure("invalid-input", /line 2: .* one name on each line/),
  );
  await assert.rejects(readGenes(Buffer.from("gene\n")), failure("invalid-input", /empty/));
});

test("a first gene with a header's word in its id is a gene", async () => {
  assert.deepEqual(await readGenes(Buffer.from("gene-TP53\ngene-MYC\n")), ["gene-TP53", "gene-MYC"]);
});
