import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { loadTokenizer } from "scitok";
import { lines, recordedReference } from "../io/support.js";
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
  assert.match(stderr, new RegExp(`^${alleles.length} variants\nunknown: .* variants\n`));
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
  assert.match(plain.stderr, /^2 variants\n.*alternative alone: 1 variant\n {2}first in scan.csv: line 2 \("K2J"\)/);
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
