// The command on large generated files: node tests/bench/files.js [WORD...] [--scale SCALE]... [--folder FOLDER]
// A WORD names a row; without one, all run. Each runs at full size and at a tenth, unless a SCALE is given. FOLDER has
// the real DNABERT-2, as for run.js. At full size the row "genome" needs 7 GB in the temporary folder.
//
// A time is that of a whole process, from its start to its exit, with its input in the page cache and its output
// deleted beforehand. The contenders of a row take turns; the first round is not counted, and the figure is the median
// of the others. Only the library's `encode` is timed without its process, on a string that is in memory already.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { cpus, loadavg, tmpdir } from "node:os";
import path from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { seeded } from "../support/random.js";
import { loadCorpus } from "./corpus/index.js";
import { figure, median, table } from "./report.js";

const { values, positionals: words } = parseArgs({
  allowPositionals: true,
  options: { scale: { type: "string", multiple: true, default: ["1", "0.1"] }, folder: { type: "string" } },
});
const scales = values.scale.map(Number);
if (!scales.every((scale) => scale > 0 && scale <= 1)) throw new Error("a SCALE must be over 0 and at most 1");

const ROUNDS = 5;
const COMMAND = fileURLToPath(new URL("../../js/dist/cli/main.js", import.meta.url));
const CHILD = fileURLToPath(new URL("files-child.js", import.meta.url));
const REPORT_USAGE = `data:text/javascript,import { isMainThread } from "node:worker_threads";
  if (isMainThread) process.on("exit", () => console.log(process.resourceUsage().maxRSS))`;

const folder = mkdtempSync(path.join(tmpdir(), "scitok-bench-"));
const [input, output, dnabert2] = ["input", "output", "dnabert2"].map((name) => path.join(folder, name));
let child;
process.on("exit", () => {
  child?.kill();
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
});
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

function* fasta(megabases, scale) {
  // 0.6 Mb in lines of 60, with a soft-masked stretch and a run of N.
  const random = seeded(1);
  const bases = random.text("ACGT", 400_000) + random.text("acgt", 194_000) + "N".repeat(6000);
  const block = Buffer.from(bases.replace(/.{60}/g, "$&\n"));
  for (const [i, size] of megabases.entries()) {
    yield `>chr${i + 1}\n`;
    for (let count = Math.ceil((size * scale) / 0.6); count > 0; count--) yield block;
  }
}

/** Reads of 150 bases, of which one in 500 has an N. */
function* fastq(millions, scale, pack = (block) => block) {
  const random = seeded(2);
  const read = (_, i) => `@read${i}\n${i % 500 ? "A" : "N"}${random.text("ACGT", 149)}\n+\n${"I".repeat(150)}\n`;
  const block = pack(Buffer.from(Array.from({ length: 10_000 }, read).join("")));
  for (let count = Math.ceil(100 * millions * scale); count > 0; count--) yield block;
}

/** Gives the seconds that the program took, and the numbers that it printed. */
async function run(program, args) {
  rmSync(output, { recursive: true, force: true });
  const start = performance.now();
  // With it, Node reads certificates at each start, which takes longer than the start itself.
  child = spawn(program, args, { env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined } });
  const [printed, errors, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  if (status !== 0) throw new Error(`${program} ${args.join(" ")}: ${errors}`);
  return [(performance.now() - start) / 1000, ...printed.split(/\s+/).filter(Boolean).map(Number)];
}

async function node(...args) {
  const numbers = await run(process.execPath, ["--import", REPORT_USAGE, ...args]);
  return { seconds: numbers.at(-2), megabytes: (1024 * numbers.at(-1)) / 1e6 };
}

const scitok = (flags) => () => node(COMMAND, "encode", ...flags, "-o", output, input);
const bare =
  (...args) =>
  async () => ({ seconds: (await run(process.execPath, args))[0] });
const library = (job, model) => () => node(CHILD, job, model, input);
const seqkit = async () => ({
  seconds: (await run("seqkit", ["seq", "-j", "2", "-u", "-w", "0", "-o", output, input]))[0],
});

const NPY = ["--format", "npy"];
const K6 = ["--model", "nucel", "--set", "k=6"];
const BPE = ["--model", dnabert2, "--windows", "--max-length", "512", ...NPY];
const GENOME = [
  250, 240, 200, 190, 180, 170, 160, 150, 140, 130, 130, 130, 120, 110, 100, 100, 90, 80, 80, 70, 60, 60, 60,
];

// A row with a rival gives our speed over the rival's. The others run once.
const ROWS = {
  record: {
    work: "One 250 Mb record, k = 6, over seqkit",
    generate: (scale) => fasta([250], scale),
    ours: scitok([...K6, ...NPY]),
    rival: seqkit,
  },
  reads: {
    work: "A million reads, k = 6, over seqkit",
    generate: (scale) => fastq(1, scale),
    ours: scitok([...K6, ...NPY]),
    rival: seqkit,
  },
  gzip: {
    work: "The same from gzip, over seqkit",
    generate: (scale) => fastq(1, scale, gzipSync),
    ours: scitok([...K6, ...NPY]),
    rival: seqkit,
  },
  start: {
    work: "One short record to JSON Lines, over node -e 0",
    generate: () => ">P1\nMKTAYIAKQR\n",
    ours: bare(COMMAND, "encode", "--model", "esm2", "-o", output, input),
    rival: bare("-e", "0"),
    rounds: 21,
  },
  bpe: {
    work: "100 Mb in windows of DNABERT-2, over the library's encode",
    generate: (scale) => fasta([100], scale),
    ours: scitok(BPE),
    rival: library("encode", dnabert2),
  },
  threads: {
    work: "The same with --threads 2, over --threads 1",
    generate: (scale) => fasta([100], scale),
    ours: scitok([...BPE, "--threads", "2"]),
    rival: scitok([...BPE, "--threads", "1"]),
  },
  memory: {
    work: "250 Mb in windows, k = 1",
    generate: (scale) => fasta([250], scale),
    ours: scitok(["--model", "nucel", "--windows", ...NPY]),
  },
  library: {
    work: "The library's encodeWindows over 250 Mb of bytes, k = 1",
    generate: (scale) => fasta([250], scale),
    ours: library("windows", "nucel"),
  },
  genome: {
    work: "3 Gb in 23 records, k = 6",
    generate: (scale) => fasta(GENOME, scale),
    ours: scitok([...K6, ...NPY]),
  },
  jsonl: { work: "10 million reads to JSON Lines", generate: (scale) => fastq(10, scale), ours: scitok(K6) },
  parquet: {
    work: "A million reads on both strands, with a split, to Parquet",
    generate: (scale) => fastq(1, scale),
    ours: scitok([...K6, "--both-strands", "--holdout", "test=0.1", "--format", "parquet"]),
  },
};

const unknown = words.find((word) => !Object.hasOwn(ROWS, word));
if (unknown) throw new Error(`there is no row "${unknown}"; the rows are ${Object.keys(ROWS).join(", ")}`);
const chosen = words.length > 0 ? words : Object.keys(ROWS);

if (chosen.includes("bpe") || chosen.includes("threads")) {
  mkdirSync(dnabert2);
  const { files } = (await loadCorpus(values.folder)).models.dnabert2;
  for (const [name, content] of Object.entries(files)) writeFileSync(path.join(dnabert2, name), content);
}

console.log(`${cpus()[0].model}, ${cpus().length} cores, Node ${process.version}`);
console.log(`To npy unless a row says otherwise; ${values.folder ? "the real" : "a generated"} DNABERT-2`);
const row = table("Row", "Work", "Scale", "File, MB", "Seconds", "Rival's", "Ratio", "Peak MB", "Load");
for (const word of chosen) {
  const { work, generate, ours, rival, rounds = ROUNDS } = ROWS[word];
  for (const scale of scales) {
    await writeFile(input, generate(scale));
    const times = [];
    for (let round = 0; round <= (rival ? rounds : 0); round++) times.push([await ours(), await rival?.()]);
    const counted = times.slice(-rounds);
    const [seconds, rivals] = [0, 1].map((side) => median(counted.map((round) => round[side]?.seconds)));
    const peak = Math.max(...counted.map(([{ megabytes }]) => megabytes));
    const comparison = rival ? [rivals, rivals / seconds].map(figure) : ["", ""];
    const size = figure(statSync(input).size / 1e6);
    row(word, work, scale, size, figure(seconds), ...comparison, peak ? figure(peak) : "", loadavg()[0].toFixed(1));
  }
}
