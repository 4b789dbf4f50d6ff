import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { readVariants } from "scitok/io";
import { failure } from "../support/fixtures.js";
import { SAVED_FORMS } from "./examples.js";
import { bgzipBlocks, collect, countsIn, lines, recordedReference } from "./support.js";

const GENOME = ">chr1\nAACCGRTTAC\n";
const read = (variants, options, fasta = GENOME) =>
  collect(readVariants(Buffer.from(variants), Buffer.from(fasta), options));
const vcfOf = (...rows) =>
  lines(
    "##fileformat=VCFv4.3",
    ...["#CHROM POS ID REF ALT QUAL FILTER INFO", ...rows.map((row) => `${row} . . .`)].map((row) =>
      row.replaceAll(" ", "\t"),
    ),
  );

function applied({ id, start, sequence, variant: { position, ref, alt } }) {
  assert.ok(sequence.startsWith(ref, position));
  return [id, start, sequence, sequence.slice(0, position) + alt + sequence.slice(position + ref.length)];
}

const { vcf, fasta, flank, alleles } = recordedReference();

test("alleles are those of bcftools consensus, however the file was saved", async () => {
  for (const [name, save] of Object.entries({
    plain: (text) => text,
    ...SAVED_FORMS,
    gzip: gzipSync,
    bgzip: (text) => Buffer.concat(bgzipBlocks(text, 100)),
    genotypes: (text) => text.replace("INFO", "INFO\tFORMAT\ts1").replace(/\t\.$/gm, "\t.\tGT\t0|1"),
    "no header": (text) => text.replace(/^#.*\n/gm, ""),
  })) {
    assert.deepEqual((await read(save(lines(...vcf)), { flank, keepCase: true }, fasta)).map(applied), alleles, name);
  }
  assert.deepEqual(
    (await read(lines(...vcf), { flank }, fasta)).map(applied),
    alleles.map(([id, start, ...stretches]) => [id, start, ...stretches.map((bases) => bases.toUpperCase())]),
  );
});

test("alleles without a sequence are skipped and counted", async () => {
  const notes = [];
  const text = vcfOf(
    "1 3 rs1 C <DEL>,t,*",
    "1 3 . C .",
    "1 3 . C C]2:7],[2:7[C,.C,C.,C<ctg1>",
    "1 0 . N .[1:5[",
    "1 0 . N A",
  );
  const variants = await read(text, { flank: 1, onNote: (note) => notes.push(note) });
  assert.deepEqual(variants, [
    {
      id: "rs1",
      line: 3,
      chrom: "1",
      pos: 3,
      ref: "C",
      alt: "t",
      start: 1,
      sequence: "ACC",
      variant: { position: 1, ref: "C", alt: "T" },
    },
  ]);
  assert.deepEqual(countsIn(notes), { "skipped-alleles": 10, "other-name": 1 });
});

test("an ambiguous base of the reference matches the first of its bases, or N", async () => {
  const variants = await read(vcfOf("chr1 6 a A C", "chr1 6 b N C"), { flank: 0 });
  assert.deepEqual(variants.map(applied), [
    ["a", 5, "R", "C"],
    ["b", 5, "R", "C"],
  ]);
  await assert.rejects(read(vcfOf("chr1 6 . G C")), failure("invalid-input", /REF is "G", but "chr1" has "R" at 6/));
});

test("without a flank, only a short record is given whole", async () => {
  assert.equal((await read(vcfOf("chr1 1 . A C")))[0].sequence, "AACCGRTTAC");
  await assert.rejects(
    read(vcfOf("chr1 1 . A C"), {}, `>chr1\n${"A".repeat(100_001)}`),
    failure("invalid-argument", /pass flank/),
  );
});

test("a table's mutants come with the whole protein and their own cells", async () => {
  const variants = await read("My scan\nmutant;score\nK2A;0,5\n;\nK2A:A4G;1\n", { keep: ["score"] }, ">p\nMKTAY\n");
  assert.deepEqual(variants, [
    { id: "K2A", line: 3, start: 0, sequence: "MKTAY", variant: "K2A", fields: { score: "0,5" } },
    { id: "K2A:A4G", line: 5, start: 0, sequence: "MKTAY", variant: "K2A:A4G", fields: { score: "1" } },
  ]);
});

test("a bad variant is refused, with the line and the cause", async () => {
  for (const [text, message, reference] of [
    [vcfOf("chr1 2 . C T"), /line 3: REF is "C", but "chr1" has "A" at 2/],
    [vcfOf("chr1 10 . CA C"), /line 3: REF at 10 goes past the end of "chr1"/],
    [vcfOf("chr1 1.5 . A C"), /line 3: POS must be a whole number/],
    [vcfOf("chr2 1 . A C"), /line 3: the reference has no record "chr2"/],
    [vcfOf("chr1 1 . - C"), /line 3: REF must be/],
    [vcfOf("chr1 1 . A C,"), /line 3: ALT must be/],
    [vcfOf("chr1 1 . A CGG").slice(0, -9), /line 3: the line has 5 of 8 columns; it may be cut/],
    [vcfOf("chr1 1 . A C").replaceAll("\t", " "), /line 3: .* spaces where VCF has tabs/],
    ["variant,score\nK2A,1\n", /line 1: this is neither VCF nor a table with a column "mutant"/],
    ["mutant,score\nTotal,1\n", /line 2: the row "Total" sums up/],
    ["mutant,score\n,1\n", /line 2: the row has no "mutant"/],
    ["mutant\nK2A\n", /for one sequence, but the reference has 2 records/, ">a\nMK\n>b\nMK\n"],
    [GENOME, /looks like FASTA, not like a file of variants/],
    ["", /the file is empty/],
  ]) {
    await assert.rejects(read(text, {}, reference), failure("invalid-input", message), text);
  }
});
