// Geneformer, file to file, beside a vectorized NumPy script: node tests/bench/cells.js DICTIONARIES CELLS.h5ad
// The file's cells, which are in CSR and have var/ensembl_id, are repeated to 40,000 and to ten times that. PYTHON
// names a Python with NumPy and h5py. It needs 6 GB in the temporary folder.
//
// A time is that of a whole process, with its input in the page cache. The contenders take turns; the first round is
// not counted, and the figure is the median of three more. The largest file is read once, for its memory.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { figure, median, table } from "./report.js";

const [dictionaries, source] = process.argv.slice(2);
const CELLS = 40_000;
const SCRIPT = fileURLToPath(new URL("cells.py", import.meta.url));
const COMMAND = fileURLToPath(new URL("../../js/dist/cli/main.js", import.meta.url));
const REPORT_MEMORY = `data:text/javascript,import { isMainThread } from "node:worker_threads";
  if (isMainThread) process.on("exit", () => console.log(process.resourceUsage().maxRSS))`;

const folder = mkdtempSync(path.join(tmpdir(), "scitok-bench-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
const [input, output] = ["cells.h5ad", "output"].map((name) => path.join(folder, name));

function run(program, ...args) {
  rmSync(output, { recursive: true, force: true });
  const start = performance.now();
  const printed = execFileSync(program, args, { stdio: "pipe" });
  return { seconds: (performance.now() - start) / 1000, megabytes: (1024 * Number(printed)) / 1e6 };
}

const python = (...args) => run(process.env.PYTHON ?? "python3", SCRIPT, ...args);
const scitok = (model, ...flags) => {
  const words = ["encode", "-m", model, "--set", `from=${dictionaries}`, "--format", "npy", "-o", output, ...flags];
  return run(process.execPath, "--import", REPORT_MEMORY, COMMAND, ...words, input);
};

const CONTENDERS = {
  "NumPy, V1": () => python("encode", dictionaries, input, output),
  V1: () => scitok("geneformer-v1"),
  "V1, two threads": () => scitok("geneformer-v1", "--threads", "2"),
  V2: () => scitok("geneformer-v2"),
};

console.log(`${cpus()[0].model}, Node ${process.version}`);
const row = table("File", "Contender", "Cells a second", "Over NumPy", "Peak MB");
for (const compression of ["plain", "gzip"]) {
  python("make", source, String(CELLS), compression, input);
  const runs = Object.values(CONTENDERS).map(() => []);
  const offsets = [];
  for (let round = 0; round < 4; round++) {
    for (const [i, contend] of Object.values(CONTENDERS).entries()) {
      runs[i].push(contend());
      offsets[i] = readFileSync(path.join(output, "offsets.npy")).subarray(128);
    }
  }
  if (!offsets[0].equals(offsets[1])) throw new Error("NumPy's rows have other lengths");
  const speeds = runs.map((rounds) => CELLS / median(rounds.slice(1).map(({ seconds }) => seconds)));
  for (const [i, name] of Object.keys(CONTENDERS).entries()) {
    const peak = Math.max(...runs[i].map(({ megabytes }) => megabytes));
    row(compression, name, figure(speeds[i]), figure(speeds[i] / speeds[0]), peak ? figure(peak) : "");
  }
}
python("make", source, String(10 * CELLS), "plain", input);
const { seconds, megabytes } = scitok("geneformer-v2");
row("plain, ten times the cells", "V2", figure((10 * CELLS) / seconds), "", figure(megabytes));
