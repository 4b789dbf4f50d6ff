import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { loadTokenizer } from "scitok";
import { bgzipped, indexedFasta, twoBit } from "../io/reference-files.js";
import { lines, recordedReference } from "../io/support.js";
import { seeded } from "../support/random.js";
import { folderWith, jsonLines, scitok } from "./support.js";

const vcfOf = (...rows) => lines("##fileformat=VCFv4.3", ...rows.map((row) => `${row} . . .`.replaceAll(" ", "\t")));

test("each allele's ids are those of the sequence that bcftools consensus gives", async (t) => {
  const { vcf, fasta, flank, alleles } = recordedReference();
  const cwd = folderWith(t, { "v.vcf.gz": gzipSync(lines(...vcf)), "genome.fa": fasta });
  const { stdout, stderr } = await scitok(
    `variants -m nucleotide-transformer-v2 --variants v.vcf.gz --flank ${flank} genome.fa`,
    { cwd },
  );
  const tokenizer = await loadTokenizer("nucleotide-transformer-v2", { onWarning() {} });
  const idsOf = (bases) => [...tokenizer.encode(bases.toUpperCase())];
  const rows = jsonLines(stdout);
  assert.deepEqual(
    rows.map(({ id, start, end, ref_ids, alt_ids }) => [id, start, end, ref_ids, alt_ids]),
    alleles.map(([id, start, ref, alt]) => [id, start, start + ref.length, idsOf(ref), idsOf(alt)]),
  );
  for (const { ref_ids: ref, alt_ids: alt, ref_changed: inRef, alt_changed: inAlt } of rows)
    assert.deepEqual(ref.toSpliced(inRef[0], inRef[1] - inRef[0], ...alt.slice(...inAlt)), alt);
  const summary = `^${alleles.length} variants\nthe reference: .* lower-case .* 3 records .*\nunknown: .* variants\n`;
  assert.match(stderr, new RegExp(summary));
});

// ESM-2's ids: <cls> 0, <eos> 2, A 5, G 6, T 11, K 15, Y 19, M 20.
const SCAN = { "p.fa": ">p\nMKTAY\n", "scan.csv": "mutant,DMS_score,bin\nK2A,-0.5,low\n,,\nK2A:A4G,,high\n" };

test("a table's substitutions are encoded in the whole protein, each with its own label", async (t) => {
  const cwd = folderWith(t, SCAN);
  const { stdout, stderr } = await scitok("variants -m esm2 --variants scan.csv --label DMS_score --keep bin p.fa", {
    cwd,
  });
  const whole = { start: 0, end: 5, ref_ids: [0, 20, 15, 11, 5, 19, 2] };
  assert.deepEqual(jsonLines(stdout), [
    {
      id: "K2A",
      ...whole,
      alt_ids: [0, 20, 5, 11, 5, 19, 2],
      ref_changed: [2, 3],
      alt_changed: [2, 3],
      DMS_score: -0.5,
      bin: "low",
    },
    {
      id: "K2A:A4G",
      ...whole,
      alt_ids: [0, 20, 5, 11, 6, 19, 2],
      ref_changed: [2, 5],
      alt_changed: [2, 5],
      DMS_score: null,
      bin: "high",
    },
  ]);
  assert.match(stderr, /^2 variants\nscan.csv: skipped 1 empty row/);
  const [flanked] = jsonLines((await scitok("variants -m esm2 --variants scan.csv --flank 1 p.fa", { cwd })).stdout);
  assert.deepEqual([flanked.start, flanked.end, flanked.alt_ids], [0, 3, [0, 20, 5, 11, 2]]);
});

test("a loss is counted, skipped or fatal, as the flags say", async (t) => {
  const cwd = folderWith(t, { "p.fa": ">p\nMKTAY\n", "scan.csv": "mutant\nK2J\nK2A\n" });
  const run = (flag) => scitok(`variants -m esm2 --variants scan.csv${flag} p.fa`, { cwd });
  const [plain, skipping, strict] = await Promise.all(["", " --skip-lossy", " --strict"].map(run));
  assert.match(
    plain.stderr,
    /^2 variants\nunknown: .* in 1 variant\n {2}first in scan.csv: line 2 \("K2J"\), alternative/,
  );
  assert.deepEqual(
    jsonLines(skipping.stdout).map(({ id }) => id),
    ["K2A"],
  );
  assert.match(skipping.stderr, /^1 variant\nskipped: 1 variant/);
  assert.deepEqual([strict.status, strict.stdout], [1, ""]);
});

test("symbolic alleles are counted, and the variants may come from standard input", async (t) => {
  const cwd = folderWith(t, { "a.fa": ">chr1\nACGT\n", "b.fa": ">chr2\nGGCC\n" });
  const input = vcfOf("2 1 rs2 G <DEL>,T", "chr1 4 . T A");
  const { stdout, stderr } = await scitok("variants -m nucel --variants - --flank 1 a.fa b.fa", { cwd, input });
  assert.deepEqual(
    jsonLines(stdout).map(({ id, start, end }) => [id, start, end]),
    [
      ["rs2", 0, 2],
      ["chr1:4:T:A", 2, 4],
    ],
  );
  assert.match(stderr, /standard input: skipped 1 allele with no sequence/);
});

test("bad input names file, line and cause, and leaves the earlier output", async (t) => {
  const cwd = folderWith(t, {
    ...SCAN,
    "g.fa": ">chr1\nACGT\n",
    "out.jsonl": "earlier",
    "ref.vcf": vcfOf("chr1 1 . A C", "chr1 2 . G C"),
    "ref.csv": "mutant\nK2A\nA2K\n",
    "form.csv": "mutant\nK-2-A\n",
  });
  for (const [words, status, message] of [
    ["-m nucel --variants ref.vcf --flank 1 g.fa", 1, /ref.vcf: line 3: REF is "G", but "chr1" has "C" at 2/],
    ["-m esm2 --variants ref.csv p.fa", 1, /ref.csv: line 3 \("A2K"\): .*the sequence has "K"/],
    ["-m esm2 --variants form.csv p.fa", 1, /form.csv: line 2 .* is not a substitution/],
    ["-m esm2 --variants scan.csv --label bin p.fa", 1, /scan.csv: line 2: "low" in column "bin" is not a number/],
    ["-m esm2 --variants scan.csv --keep ref_ids p.fa", 2, /"ref_ids" would collide/],
    ["-m esm2 p.fa", 2, /--variants is needed/],
  ]) {
    const result = await scitok(`variants ${words} -o out.jsonl`, { cwd });
    assert.equal(result.status, status, words);
    assert.match(result.stderr, message);
    assert.equal(readFileSync(path.join(cwd, "out.jsonl"), "utf8"), "earlier");
  }
});

// Evo 2's id for a letter is its byte.
const textOf = (ids) => Buffer.from(ids).toString();

test("with --length, both alleles are slices of bcftools consensus from one start", async (t) => {
  const { vcf, fasta, length, fixed } = recordedReference();
  const cwd = folderWith(t, { "v.vcf": lines(...vcf), "genome.fa": fasta });
  const { stdout } = await scitok(`variants -m evo2 --variants v.vcf --length ${length} genome.fa`, { cwd });
  assert.deepEqual(
    jsonLines(stdout).map(({ start, ref_ids, alt_ids }) => [start, textOf(ref_ids), textOf(alt_ids)]),
    fixed.map(([start, ref, alt]) => [start, ref.toUpperCase(), alt.toUpperCase()]),
  );
});

test("the output is the same with any index or none, any number of threads, and in HGVS", async (t) => {
  const random = seeded(4);
  const bases = random.text("ACGTacgt", 150_000);
  const places = [1, 2, 149_990, 149_996, ...Array.from({ length: 1500 }, () => 1 + random.below(149_990))];
  const variants = places.map((pos) => ({
    pos,
    ref: bases.substr(pos - 1, 1 + random.below(5)).toUpperCase(),
    alt: random.text("ACGT", 1 + random.below(5)),
  }));
  const records = [
    ["other", "ACGT"],
    ["chr1", bases],
  ];
  const { fasta, fai } = indexedFasta(records);
  const { packed, gzi } = bgzipped(fasta, 9000);
  const cwd = folderWith(t, {
    "v.vcf": vcfOf(...variants.map(({ pos, ref, alt }) => `1 ${pos} . ${ref} ${alt}`)),
    "v.csv": lines(
      "hgvs",
      ...variants.map(({ pos, ref, alt }) => `NC_000001.11:g.${pos}_${pos + ref.length - 1}delins${alt}`),
    ),
    ...{ "plain.fa": fasta, "g.fa": fasta, "g.fa.fai": fai, "g.2bit": twoBit(records) },
    ...{ "g.gz": packed, "g.gz.fai": fai, "g.gz.gzi": gzi },
  });
  const run = async (words) => (await scitok(`variants -m evo2 --length 301 --variants ${words}`, { cwd })).stdout;
  const expected = variants.map(({ pos, ref, alt }) => {
    const alleles = [bases, bases.slice(0, pos - 1) + alt + bases.slice(pos - 1 + ref.length)];
    const start = Math.max(0, Math.min(pos - 1 - 150, ...alleles.map(({ length }) => length - 301)));
    return [start, ...alleles.map((allele) => allele.slice(start, start + 301).toUpperCase())];
  });
  const allelesIn = (output) =>
    jsonLines(output).map(({ start, ref_ids, alt_ids }) => [start, textOf(ref_ids), textOf(alt_ids)]);
  const plain = await run("v.vcf plain.fa --threads 1");
  assert.deepEqual(allelesIn(plain), expected);
  for (const genome of ["g.fa", "g.gz", "g.2bit --threads 3"])
    assert.ok((await run(`v.vcf ${genome}`)) === plain, genome);
  assert.deepEqual(allelesIn(await run("v.csv g.fa")), expected);
});

test("each line of a VCF file's output has its own site and labels", async (t) => {
  const cwd = folderWith(t, { "g.fa": ">c\nAACCGTTNAC\n", "v.vcf": vcfOf("c 4 rs1 C T,<DEL>,G", "c 0 . N A") });
  const { stdout, stderr } = await scitok("variants -m evo2 --variants v.vcf --label QUAL g.fa", { cwd });
  assert.deepEqual(
    jsonLines(stdout).map(({ id, chrom, pos, ref, alt, QUAL }) => [id, chrom, pos, ref, alt, QUAL]),
    [
      ["rs1", "c", 4, "C", "T", null],
      ["rs1", "c", 4, "C", "G", null],
    ],
  );
  assert.match(stderr, /skipped 2 alleles/);
});

test("a stop or a frameshift ends the run, unless --skip-lossy skips it", async (t) => {
  const cwd = folderWith(t, { "p.fa": ">p\nMKTAY\n", "scan.csv": "mutant\nY105*\nK102A\np.Lys102fs\nWT\n" });
  const run = (flags) => scitok(`variants -m esm2 --variants scan.csv --first-position 101 p.fa ${flags}`, { cwd });
  const failed = await run("--clean --flank 0");
  assert.equal(failed.status, 1);
  assert.match(failed.stderr, /line 2 .*a stop at position 105/);
  const { stdout, stderr } = await run("--skip-lossy");
  assert.deepEqual(
    jsonLines(stdout).map(({ id, alt_ids }) => [id, alt_ids[2]]),
    [
      ["K102A", 5],
      ["WT", 15],
    ],
  );
  assert.match(stderr, /skipped: 2 variants/);
});

test("a notice in a flank is placed in the record", async (t) => {
  const cwd = folderWith(t, { "p.fa": ">p\nMKTAYIAJQR\n", "scan.csv": "mutant\nA7G\n" });
  await scitok("variants -m esm2 --variants scan.csv --flank 2 --notices n.jsonl p.fa", { cwd });
  const [{ start, end, message }] = jsonLines(readFileSync(path.join(cwd, "n.jsonl"), "utf8"));
  assert.deepEqual([start, end], [7, 8]);
  assert.match(message, /"J" at position 8/);
});
