// References by index: the same bases as plain slicing, from few bytes, or an error.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { readRegions } from "scitok/io";
import { folderWith } from "../cli/support.js";
import { failure } from "../support/fixtures.js";
import { seeded } from "../support/random.js";
import { bgzipped, indexedFasta, serve, twoBit } from "./reference-files.js";
import { collect, cutAt, lines, recordedReference } from "./support.js";

const random = seeded(8);
const basesOf = (runs) =>
  Array.from({ length: runs }, () =>
    random.text(random.pick(["ACGT", "acgt", "ACGT", "N", "n"]), 1 + random.below(40)),
  ).join("");
const RECORDS = [
  ["chr1", basesOf(9000)],
  ["constructor", "G"],
  ["chr2", basesOf(50).padEnd(3000, "A")],
  ["chr3", basesOf(30)],
];
const REGIONS = RECORDS.flatMap(([name, bases]) => {
  const starts = [0, bases.length - 1, bases.length, ...Array.from({ length: 40 }, () => random.below(bases.length))];
  const ranges = [
    [0, bases.length],
    ...starts.map((start) => [start, Math.min(bases.length, start + random.below(200))]),
  ];
  return ranges.map(([start, end]) => ({ line: `${name}\t${start}\t${end}`, bases: bases.slice(start, end) }));
});
const BED = lines(...REGIONS.map(({ line }) => line));
const EXPECTED = REGIONS.map(({ bases }) => bases);

const { fasta, fai } = indexedFasta(RECORDS);
const { packed, gzi } = bgzipped(fasta, 5000);
const FILES = {
  "plain.fa": fasta,
  "g.fa": fasta,
  "g.fa.fai": fai,
  "g.fa.gz": packed,
  "g.fa.gz.fai": fai,
  "g.fa.gz.gzi": gzi,
  "no-gzi.fa.gz": packed,
  "no-gzi.fa.gz.fai": fai,
  "gzip.fa.gz": gzipSync(fasta),
  "gzip.fa.gz.fai": fai,
  "g.2bit": twoBit(RECORDS),
};
const GENOMES = Object.keys(FILES).filter((name) => !/\.(fai|gzi)$/.test(name));

const read = async (reference, bed = BED, keepCase = true) =>
  (await collect(readRegions(Buffer.from(bed), reference, { keepCase }))).map(({ sequence }) => sequence);
const inHand = (files) =>
  Object.fromEntries(Object.entries(files).map(([name, content]) => [name, new Blob([content])]));

test("every form of a genome gives the bases of plain slicing, from a path and from a URL", async (t) => {
  const folder = folderWith(t, FILES);
  const [server, whole] = [await serve(t, FILES), await serve(t, FILES, { takesRanges: false })];
  for (const name of GENOMES) {
    const file = path.join(folder, name);
    for (const source of [file, pathToFileURL(file), `${server.url}/${name}?signed=1`, new URL(name, whole.url)])
      assert.deepEqual(await read(source), EXPECTED, String(source));
    assert.deepEqual(
      await read(file, BED, false),
      EXPECTED.map((bases) => bases.toUpperCase()),
      name,
    );
  }
});

test("so do files in hand, with any line width and line end, and each layout of .2bit", async () => {
  for (const source of [
    inHand({ fasta: packed, fai, gzi }),
    inHand({ fasta: fasta.trimEnd(), fai }),
    ...[{ lineEnd: "\r\n" }, { width: 1 }, { width: 10 ** 6 }].map((form) => inHand(indexedFasta(RECORDS, form))),
    ...[{ version: 1 }, { isLittle: false }].map((form) => new File([twoBit(RECORDS, form)], "g.2bit")),
    cutAt(FILES["g.2bit"], [1, 2, 100]),
  ])
    assert.deepEqual(await read(source), EXPECTED);
});

test("the files that samtools, bgzip and another .2bit reader agree on give what bedtools does", async () => {
  const { bed, regions, fasta: text, indexed } = recordedReference();
  const [bgzip, blocks, bits] = [indexed.bgzip, indexed.gzi, indexed.twoBit].map((base64) =>
    Buffer.from(base64, "base64"),
  );
  assert.deepEqual(await read(inHand({ fasta: text, fai: indexed.fai }), lines(...bed)), regions);
  assert.deepEqual(await read(inHand({ fasta: bgzip, fai: indexed.fai, gzi: blocks }), lines(...bed)), regions);
  const asN = (bases) => bases.replace(/[^ACGTa-z]/g, "N").replace(/[^A-Zacgt]/g, "n");
  assert.deepEqual(await read(bits, lines(...bed)), regions.map(asN));
});

test("one region of a large genome takes few of its bytes", async (t) => {
  const records = [["chr1", random.text("ACGT", 4_000_000)]];
  const large = indexedFasta(records);
  const blocks = bgzipped(large.fasta, 65_280);
  const files = {
    a: large.fasta,
    "a.fai": large.fai,
    b: blocks.packed,
    "b.fai": large.fai,
    "b.gzi": blocks.gzi,
    c: twoBit(records),
  };
  const server = await serve(t, files);
  for (const name of "abc") {
    server.sent = 0;
    assert.deepEqual(await read(`${server.url}/${name}`, "chr1\t2000000\t2000100"), [
      records[0][1].slice(2_000_000, 2_000_100),
    ]);
    assert.ok(server.sent < 400_000, `${name}: ${server.sent} bytes`);
  }
});

test("an index that does not fit its file is an error", async () => {
  const [a, b, c] = ["AAAACCCCGGGGTT", "TTTTGGGGCCCCAA", "ACGTACGTAC"];
  const small = indexedFasta(
    [
      ["a", a],
      ["b", b],
      ["c", c],
    ],
    { width: 4 },
  );
  for (const [name, text] of Object.entries({
    "a longer title": small.fasta.replace("a description", "a description!"),
    "records of one length swapped": indexedFasta(
      [
        ["b", b],
        ["a", a],
        ["c", c],
      ],
      { width: 4 },
    ).fasta,
    "another width in the same bytes": small.fasta.replace("TTTT\nGGGG\nCCCC\nAA", "TTT\nTGGGG\nCCCC\nAA"),
    "a base moved to another record": indexedFasta(
      [
        ["a", `${a}A`],
        ["b", b.slice(1)],
        ["c", c],
      ],
      { width: 4 },
    ).fasta,
    "other line ends": small.fasta.replaceAll("\n", "\r\n"),
    "a longer last record": `${small.fasta}ACGT\n`,
    "one more record": `${small.fasta}>d\nA\n`,
    "a cut file": small.fasta.slice(0, -3),
  }))
    await assert.rejects(
      read(inHand({ fasta: text, fai: small.fai }), "b\t1\t3"),
      failure("invalid-input", /the \.fai index does not fit/),
      name,
    );

  for (const [files, message] of [
    [{ fasta, fai: "" }, /\.fai index .* is empty/],
    [{ fasta, fai: "chr1\t12\n" }, /line 1 is no entry/],
    [{ fasta: packed, fai, gzi: bgzipped(fasta, 4000).gzi }, /\.gzi index does not fit/],
    [{ fasta: packed, fai, gzi: gzi.subarray(0, 30) }, /\.gzi index .* is cut/],
    [{ fasta: packed, fai }, /bgzipped and with its gzi/],
  ])
    await assert.rejects(read(inHand(files)), failure("invalid-input", message));
});

test("a .2bit file that is cut anywhere is an error", async () => {
  const whole = twoBit([
    ["a", "ACGTnnNNacgtA"],
    ["b", "GGGGC"],
  ]);
  for (let size = 4; size < whole.length; size++)
    await assert.rejects(read(whole.subarray(0, size), "b\t0\t1"), failure("invalid-input", /cut or damaged/));
});

test("a file that is missing from its server, or changes there, is an error", async (t) => {
  let version = 0;
  const server = await serve(t, FILES, { headersOf: () => ({ etag: `"${version++}"` }) });
  await assert.rejects(read(`${server.url}/g.fa`), failure("network", /changed while it was read/));
  await assert.rejects(read(`${server.url}/none.fa`), failure("not-found", /HTTP 404/));
});
