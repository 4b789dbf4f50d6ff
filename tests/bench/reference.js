// Time and peak memory of `scitok variants` and `scitok encode --regions`:
// node tests/bench/reference.js [variants|regions] [--indexed]
// The places are in random order. A time is that of a whole process, whose output is counted and thrown away; each
// figure is the median of three runs. It needs 3.2 GB in the temporary folder. --indexed runs only the rows with a .fai.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { cpus, tmpdir } from "node:os";
import path from "node:path";
import { text } from "node:stream/consumers";
import { parseArgs } from "node:util";
import { COMMAND } from "../cli/support.js";
import { seeded } from "../support/random.js";
import { figure, median, table, timed } from "./report.js";

const REPORT_MEMORY = `data:text/javascript,import { isMainThread } from "node:worker_threads";
  if (isMainThread) process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())))`;

/** Memory is compared between rows with ten times the output, and with ten times the count. */
const SIZES = [
  { megabases: 25, count: 10_000, length: 511 },
  { megabases: 250, count: 100_000, length: 511 },
  { megabases: 250, count: 100_000, length: 5101 },
  ...[1, 100_000, 1_000_000].map((count) => ({ megabases: 3000, count, length: 511, isIndexed: true })),
];

const {
  values,
  positionals: [job = ""],
} = parseArgs({ allowPositionals: true, options: { indexed: { type: "boolean" } } });

const random = seeded(1);
/** A megabase, which the reference repeats. */
const BASES = random.text("ACGT", 1e6);

const JOBS = {
  variants: {
    line: (start) =>
      `chr1\t${start + 1}\t.\t${BASES[start % 1e6]}\t${BASES[start % 1e6] === "A" ? "G" : "A"}\t.\t.\t.\n`,
    words: (length) => ["variants", "--flank", String(length >> 1), "--variants"],
  },
  regions: {
    line: (start, length) => `chr1\t${start}\t${start + length}\t.\t0\t${random.pick("+-")}\n`,
    words: () => ["encode", "--regions"],
  },
};

const cwd = mkdtempSync(path.join(tmpdir(), "scitok-bench-"));
process.on("exit", () => rmSync(cwd, { recursive: true }));
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

async function run(words, count) {
  const model = ["--model", "nucleotide-transformer-v2"];
  const child = spawn(
    process.execPath,
    ["--import", REPORT_MEMORY, COMMAND, ...words, "places", ...model, "genome.fa"],
    { cwd },
  );
  let bytes = 0;
  child.stdout.on("data", (chunk) => (bytes += chunk.length));
  const [[errors, [status]], ms] = await timed(() => Promise.all([text(child.stderr), once(child, "close")]));
  if (status !== 0 || !errors.startsWith(`${figure(count)} `)) throw new Error(errors);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(errors.trim().split("\n").at(-1));
  return [ms / 1000, (userCPUTime + systemCPUTime) / 1e6, (1024 * maxRSS) / 1e6, bytes / 1e6];
}

console.log(`${cpus()[0].model}, ${cpus().length} cores, Node ${process.version}`);
const row = table(
  "Job",
  "Count",
  "Bases in each",
  "Reference, Mb",
  "Index",
  "Seconds",
  "CPU seconds",
  "Peak memory, MB",
  "Output, MB",
);
const block = Buffer.from(BASES.replace(/.{50}/g, "$&\n"));
let written = 0;
for (const { megabases, count, length, isIndexed } of SIZES) {
  if (values.indexed && !isIndexed) continue;
  if (written !== megabases) await writeFile(path.join(cwd, "genome.fa"), [">chr1\n", ...Array(megabases).fill(block)]);
  written = megabases;
  if (isIndexed) writeFileSync(path.join(cwd, "genome.fa.fai"), `chr1\t${1e6 * megabases}\t6\t50\t51\n`);
  for (const [name, { line, words }] of Object.entries(JOBS)) {
    if (!name.includes(job)) continue;
    const places = Array.from({ length: count }, () => line(random.below(1e6 * megabases - length), length));
    writeFileSync(path.join(cwd, "places"), places.join(""));
    const runs = [];
    while (runs.length < 3) runs.push(await run(words(length), count));
    const medians = runs[0].map((_, i) => median(runs.map((figures) => figures[i])));
    row(name, figure(count), length, megabases, isIndexed ? ".fai" : "none", ...medians.map(figure));
  }
}
