import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { readRegions } from "scitok/io";
import { failure } from "../support/fixtures.js";
import { seeded } from "../support/random.js";
import { SAVED_FORMS } from "./examples.js";
import { bgzipBlocks, collect, countsIn, lines, recordedReference } from "./support.js";

const GENOME = ">chr1\nAACCGGTTAC\n>chrM\nGATTACA\n";
const read = (bed, options, fasta = GENOME) => collect(readRegions(Buffer.from(bed), Buffer.from(fasta), options));
const recorded = recordedReference();
const expected = recorded.regions.map((sequence, i) => ({ id: `r${i}`, sequence }));

test("regions are those of bedtools getfasta -s", async () => {
  const bed = lines(...recorded.bed);
  assert.deepEqual(await read(bed, { keepCase: true }, recorded.fasta), expected);
  assert.deepEqual(
    await read(bed, {}, gzipSync(recorded.fasta)),
    expected.map(({ id, sequence }) => ({ id, sequence: sequence.toUpperCase() })),
  );
});

test("a BED file reads the same however it was saved", async () => {
  for (const [name, save] of Object.entries({
    ...SAVED_FORMS,
    gzip: gzipSync,
    bgzip: (text) => Buffer.concat(bgzipBlocks(text, 100)),
    spaces: (text) => text.replaceAll("\t", "  "),
    "lines for a browser": (text) => `browser position chr1:1-9\ntrack name="my peaks"\n# by me\n${text}`,
    "a header": (text) => `chrom\tstart\tend\tname\tscore\tstrand\n${text}`,
    "a header after #": (text) => `#chrom\tchromStart\tchromEnd\tname\tscore\tstrand\n${text}`,
    "a comment that lists columns": (text) => `# chrom start end\n${text}`,
    "Ensembl's names": (text) => text.replace(/^chr/gm, ""),
  })) {
    assert.deepEqual(await read(save(lines(...recorded.bed)), { keepCase: true }, recorded.fasta), expected, name);
  }
});

test("a region without a name is named by its place, and another name for its record is told", async () => {
  const notes = [];
  assert.deepEqual(
    await read(lines("chr1\t0\t3", "MT\t1\t4\t.", "chr1\t2\t2\tno bases"), { onNote: (note) => notes.push(note) }),
    [
      { id: "chr1:0-3", sequence: "AAC" },
      { id: "MT:1-4", sequence: "ATT" },
      { id: "no bases", sequence: "" },
    ],
  );
  assert.deepEqual(countsIn(notes), { "other-name": 1 });
});

test("keep takes BED's own names for the columns, or a header's", async () => {
  assert.deepEqual(await read("chr1\t0\t3\ta\t0.5\t-\n", { keep: ["score"] }), [
    { id: "a", sequence: "GTT", fields: { score: "0.5" } },
  ]);
  assert.deepEqual(await read("#chr\tstart\tend\tstrand\ty\tfold\nchr1\t0\t3\t-\t1\t2\n", { keep: ["y"] }), [
    { id: "chr1:0-3", sequence: "GTT", fields: { y: "1" } },
  ]);
});

test("a reference too large to stay in memory gives the same regions", async () => {
  const random = seeded(3);
  const bases = random.text("ACGT", 99_991).repeat(100);
  const starts = [0, bases.length - 50, ...Array.from({ length: 200 }, () => random.below(bases.length - 50))];
  const bed = starts.map((start, i) => `${"ab"[i % 2]}\t${start}\t${start + 50}`);
  const regions = await read(lines(...bed), {}, `>a\n${bases}\n>tiny\nAC\n>b\n${bases}\n`);
  assert.deepEqual(
    regions.map(({ sequence }) => sequence),
    starts.map((start) => bases.slice(start, start + 50)),
  );
});

test("a bad region is refused, with the line and the cause", async () => {
  for (const [line, message, fasta] of [
    ["chr1\t5\t11", /line 2: the region ends at 11, past the end of "chr1" at 10/],
    ["chr9\t0\t1", /line 2: the reference has no record "chr9"; it has "chr1", "chrM"/],
    ["chr1\t5\t4", /line 2: the start, 5, is after the end, 4/],
    ["chr1\t-1\t4", /line 2: the start must be a whole number from 0, not "-1"/],
    ["chr1\t1\t1.2e+01", /line 2: the end must be a whole number/],
    ["chr1:1-4", /line 2: a region needs a record's name, a start and an end/],
    ["chr1\t1\t4\ta\t0\t-1", /line 2: the strand must be/],
    ["chrM\t0\t1", /line 2: the reference has more than one record "chrM"/, `${GENOME}>chrM\nA\n`],
    ["", /the reference has no records/, ""],
  ]) {
    await assert.rejects(read(lines("chr1\t0\t1", line), {}, fasta), failure("invalid-input", message), line);
  }
  await assert.rejects(
    read(lines(...recorded.vcf)),
    failure("unsupported", /a VCF file, which cannot be read as regions/),
  );
});

const pairsOf = async (...call) => (await read(...call)).map(({ id, sequence }) => `${id} ${sequence}`);

test("a strand is found wherever its line has it, and columns by their header", async () => {
  for (const [bed, expected] of [
    ["chr1\t0\t5\t-", "chr1:0-5 CGGTT"],
    ["chr1\t0\t5\tx\t-", "x CGGTT"],
    ["chr1\t0\t5\tx 0 -", "x CGGTT"],
    ["chr1\t0\t5\tx\t0 -", "x CGGTT"],
    ["chr1\t0\t5\tmy peak\t0\t-", "my peak CGGTT"],
    ["chr1\t0\t5\ta - b", "a - b AACCG"],
    ["chr1\t0\t5\t-\t-\t+", "- AACCG"],
    ["chr1\t0\t5\tx\t0\t*", "x AACCG"],
    ["chr1\t0\t5\tx\ty\tpELS,CTCF-bound", "x AACCG"],
    ["# format: start end (0-based), name, score, strand\nchr1\t0\t5\tx\t0\t-", "x CGGTT"],
    ["# format: start end name score strand\nchr1\t0\t5\tx\t0\t-", "x CGGTT"],
    ["#chrom\tstart\tend\tscore\tname\nchr1\t0\t5\t7\tx", "x AACCG"],
    ["name\tchromEnd\tchromStart\tchrom\nx\t5\t0\tchr1", "x AACCG"],
    ["#bin\tchrom\tchromStart\tchromEnd\tname\n585\tchr1\t0\t5\tx", "x AACCG"],
    ["seqnames\tstart\tend\twidth\tstrand\nchr1\t1\t5\t5\t-", "chr1:0-5 CGGTT"],
    ['"seqnames" "start" "end" "width" "strand"\n"1" "chr1" 1 5 5 "*"', "chr1:0-5 AACCG"],
    ['"","seqnames","start","end","strand"\n"1","chr1",1,5,"-"', "chr1:0-5 CGGTT"],
    ["GeneID\tChr\tStart\tEnd\tStrand\nx\tchr1\t1\t5\t-", "x CGGTT"],
    ["My peaks\nstrand\tend\tstart\tchrom\n-\t5\t0\tchr1", "chr1:0-5 CGGTT"],
    ["Chromosome/scaffold name\tGene start (bp)\tGene end (bp)\tStrand\nchr1\t1\t5\t-1", "chr1:0-5 CGGTT"],
    ["#PeakID\tchr\tstart\tend\tstrand\nx\tchr1\t1\t5\t-", "x CGGTT"],
    ["motif_id\tsequence_name\tstart\tstop\tstrand\nm\tchr1\t1\t5\t+", "chr1:0-5 AACCG"],
    ["Chr\tStart\tEnd\tRef\tAlt\nchr1\t4\t4\tC\tT", "chr1:3-4 C"],
    ["chrom\tstart\tend\tname\tscore\tlabel\nchr1\t0\t5\tx\t0\t-1", "x AACCG"],
    ['"chr1"\t"0"\t"5"\t"x"\t"0"\t"-"', "x CGGTT"],
  ])
    assert.deepEqual(await pairsOf(bed), [expected], bed);
});

test("a strand or a numbering that is in doubt is refused", async () => {
  for (const [bed, message] of [
    ["chr1\t0\t5\tx\t0\t-\nchr1\t0\t5\ty\t0", /line 2: the line ends before its strand/],
    ["chr1\t0\t5\tx\t0\t-\nchr1\t0\t5\ty\t0\tdELS", /line 2: the strand must be .* not "dELS"/],
    ["chr1\t0\t5\tx\t0\tdELS\nchr1\t0\t5\ty\t0\t-", /line 1: the strand must be .* not "dELS"/],
    ["chr1\t0\t5\tx\t0\t1\nchr1\t0\t5\ty\t0\t-1", /line 1: the strand must be .* not "1"/],
    ["chr1\t0\t5\tx\t0\tR", /line 1: the strand must be .* not "R"/],
    ["chr1\t0\t5\tchr1\t2\t8\tx\t0\t-\t+", /column 9 holds strands/],
    [`${"chr1\t0\t5\n".repeat(300)}chr1\t0\t5\tx\t0\t-`, /line 301: the line has a strand/],
    [`${"chr1\t0\t5\t.\n".repeat(300)}chr1\t0\t5\t-`, /line 301: the line has a strand/],
    ["peak\tchr\tstart\tend\nx\tchr1\t1\t5", /may count from 0 or from 1/],
    ["chr1\t1\t5\t+\ttarget_1", /may be a Picard interval list/],
    ["seqnames\tstart\tend\nchr1\t0\t5", /counts from 1/],
    ["chr1\t0\t1.23457e+07", /write all its digits/],
  ])
    await assert.rejects(read(bed), failure("invalid-input", message), bed);
});

test("a round position in R's notation is exact", async () => {
  assert.deepEqual(await pairsOf("c\t1199998\t1.2e+06", {}, `>c\n${"ACGT".repeat(300_001)}`), ["c:1199998-1200000 GT"]);
});

test("narrowPeak's columns have their own names", async () => {
  const [{ fields }] = await read("chr1\t0\t5\tx\t9\t.\t7.5\t3\t-1\t2", { keep: ["signalValue", "peak"] });
  assert.deepEqual(fields, { signalValue: "7.5", peak: "2" });
});

test("a chromosome is found by any of its names, and never as another sequence", async () => {
  const hg19 = `>chrM\n${"A".repeat(16_571)}\n`;
  const refSeq =
    ">NC_000001.11 chromosome 1\nA\n>NT_187361.1 chromosome 1 scaffold\nC\n>NC_000023.11\nG\n>NC_012920.1\nT\n";
  const basesOf = async (names, fasta) =>
    (await read(lines(...names.map((name) => `${name}\t0\t1`)), {}, fasta)).map(({ sequence }) => sequence).join("");
  assert.equal(await basesOf(["MT", "M", "NC_012920.1"], `${hg19}>chrMT\n${"C".repeat(16_569)}\n`), "CAC");
  assert.equal(await basesOf(["1", "chr1", "NC_000001", "X", "chrM"], refSeq), "AAAGT");
  assert.equal(await basesOf(["NC_000001.11", "NC_000024.10"], ">chr1\nA\n>Y\nC\n"), "AC");
  await assert.rejects(basesOf(["MT"], hg19), failure("invalid-input", /"chrM" is hg19's, another sequence/));
  await assert.rejects(basesOf(["NC_000001.10"], refSeq), failure("invalid-input", /has no record "NC_000001.10"/));
  await assert.rejects(basesOf(["1"], `${refSeq}>chr1\nA\n`), failure("invalid-input", /may be any of/));
});
