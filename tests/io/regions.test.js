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
