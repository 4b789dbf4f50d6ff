// Runs the examples of docs/jobs.md and docs/variants.md on small files.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { parquetReadObjects } from "hyparquet";
import { COMMAND, folderWith, jsonLines, scitok } from "../cli/support.js";
import { indexedFasta } from "../io/reference-files.js";
import { lines } from "../io/support.js";

const blocksIn = (page, language) =>
  Array.from(
    readFileSync(new URL(`../../docs/${page}.md`, import.meta.url), "utf8").matchAll(
      new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"),
    ),
    ([, code]) => code,
  );
const COMMANDS = ["jobs", "variants"].flatMap((page) =>
  blocksIn(page, "sh")
    .join("")
    .match(/(?<=^scitok ).*/gm),
);

const CHR1 = "ACGTTGCA".repeat(1250);
const { fasta, fai } = indexedFasta([
  ["chr1", CHR1],
  ["chr8", "TTGA".repeat(250) + "N".repeat(1000)],
]);
const vcfOf = (meta, ...rows) =>
  gzipSync(
    lines(
      "##fileformat=VCFv4.1",
      meta,
      ...["#CHROM POS ID REF ALT QUAL FILTER INFO", ...rows].map((row) => row.replaceAll(" ", "\t")),
    ),
  );

const FILES = {
  "genome.fa": fasta,
  "genome.fa.fai": fai,
  "clinvar.vcf.gz": vcfOf(
    "##INFO=<ID=CLNSIG,Number=.,Type=String>",
    "1 5001 del ACG A . . CLNSIG=Pathogenic",
    ...Array.from({ length: 8 }, (_, i) => `1 ${8 * i + 1} v${i} A G . . CLNSIG=Benign`),
    "NW_1.1 5 other A G . . CLNSIG=Benign",
  ),
  "calls.vcf.gz": vcfOf("##INFO=<ID=AF,Number=A,Type=Float>", "chr1 505 rs1 A G,T . . AF=0.25,0.5"),
  "peaks.narrowPeak": "chr1\t0\t12\tpeak1\t0\t.\t7.5\t-1\t-1\t6\n",
  "protein.fa": ">P1\nMKTAY\n",
  "assay.csv": "mutant,mutated_sequence,DMS_score\nK2A,MATAY,-1.5\n",
  "indels.csv": "mutated_sequence,DMS_score\nMKAY,0.5\n",
  "molecules.csv": "id,smiles,activity,split\nm1,CCO,0.5,train\nm2,CC?!C,1,train\nm3,c1ccccc1,2,test\n",
  "antibodies.csv": "name,heavy,light\nab1,EVQ,DIQ\n",
  "files.txt": "genome.fa\n",
};

const picked = (rows, ...keys) => rows.map((row) => keys.map((key) => row[key]));
const bytesOf = (bases) => [...Buffer.from(bases)];

/** By the last word of each command. `read` gives the lines of a file that it wrote. */
const CHECKS = {
  "clinvar.jsonl"({ read }) {
    const rows = read("clinvar.jsonl");
    const start = 5000 - 4096;
    const deleted = CHR1.slice(0, 5001) + CHR1.slice(5003);
    assert.deepEqual(picked(rows, "CLNSIG", "ref_ids", "alt_ids")[0], [
      "Pathogenic",
      ...[CHR1, deleted].map((bases) => bytesOf(bases.slice(start, start + 8192))),
    ]);
    assert.deepEqual(
      rows.map(({ alt_ids }) => alt_ids.length),
      Array(9).fill(8192),
    );
  },
  "mutants.jsonl": ({ read }) =>
    assert.deepEqual(picked(read("mutants.jsonl"), "id", "alt_ids", "DMS_score"), [
      ["K2A", [0, 20, 5, 11, 5, 19, 2], -1.5],
    ]),
  "indels.jsonl": ({ read }) =>
    assert.deepEqual(picked(read("indels.jsonl"), "alt_ids", "DMS_score"), [[[0, 20, 15, 5, 19, 2], 0.5]]),
  async "genome.parquet"({ bytes }) {
    const rows = await parquetReadObjects({ file: new Uint8Array(bytes("genome.parquet")).buffer });
    assert.equal(rows.length, 22);
    assert.deepEqual(picked(rows, "id", "strand", "split").slice(-3), [
      ["chr1", "-", "train"],
      ["chr8", "+", "test"],
      ["chr8", "-", "test"],
    ]);
  },
  windows: ({ bytes }) => assert.match(bytes("windows/ids.npy").toString("latin1", 0, 128), /u1'.*\(12, 1001\)/),
  "train.jsonl"({ read }) {
    assert.deepEqual(picked(read("train.jsonl"), "id", "activity", "split"), [
      ["m1", 0.5, "train"],
      ["m3", 2, "test"],
    ]);
    assert.deepEqual(new Set(picked(read("lost.jsonl"), "id").flat()), new Set(["m2"]));
  },
  "peaks.jsonl": ({ read }) =>
    assert.deepEqual(
      read("peaks.jsonl").map(({ id, input_ids, signalValue }) => [id, input_ids.length, signalValue]),
      [["peak1", 3, 7.5]],
    ),
  "pairs.jsonl": ({ read }) =>
    assert.deepEqual(picked(read("pairs.jsonl"), "id", "input_ids"), [["ab1", [2, 9, 8, 18, 3, 14, 11, 18, 3]]]),
  "genome.fa": ({ stdout }) => assert.match(stdout, /nucleotide-transformer-v2.*hyenadna +12,002.*evo2 +12,000/s),
  "alleles.jsonl": ({ read }) =>
    // 300 bases are fifty 6-mers, which follow the opening token.
    assert.deepEqual(picked(read("alleles.jsonl"), "alt", "AF", "start", "end", "alt_changed"), [
      ["G", 0.25, 204, 804, [51, 52]],
      ["T", 0.5, 204, 804, [51, 52]],
    ]),
};

const lastWordOf = (words) => words.split(" ").at(-1);

test("every command has a check", () => assert.deepEqual(COMMANDS.map(lastWordOf), Object.keys(CHECKS)));

for (const words of COMMANDS) {
  test(`scitok ${words}`, async (t) => {
    const cwd = folderWith(t, FILES);
    const { status, stdout, stderr } = await scitok(words, { cwd, env: { HF_HUB_OFFLINE: "1" } });
    assert.equal(status, 0, stderr);
    const bytes = (file) => readFileSync(path.join(cwd, file));
    await CHECKS[lastWordOf(words)]({ stdout, bytes, read: (file) => jsonLines(String(bytes(file))) });
  });
}

test("the scripts for many files write each file's output", { skip: process.platform === "win32" }, (t) => {
  const cwd = folderWith(t, FILES);
  symlinkSync(COMMAND, path.join(cwd, "scitok"));
  const PATH = [cwd, path.dirname(process.execPath), process.env.PATH].join(path.delimiter);
  const env = { ...process.env, PATH, SLURM_ARRAY_TASK_ID: "1", SLURM_CPUS_PER_TASK: "2" };
  for (const script of blocksIn("jobs", "bash"))
    execFileSync("bash", ["-e", "-c", script], { cwd, env, stdio: "pipe" });
  for (const made of ["tokens/genome.fa/ids.npy", "genome.fa.jsonl"]) assert.ok(existsSync(path.join(cwd, made)));
});

const PYTHON = process.env.PYTHON ?? "python3";
const hasPackages =
  spawnSync(PYTHON, ["-c", "from importlib.util import find_spec as f; assert f('datasets') and f('torch')"]).status ===
  0;

test(
  "datasets and PyTorch read the outputs",
  { skip: !hasPackages && "PYTHON must have datasets and torch" },
  async (t) => {
    const cwd = folderWith(t, FILES);
    for (const words of COMMANDS.filter((each) => /parquet|npy/.test(each))) await scitok(words, { cwd });
    const env = { ...process.env, HF_HUB_OFFLINE: "1", HF_HOME: cwd };
    const output = execFileSync(PYTHON, ["-c", blocksIn("jobs", "python").join("\n")], { cwd, env, stdio: "pipe" });
    assert.equal(String(output), lines("20 windows to train on", "torch.Size([12, 1001])"));
  },
);

test("a line of docs/variants.md that ends in a value gives that value", () => {
  const code = blocksIn("variants", "js").join("\n");
  const checked = code.replace(/^(.+); \/\/ => (.+)$/gm, "assert.deepEqual($1, $2); console.log();");
  const output = execFileSync(process.execPath, ["--input-type=module"], {
    cwd: new URL("../..", import.meta.url),
    input: `import assert from "node:assert/strict";\n${checked}`,
  });
  assert.equal(output.length, code.match(/\/\/ =>/g).length);
});
