// Time and peak memory of `scitok encode` on large generated files: node tests/bench/files.js [SCALE]
// A SCALE under 1 shrinks every file. At 1 it needs 7 GB in the temporary folder, which it empties again.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, statfsSync, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { cpus, loadavg, tmpdir } from "node:os";
import path from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { seeded } from "../support/random.js";

const scale = Number(process.argv[2] ?? 1);
if (!(scale > 0 && scale <= 1)) throw new Error("SCALE must be over 0 and at most 1");

const COMMAND = fileURLToPath(new URL("../../js/dist/cli/main.js", import.meta.url));
const REPORT_USAGE = `data:text/javascript,process.on("exit", () => console.log(JSON.stringify(process.resourceUsage())))`;
const NEEDED_BYTES = 7e9 * scale;
const random = seeded(1);

/** 0.6 Mb in lines of 60, with a soft-masked stretch and a run of N. */
const BLOCK = (random.text("ACGT", 400_000) + random.text("acgt", 194_000) + "N".repeat(6000)).replace(
  /.{60}/g,
  "$&\n",
);

function* fasta(megabases) {
  const block = Buffer.from(BLOCK);
  for (const [i, size] of megabases.entries()) {
    yield `>chr${i + 1}\n`;
    for (let count = Math.ceil((size * scale) / 0.6); count > 0; count--) yield block;
  }
}

/** Reads of 150 bases, of which one in 500 has an N. */
function* fastq(millions, pack = (block) => block) {
  const read = (_, i) => `@read${i}\n${i % 500 ? "A" : "N"}${random.text("ACGT", 149)}\n+\n${"I".repeat(150)}\n`;
  const block = pack(Buffer.from(Array.from({ length: 10_000 }, read).join("")));
  for (let count = Math.ceil(100 * millions * scale); count > 0; count--) yield block;
}

const K6 = ["--model", "nucel", "--set", "k=6"];
const NPY = ["--format", "npy"];
const GENOME = [
  250, 240, 200, 190, 180, 170, 160, 150, 140, 130, 130, 130, 120, 110, 100, 100, 90, 80, 80, 70, 60, 60, 60,
];

const CASES = [
  ["3 Gb, longest record 250 Mb", () => fasta(GENOME), [...K6, ...NPY]],
  ["one record of 250 Mb", () => fasta([250]), [...K6, ...NPY]],
  ["3 Gb, longest record 25 Mb", () => fasta(Array(120).fill(25)), [...K6, ...NPY]],
  ["one record of 250 Mb, k = 1, windows", () => fasta([250]), ["--model", "nucel", "--windows", ...NPY]],
  ["1 million reads", () => fastq(1), [...K6, ...NPY]],
  ["10 million reads", () => fastq(10), [...K6, ...NPY]],
  ["10 million reads, to JSON Lines", () => fastq(10), K6],
  ["10 million reads, gzipped", () => fastq(10, gzipSync), [...K6, ...NPY]],
];

const { bavail, bsize } = statfsSync(tmpdir());
if (bavail * bsize < NEEDED_BYTES) throw new Error(`${tmpdir()} needs ${NEEDED_BYTES / 1e9} GB free; set TMPDIR`);

const folder = mkdtempSync(path.join(tmpdir(), "scitok-bench-"));
const [input, output] = [path.join(folder, "input"), path.join(folder, "output")];
let child;
process.on("exit", () => {
  child?.kill();
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
});
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

console.log(`${cpus()[0].model}, ${cpus().length} cores, Node ${process.version}, scale ${scale}\n`);
console.log(
  "| Input | File, MB | Seconds | CPU seconds | Peak memory, MB | Read | Load |\n|---|--:|--:|--:|--:|---|--:|",
);
for (const [name, generate, flags] of CASES) {
  await writeFile(input, generate());
  const start = performance.now();
  child = spawn(process.execPath, ["--import", REPORT_USAGE, COMMAND, "encode", ...flags, "-o", output, input]);
  const [usage, summary, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  if (status !== 0) throw new Error(`${name}: ${summary}`);
  const seconds = (performance.now() - start) / 1000;
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(usage);
  const [size, peak] = [statSync(input).size, 1024 * maxRSS].map((bytes) => Math.round(bytes / 1e6));
  const times = [seconds, (userCPUTime + systemCPUTime) / 1e6].map((time) => time.toFixed(1));
  console.log(`| ${[name, size, ...times, peak, summary.split("\n")[0], loadavg()[0].toFixed(1)].join(" | ")} |`);
  rmSync(output, { recursive: true });
}
