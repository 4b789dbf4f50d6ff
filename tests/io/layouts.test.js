// Expression tables as the common tools write them. The values are made up.
import assert from "node:assert/strict";
import { test } from "node:test";
import { readExpression, readGenes } from "scitok/io";
import { failure } from "../support/fixtures.js";
import { A, B, SAVED_FORMS } from "./examples.js";
import { countsIn, lines, notesOf, samplesOf } from "./support.js";

const tsv = (...rows) => lines(...rows.map((row) => row.replaceAll(" | ", "\t")));
const valuesOf = async (text, options) =>
  Object.fromEntries((await samplesOf(text, options)).map(({ id, values }) => [id, values]));

const [T1, T2, T3] = [1, 2, 3].map((number) => `ENST0000000000${number}.1`);
const ONE = { s: [40, 2.5] };
const TPM = { TPM: [40, 2.5] };
const TWO = { liver: [40, 2.5], lung: [7, 0] };

/** `[text, samples, genes]` */
const LAYOUTS = {
  "RSEM's isoforms": [
    tsv(
      "transcript_id | gene_id | length | TPM | FPKM | IsoPct",
      `${T1} | ${A}.1 | 900 | 0.5 | 1 | 1`,
      `${T2} | ${B}.1 | 800 | 2.5 | 2 | 100`,
      `${T3} | ${A}.1 | 700 | 39.5 | 3 | 99`,
    ),
    TPM,
  ],
  "RSEM's appended names": [
    tsv(
      "gene_id | transcript_id(s) | length | TPM",
      `${A}.15_AA | ${T1},${T3} | 900 | 40`,
      `${B}.6_BB | ${T2} | 800 | 2.5`,
    ),
    TPM,
  ],
  "Salmon on GENCODE's transcripts": [
    tsv(
      "Name | Length | EffectiveLength | TPM | NumReads",
      `${T1}|${A}.1|-|-|AA-201|AA|900|protein_coding| | 900 | 700 | 20 | 5`,
      `${T3}|${A}.1|-|-|AA-202|AA|900|protein_coding| | 900 | 700 | 20 | 5`,
      `${T2}|${B}.1|-|-|BB-201|BB|800|lncRNA| | 800 | 600 | 2.5 | 1`,
    ),
    TPM,
  ],
  kallisto: [
    tsv(
      "target_id | length | eff_length | est_counts | tpm",
      `${A} | 900 | 700 | 5 | 40`,
      `${B} | 800 | 600 | 1 | 2.5`,
    ),
    { tpm: [40, 2.5] },
  ],
  "StringTie, with a gene in two loci": [
    tsv(
      "Gene ID | Gene Name | Reference | Strand | Start | End | Coverage | FPKM | TPM",
      `${A} | AA | 1 | + | 10 | 90 | 3.1 | 9 | 30`,
      `${A} | AA | 1 | + | 200 | 290 | 1.1 | 3 | 10`,
      `${B} | BB | 2 | - | 5 | 50 | 0.2 | 1 | 2.5`,
    ),
    TPM,
  ],
  Cufflinks: [
    tsv(
      "tracking_id | class_code | gene_id | locus | length | coverage | FPKM | FPKM_conf_lo | FPKM_conf_hi | FPKM_status",
      `${A} | - | ${A} | X:1-9 | - | - | 40 | 30 | 50 | OK`,
      `${B} | - | ${B} | X:20-90 | - | - | 2.5 | 0 | 4 | OK`,
    ),
    { FPKM: [40, 2.5] },
  ],
  Cuffdiff: [
    tsv(
      "tracking_id | q1_FPKM | q1_conf_lo | q1_conf_hi | q1_status | q2_FPKM | q2_conf_lo",
      `${A} | 40 | 1 | 50 | OK | 7 | 1`,
      `${B} | 2.5 | 1 | 5 | OK | 0 | 0`,
    ),
    { q1_FPKM: [40, 2.5], q2_FPKM: [7, 0] },
  ],
  "several measures of each sample": [
    lines("gene_id,a_count,a_fpkm,a_tpm,b_count,b_fpkm,b_tpm", `${A},9,1.5,40,8,1.5,7`, `${B},1,0.5,2.5,0,0,0`),
    { a_tpm: [40, 2.5], b_tpm: [7, 0] },
  ],
  "DESeq2's results beside the samples": [
    lines(
      ",baseMean,log2FoldChange,lfcSE,stat,pvalue,padj,liver,lung",
      `${A},20,-2,1,2,0.1,NA,40,7`,
      `${B},1,1,1,1,0.5,0.6,2.5,0`,
    ),
    TWO,
  ],
  "limma's results beside a sample": [
    lines("gene,logFC,t,P.Value,adj.P.Val,B,s", `${A},1,2,0.1,0.2,-3,40`, `${B},1,2,0.1,0.2,-3,2.5`),
    ONE,
  ],
  "a contrast's results beside the samples": [
    lines(
      "Rank,gene_id,tax_id,liver,lung,AvsB_log2FoldChange,p.val.adj",
      `1,${A},9606,40,7,1,0.1`,
      `2,${B},9606,2.5,0,1,0.2`,
    ),
    TWO,
  ],
  "a microarray's detection p-values": [
    tsv(
      "ID_REF | liver | Detection Pval | lung | Detection Pval",
      `${A} | 40 | 0 | 7 | 0`,
      `${B} | 2.5 | 0.1 | 0 | 0.9`,
    ),
    TWO,
  ],
  "coordinates that pandas saved as fractions": [
    lines("gene,chr,start,end,s", `${A},1,1.0,9.0,40`, `${B},2,1e2,2e2,2.5`),
    ONE,
  ],
  "a row of groups over the samples": [lines(",control,control", "gene,liver,lung", `${A},40,7`, `${B},2.5,0`), TWO],
  "R's write.table": [lines('"liver" "lung"', `"${A}" 40 7`, `"${B}" 2.5 0`), TWO],
  "tables pasted side by side": [lines("gene,liver,gene,lung", `${A},40,${A},7`, `${B},2.5,${B},0`), TWO],
  "the Protein Atlas's long table": [
    tsv(
      "Gene | Gene name | Tissue | TPM | nTPM",
      `${A} | AA | liver | 40 | 1`,
      `${A} | AA | lung | 7 | 1`,
      `${B} | BB | liver | 2.5 | 1`,
      `${B} | BB | lung | 0 | 1`,
    ),
    TWO,
  ],
  "a melted table": [lines("sample,gene,value", `liver,${A},40`, `liver,${B},2.5`, `lung,${B},0`, `lung,${A},7`), TWO],
  "a tissue that only describes each gene": [lines("gene,tissue,s", `${A},liver,40`, `${B},lung,2.5`), ONE],
  "pandas' index, saved twice": [lines(",Unnamed: 0,gene,s", `0,0,${A},40`, `1,1,${B},2.5`), ONE],
  "R's index": [lines('"X","gene","s"', `1,"${A}",40`, `2,"${B}",2.5`), ONE],
  "readr's index": [lines("...1,gene,s", `1,${A},40`, `2,${B},2.5`), ONE],
  "an index before samples in rows": [lines(`Unnamed: 0,line,${A},${B}`, "0,s,40,2.5"), ONE],
  "a GEO series matrix": [
    tsv(
      '!Series_title | "A "made-up" series',
      "",
      '!Sample_title | "a" | "b"',
      "!series_matrix_table_begin",
      '"ID_REF" | "liver" | "lung"',
      `"${A}" | 40 | 7`,
      `"${B}" | 2.5 | 0`,
      "!series_matrix_table_end",
    ),
    TWO,
  ],
  "DepMap's symbols": [lines(",AA (7105),BB (64102)", "s,40,2.5"), ONE, ["AA", "BB"]],
  "DepMap's Entrez ids": [lines(",AA (7105),BB (64102)", "s,40,2.5"), ONE, ["7105", "64102"]],
  "ids and symbols, by id": [lines("gene,s", `${A}.1|AA,40`, `${B}|BB,2.5`), ONE],
  "ids and symbols, by symbol": [lines("gene,s", `${A}.1_AA,40`, `BB|${B},2.5`), ONE, ["AA", "BB"]],
  "a symbol that two genes have": [
    lines("gene_id,gene_name,s", `${A},AA,30`, `${B},BB,2.5`, "ENSG00000000009,AA,10"),
    ONE,
    ["AA", "BB"],
  ],
  "a row that a join has copied": [lines("gene,s", `${A},40`, `${A},40`, `${B},0`, `${B},2.5`), ONE],
  "dates for symbols": [lines("gene,s", "2-Sep,40", "05.Mar,2.5", "1-Mar,9"), ONE, ["SEPT2", "MARCHF5"]],
  "dates with the month first": [lines("gene,s", "Sep-02,40", "Mar-05,2.5"), ONE, ["SEPT2", "MARCHF5"]],
  "dates in full": [lines("gene,s", "2021-09-02,40", "2021-12-01,2.5"), ONE, ["SEPTIN2", "DEC1"]],
};

for (const [name, [text, samples, genes = [A, B]]] of Object.entries(LAYOUTS)) {
  test(name, async () => {
    assert.deepEqual(await valuesOf(text, { genes }), samples);
    for (const [form, save] of Object.entries(SAVED_FORMS))
      assert.deepEqual(await valuesOf(save(text), { genes }), samples, form);
  });
}

test("what no layout explains is refused", async () => {
  for (const [text, message, options] of [
    [lines("gene,dose,value", `${A},low,1`, `${A},high,2`), /more than one value; keep one .* verbatim/],
    [lines("gene,s", "1-Mar,1"), /"1-Mar" is a date .* "MARCH1", "MARC1"/, { genes: ["MARCH1"] }],
    [lines("gene,s", "AA,1", "9/2/2021,1"), /line 3: .* is a date .* "SEPT2"/, { genes: ["AA", "SEPT2"] }],
    [lines("gene,s", "AA,1", "44441,1"), /line 3: .* is a date .* "SEPT2"/, { genes: ["AA", "SEPT2"] }],
    [lines("gene,a,gene,b", `${A},1,${B},2`, `${B},3,${A},4`), /line 2: .* is not this row's gene/],
    [lines(`sample,age,${A}`, "s,61,1"), /"age" describes the samples.* label/, { genes: undefined }],
    [lines("gene,s_CPM", `${A},1.5`), /the header says counts/, { unit: "tpm" }],
    [lines("gene,log2(TPM+1)", `${A},1.5`), /base 2/, { unit: "tpm" }],
    [lines(",p_val,avg_log2FC,pct.1,pct.2,cluster", `${A},0,1.2,0.9,0.1,0`), /there is no sample/],
    [lines("probe_id,gene_id,s", `1_at,${A},100.5`, `2_at,${A},200.5`), /more than one value/],
    [
      lines("Geneid,Chr,Start,End,Length,s", `${A},1,1,100,100,10`, `${A},1,201,500,300,9`),
      /more than one value/,
      { unit: "counts" },
    ],
    [lines("gene,baseMean,padj", `${A},1,0.5`), /there is no sample/],
    [lines("Name,TPM", `${T1},1`), /these are transcripts/],
    [lines("transcript_id,gene_id,s", `${T1},${A},1.5`, `${T2},${A},2`), /more than one value/, { unit: "log" }],
    [
      lines("sample,gene,value", `a,${A},1`, `a,${B},2`, `b,${B},2`),
      /the same genes .* pass genes/,
      { genes: undefined },
    ],
  ])
    await assert.rejects(samplesOf(text, { genes: [A], ...options }), failure("invalid-input", message), text);
  await assert.rejects(readGenes(Buffer.from(`${A}\nENSG0000`)), failure("invalid-input", /list of genes is cut/));
});

test("missing and repeated genes are counted", async () => {
  const notes = await notesOf(LAYOUTS["RSEM's isoforms"][0], { genes: [A, B, "X"] }, readExpression);
  assert.deepEqual(countsIn(notes), { "missing-genes": 1, "repeated-genes": 1 });
});
