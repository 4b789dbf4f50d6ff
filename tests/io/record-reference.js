// Records what bedtools, bcftools and samtools make of generated regions and variants:
// node tests/io/record-reference.js
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { TwoBitFile } from "@gmod/twobit";
import { seeded } from "../support/random.js";
import { twoBit } from "./reference-files.js";
import { bgzipBlocks, lines, piecesOf } from "./support.js";

const FLANK = 6;
const LENGTH = 16;
const random = seeded(21);
const folder = mkdtempSync(path.join(tmpdir(), "scitok-record-"));
const write = (name, text) => writeFileSync(path.join(folder, name), text);
const run = (program, words) =>
  execFileSync(program, words.split(" "), { cwd: folder, encoding: "utf8", stdio: "pipe" });

const stretch = () => random.upTo(random.pick(["ACGT", "ACGT", "acgt", "acgt", "N", "RYKMSWBDHVrykmswbdhvn"]), 24);
const contigs = ["chr1", "chr2", "scaffold_7"].map((name) => ({
  name,
  bases: `Ac${Array.from({ length: 14 }, stretch).join("")}gT`,
}));
const fastaOf = ({ name, bases }) => lines(`>${name}`, ...piecesOf(bases, 50));

/** A third of the ranges touch an end of their record. */
function randomRange(shortest, longest) {
  const contig = random.pick(contigs);
  const length = shortest + random.below(longest - shortest + 1);
  const room = contig.bases.length - length;
  const start = random.pick([0, room, ...Array.from({ length: 4 }, () => random.below(room))]);
  return { contig, start, end: start + length };
}

function recordRegions() {
  const bed = Array.from({ length: 100 }, (_, i) => {
    const { contig, start, end } = randomRange(1, 40);
    return [contig.name, start, end, `r${i}`, 0, random.pick("+--.")].join("\t");
  });
  write("regions.bed", lines(...bed));
  const output = run("bedtools", "getfasta -s -tab -fi genome.fa -bed regions.bed").trimEnd().split("\n");
  return { bed, regions: output.map((line) => line.split("\t")[1]) };
}

const VCF_HEADER = [
  "##fileformat=VCFv4.2",
  ...contigs.map(({ name }) => `##contig=<ID=${name}>`),
  "#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO",
];

function randomVariant() {
  const { contig, start, end } = randomRange(1, random.pick([1, 1, 5]));
  const ref = contig.bases.slice(start, end).toUpperCase();
  if (/[^ACGT]/.test(ref)) return randomVariant();
  const allele = () => random.pick([random.text("ACGT", ref.length), ref[0], ref + random.text("ACGT", 3), `G${ref}`]);
  const alts = [...new Set(Array.from({ length: 1 + random.below(3) }, allele))].filter((alt) => alt !== ref);
  return alts.length > 0 ? [contig.name, start + 1, ".", ref, alts.join(), ".", ".", "."].join("\t") : randomVariant();
}

/** bcftools splits the lines, and applies each allele to the whole record. All but the flanks is then cut off. */
function recordVariants() {
  const vcf = [...VCF_HEADER, ...Array.from({ length: 80 }, randomVariant)];
  const alleles = vcf.slice(VCF_HEADER.length).flatMap((line) => {
    write("line.vcf", lines(...VCF_HEADER, line));
    return run("bcftools", "norm -m- line.vcf").match(/^[^#\n].*/gm);
  });
  const fixed = [];
  const stretches = alleles.map((line) => {
    const [name, pos, , ref, alt] = line.split("\t");
    const contig = contigs.find((other) => other.name === name);
    write("one.fa", fastaOf(contig));
    write("one.vcf", lines(...VCF_HEADER, line));
    run("bcftools", "view -Oz -o one.vcf.gz one.vcf");
    run("bcftools", "index -f one.vcf.gz");
    const consensus = run("bcftools", "consensus -f one.fa one.vcf.gz").replace(/>.*|\n/g, "");
    const start = Math.max(0, pos - 1 - FLANK);
    const after = Math.max(0, contig.bases.length - (pos - 1 + ref.length) - FLANK);
    const cut = (bases) => bases.slice(start, bases.length - after);
    const lastStart = Math.min(contig.bases.length, consensus.length) - LENGTH;
    const from = Math.max(0, Math.min(pos - 1 - LENGTH / 2, lastStart));
    fixed.push([from, ...[contig.bases, consensus].map((bases) => bases.slice(from, from + LENGTH))]);
    return [`${name}:${pos}:${ref}:${alt}`, start, cut(contig.bases), cut(consensus)];
  });
  return { vcf, flank: FLANK, alleles: stretches, length: LENGTH, fixed };
}

/** samtools indexes the genome in small blocks. The .2bit file is ours, and JBrowse's reader must agree on it. */
async function recordIndexes(fasta) {
  write("genome.fa.gz", Buffer.concat(bgzipBlocks(fasta, 100)));
  run("samtools", "faidx genome.fa.gz");
  const records = contigs.map(({ name, bases }) => [
    name,
    bases.replace(/[^ACGTa-z]/g, "N").replace(/[^A-Zacgt]/g, "n"),
  ]);
  write("genome.2bit", twoBit(records));
  const reader = new TwoBitFile({ path: path.join(folder, "genome.2bit") });
  // It gives a whole run of N the letter case of its first.
  for (const [name, bases] of records)
    assert.equal((await reader.getSequence(name)).replaceAll("n", "N"), bases.replaceAll("n", "N"));
  const read = (ending, encoding = "base64") => readFileSync(path.join(folder, `genome.${ending}`), encoding);
  return { fai: read("fa.gz.fai", "utf8"), bgzip: read("fa.gz"), gzi: read("fa.gz.gzi"), twoBit: read("2bit") };
}

try {
  const fasta = contigs.map(fastaOf).join("");
  write("genome.fa", fasta);
  const versions = ["bedtools", "bcftools", "samtools"].map((program) => run(program, "--version").split("\n")[0]);
  const recorded = { versions, fasta, ...recordRegions(), ...recordVariants(), indexed: await recordIndexes(fasta) };
  writeFileSync(new URL("reference.json", import.meta.url), `${JSON.stringify(recorded)}\n`);
} finally {
  rmSync(folder, { recursive: true });
}
