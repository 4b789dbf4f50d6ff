// The unit of an expression table, and what a model needs of its genes.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { failure } from "../support/fixtures.js";
import { A, B, C } from "./examples.js";
import { lines, samplesOf } from "./support.js";

const idOf = (i) => `ENSG${String(i).padStart(11, "0")}`;
const tableOf = (values, header = "s") => lines(`gene,${header}`, ...values.map((value, i) => `${idOf(i)},${value}`));

/** A few genes have most of the total, as in a real sample. */
function tpmOf(count) {
  const weights = Array.from({ length: count }, (_, i) => 1 / (i + 10) ** 1.2);
  const sum = weights.reduce((a, b) => a + b);
  return weights.map((weight) => (1e6 * weight) / sum);
}

const TPM = tpmOf(2000);
const LOG = TPM.map((value) => Math.log10(1 + value));

function assertClose(actual, expected) {
  assert.equal(actual.length, expected.length);
  actual.forEach((value, i) => assert.ok(Math.abs(value - expected[i]) < 1e-6, `${value} is not ${expected[i]}`));
}

const FEATURE_COUNTS = lines(
  '# Program:featureCounts v2.0.6; Command:"featureCounts" "-a" "genes.gtf"',
  "Geneid\tChr\tStart\tEnd\tStrand\tLength\ta.bam\tb.bam",
  `${A}\t1;1\t100;900\t500;1498\t+;+\t1000\t10\t0`,
  `${B}\t2\t1\t2000\t-\t2000\t60\t0`,
  `${C}\t3\t1\t500\t+\t500\t30\t0`,
  "__no_feature\t\t\t\t\t\t900\t900",
);

test("counts become TPM over all the file's genes, by their lengths", async () => {
  // 10, 30 and 60 reads for each kilobase.
  const [a, b] = await samplesOf(FEATURE_COUNTS, { unit: "counts", genes: [B, A], findUnit: true });
  assertClose(a.values, [300_000, 100_000]);
  assert.deepEqual([a.id, a.unit, b.values], ["a.bam", "tpm", [0, 0]]);
});

test("the stated unit chooses among measures, and counts go by the effective length", async () => {
  const text = lines(
    "gene_id,length,effective_length,expected_count,TPM,FPKM",
    `${A},9,100,1.5,5,1`,
    `${B},9,300,13.5,5,4`,
    `${C},9,0,0,5,0`,
  );
  assertClose((await samplesOf(text, { unit: "counts" }))[0].values, [250_000, 750_000, 0]);
  assertClose((await samplesOf(text, { unit: "fpkm" }))[0].values, [200_000, 800_000, 0]);
  assert.deepEqual((await samplesOf(text, { unit: "tpm" }))[0].values, [5, 5, 5]);
});

test("FPKM in rows become TPM, and a missing value stays missing", async () => {
  const [{ values }] = await samplesOf(lines(`sample,${A},${B},${C}`, "s,1,NA,3"), { unit: "fpkm" });
  assert.deepEqual(values, [250_000, NaN, 750_000]);
});

test("counts need a length for each gene", async () => {
  await assert.rejects(
    samplesOf(tableOf([1, 2]), { unit: "counts" }),
    failure("invalid-input", /without the genes' lengths/),
  );
  const text = lines("gene,length,s", `${A},100,1`, `${B},NA,2`);
  await assert.rejects(samplesOf(text, { unit: "counts" }), failure("invalid-input", /line 3: "NA" .* is no length/));
  const grouped = lines("gene;length;s", `${A};900;1`, `${B};2.000;2`);
  await assert.rejects(samplesOf(grouped, { unit: "counts" }), failure("invalid-input", /"2.000" .* thousands/));
});

/** `[text, the unit that is found, those that are accepted, what the refusal of another says]` */
const TABLES = {
  TPM: [tableOf(TPM), "tpm", ["tpm", "fpkm"], /pass unit: "tpm"/],
  "the TPM of some genes": [tableOf(TPM.slice(100)), "tpm", ["tpm", "fpkm"], /pass unit: "tpm"/],
  "rounded TPM": [tableOf(TPM.map(Math.round)), "tpm", ["tpm", "fpkm"], /pass unit: "tpm"/],
  log10: [tableOf(LOG), "log", ["log"], /pass unit: "log"/],
  log2: [tableOf(TPM.map((value) => Math.log2(1 + value))), undefined, [], /base 2/],
  "z-scores": [tableOf(LOG.map((value) => value - 2)), undefined, [], /negative/],
  "few reads": [
    tableOf(TPM.map((value) => Math.round(value / 10))),
    "counts",
    [],
    /whole numbers.*add a column "length"/,
  ],
  "normalized counts": [tableOf(TPM.map((value) => 20 * value)), "fpkm", ["fpkm"], /add up to 20,000,000/],
  "a whole table of FPKM": [tableOf(tpmOf(31_000).map((value) => value / 3)), "fpkm", ["fpkm"], /pass unit: "fpkm"/],
  "FPKM by its header": [tableOf([1.5, 2], "liver_FPKM"), "fpkm", ["fpkm"], /the header says FPKM/],
  "whole numbers beside lengths": [
    lines("gene,Length,s", `${A},900,999999`, `${B},800,1`),
    "counts",
    [],
    /beside lengths.*pass unit: "counts"/,
  ],
  "too few values to tell": [tableOf([1.5, 2]), undefined, ["tpm", "fpkm", "log"]],
};

for (const [name, [text, found, accepted, refusal]] of Object.entries(TABLES)) {
  test(`the unit of ${name}`, async () => {
    assert.equal((await samplesOf(text, { findUnit: true }))[0].unit, found);
    for (const unit of ["tpm", "fpkm", "log"]) {
      if (accepted.includes(unit)) assert.equal((await samplesOf(text, { unit })).length, 1);
      else await assert.rejects(samplesOf(text, { unit }), failure("invalid-input", refusal), unit);
    }
    assert.equal((await samplesOf(text, { unit: "tpm", verbatim: true })).length, 1);
  });
}

test("a model's table has its genes in its order, or comes with its list", async () => {
  const genes = LOG.map((_, i) => idOf(i));
  const sha256 = createHash("sha256")
    .update(lines(...genes))
    .digest("hex");
  const expects = { genes: { count: genes.length, sha256 } };
  const table = tableOf(LOG);
  const [header, first, second, ...rest] = table.split("\n");
  const swapped = [header, second, first, ...rest].join("\n");
  assert.deepEqual((await samplesOf(table.replace(/ENSG\d+/g, "$&.7"), { expects }))[0].values, LOG);
  assert.deepEqual((await samplesOf(swapped, { expects, genes }))[0].values, LOG);
  for (const [text, options, message] of [
    [swapped, {}, /the table does not have the model's genes in the model's order; pass .* genes/],
    [table, { genes: genes.toReversed() }, /the list does not have/],
    [table, { genes: genes.slice(1) }, /the list has 1,999 genes, and the model takes 2,000/],
    [tableOf([...LOG, 1]), {}, /the table has 2,001 genes/],
    [tableOf(LOG.slice(0, 999)), { genes }, /lacks 1,001 of the list's 2,000 genes/],
    [tableOf(LOG.slice(0, 999)), { genes, expects: {} }, /lacks 1,001/],
    [tableOf(TPM), {}, /are not log10\(1 \+ TPM\).*pass unit: "tpm"/],
  ]) {
    await assert.rejects(samplesOf(text, { expects, ...options }), failure("invalid-input", message), String(message));
    assert.equal((await samplesOf(text, { expects, ...options, verbatim: true })).length, 1);
  }
});
