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
    "by a spreadsheet": (text) => text.replace(/[^\t\n]*,[^\t\n]*/g, (cell) => `"${cell.replaceAll('"', '""')}"`),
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

const withMeta = (meta, ...rows) =>
  lines(
    "##fileformat=VCFv4.3",
    ...meta,
    ...["#CHROM POS ID REF ALT QUAL FILTER INFO", ...rows].map((row) => row.replaceAll(" ", "\t")),
  );
const INFO_KEYS = Object.entries({ AF: "A", AD: "R", SIG: ".", DB: 0 }).map(
  ([id, number]) => `##INFO=<ID=${id},Description="a,Number=1",Number=${number},Type=String>`,
);

test("keep takes INFO keys, with each allele's own value", async () => {
  const text = withMeta(
    INFO_KEYS,
    "chr1 3 . C T,<DEL>,G . . XAF=9;AF=0.1,0.2,.;AD=1,2,3,4;SIG=a%3Bb,c;DB",
    "chr1 1 . A C . . .",
  );
  const keep = ["AF", "INFO/AD", "SIG", "DB", "ALT"];
  assert.deepEqual(
    (await read(text, { keep })).map(({ fields }) => Object.values(fields)),
    [
      ["0.1", "2", "a;b,c", "1", "T"],
      [null, "4", "a;b,c", "1", "G"],
      [null, null, null, "0", "C"],
    ],
  );
  const undeclared = withMeta([], "chr1 1 . A C . . .", "chr1 1 . A G . . SIG=x");
  assert.deepEqual(
    (await read(undeclared, { keep: ["SIG"] })).map(({ fields }) => fields.SIG),
    [null, "x"],
  );
  for (const [vcfText, key, message] of [
    [text, "SIGG", /no column or INFO key "SIGG"/],
    [undeclared, "SIGG", /no column or INFO key "SIGG"/],
    [withMeta(INFO_KEYS, "chr1 3 . C T,G . . AF=0.1"), "AF", /line 7: "AF" has 1 value, but Number=A asks for 2/],
  ])
    await assert.rejects(read(vcfText, { keep: [key] }), failure("invalid-input", message));
});

test("the lengths in a VCF header are held against the reference", async () => {
  const withLength = (length) =>
    withMeta([`##contig=<ID=1,length=${length}>`, "##contig=<ID=2,length=5>"], "1 1 . A C . . .");
  assert.equal((await read(withLength(10))).length, 1);
  await assert.rejects(
    read(withLength(11), { skipMismatches: true }),
    failure("invalid-input", /gives "1" 11 bases, but .* has 10/),
  );
});

test("up to a tenth of the rows may be skipped as mismatches", async () => {
  const good = (count, row) => Array(count).fill(row);
  for (const [fileOf, fitting, reference] of [
    [(rows) => vcfOf("chr1 1 . C T", "chr9 1 . A T", "chr1 11 . A T", ...rows), "chr1 1 . A C,G"],
    [(rows) => lines("mutant", "A2K", "K9A", "p.Lys2_Ala3del", ...rows), "K2A", ">p\nMKT\n"],
  ]) {
    const notes = [];
    const variants = await read(
      fileOf(good(27, fitting)),
      { skipMismatches: true, onNote: (note) => notes.push(note) },
      reference,
    );
    assert.equal(new Set(variants.map(({ line }) => line)).size, 27);
    assert.deepEqual(countsIn(notes), { mismatches: 3 });
    await assert.rejects(
      read(fileOf(good(26, fitting)), { skipMismatches: true }, reference),
      failure("invalid-input", /3 of 29 rows, which is over a tenth/),
    );
  }
});

test("a table of positions reads as the same variants in VCF do", async () => {
  const rows = vcf.filter((line) => !line.startsWith("#")).map((line) => line.split("\t"));
  const table = lines(
    "alt,y,Chrom,ref,pos",
    ...rows.map(([chrom, pos, , ref, alt]) => `"${alt}",1,${chrom},${ref},${pos}`),
  );
  assert.deepEqual((await read(table, { flank, keepCase: true }, fasta)).map(applied), alleles);
  for (const header of [
    "#[1]CHROM,[2]POS,[3]REF,[4]ALT",
    "Chromosome,Position,Reference,Alternate",
    "Chromosome,PositionVCF,ReferenceAlleleVCF,AlternateAlleleVCF",
  ])
    assert.deepEqual((await read(lines(header, "chr1,3,C,T"), { flank: 1 })).map(applied), [
      ["chr1:3:C:T", 1, "ACC", "ATC"],
    ]);
  const [shifted] = await read("chrom\tpos\tid\tref\talt\ty\nchr1\t103\trs1\tC\tT\t7\n", {
    firstPosition: 101,
    flank: 1,
    keep: ["y"],
  });
  assert.deepEqual([...applied(shifted), shifted.fields], ["rs1", 1, "ACC", "ATC", { y: "7" }]);
});

test("a table of whole mutated sequences gives the stretch in which each differs", async () => {
  const table = "mutant,mutated_sequence\nN/A,MKAY\nMKTTAY,MKTTAY\nK2A,MATAY\n";
  assert.deepEqual(
    (await read(table, {}, ">p\nMKTAY\n")).map(({ id, variant }) => [id, variant]),
    [
      ["1", { position: 2, ref: "T", alt: "" }],
      ["2", { position: 3, ref: "", alt: "T" }],
      ["K2A", "K2A"],
    ],
  );
  await assert.rejects(
    read(`mutated_sequence\nM${"KTAYIAKQR".repeat(5)}\n`, {}, `>p\nM${"GLSDGEWQLV".repeat(5)}\n`),
    failure("invalid-input", /next to nothing in common/),
  );
});

test("a long ALT that is no allele is refused", async () => {
  for (const letter of "<[].A")
    await assert.rejects(read(vcfOf(`chr1 1 . A ${letter.repeat(400_000)}!`)), failure("invalid-input", /ALT must be/));
});
