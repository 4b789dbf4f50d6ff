// `scitok train` beside Hugging Face's BpeTrainer, and on long records:
//   node tests/bench/train.js [WORD...] [--python PYTHON] [--genome FILE] [--proteins FILE] [--smiles FILE] [--scale SCALE]
// A WORD names a row; without one, all run. PYTHON needs tokenizers. A FILE takes the place of generated input: of the
// genome its first record is used. At full size the row "genome" needs 3 GB in the temporary folder.
//
// A time is that of a whole process, to a vocabulary of 4,096, with its input in the page cache. Ours includes the
// measuring that ends `scitok train`. Python may use every core. The two take turns, and a figure is the median of the
// rounds. Memory is our process's peak resident set.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual, parseArgs } from "node:util";
import { readRecords } from "scitok/io";
import { seeded } from "../support/random.js";
import { figure, median, table, timed } from "./report.js";

const text = { type: "string" };
const { values, positionals: words } = parseArgs({
  allowPositionals: true,
  options: { python: text, genome: text, proteins: text, smiles: text, scale: { ...text, default: "1" } },
});

const VOCAB_SIZE = "4096";
const COMMAND = fileURLToPath(new URL("../../js/dist/cli/main.js", import.meta.url));
const PEER = fileURLToPath(new URL("train.py", import.meta.url));
const REPORT_USAGE = `data:text/javascript,process.on("exit", () => console.log(process.resourceUsage().maxRSS))`;
const GROUPS = "C CC O N F Cl c1ccccc1 C(=O)O C(=O)N [C@@H](C) C1CCCC1 c1cc[nH]c1 S(=O)(=O) C=C".split(" ");

const folder = mkdtempSync(path.join(tmpdir(), "scitok-bench-"));
const [input, ours, theirs] = ["input", "ours", "theirs.json"].map((name) => path.join(folder, name));
process.on("exit", () => rmSync(folder, { recursive: true }));

const random = seeded(1);
const scaled = (count) => Math.ceil(count * Number(values.scale));

function bases(count) {
  const bytes = Buffer.alloc(count);
  for (let i = 0; i < count; i++) bytes[i] = "ACGT".charCodeAt(random.below(4));
  return bytes.toString("latin1");
}

async function sequencesOf(file, generate) {
  if (!file) return generate();
  const sequences = [];
  for await (const { sequence } of readRecords(file)) sequences.push(sequence);
  return sequences;
}

const bacterium = async () => (await sequencesOf(values.genome, () => [bases(scaled(4_640_000))]))[0];

function* fasta(sequences) {
  for (const sequence of sequences) yield `>r\n${sequence}\n`;
}

function* chromosomes(count, length) {
  for (let i = 0; i < count; i++) yield bases(scaled(length));
}

const ROWS = {
  "bacterium in 10 kb records": { hasPeer: true, parts: async () => fasta((await bacterium()).match(/.{1,10000}/g)) },
  "bacterium in one record": { parts: async () => fasta([await bacterium()]) },
  proteins: {
    hasPeer: true,
    parts: async () =>
      fasta(
        await sequencesOf(values.proteins, () =>
          Array.from({ length: scaled(4400) }, () => random.text("ACDEFGHIKLMNPQRSTVWY", 300)),
        ),
      ),
  },
  smiles: {
    hasPeer: true,
    parts: async () =>
      (
        await sequencesOf(values.smiles, () => Array.from({ length: scaled(50_000) }, () => random.text(GROUPS, 9)))
      ).join("\n"),
  },
  "chromosome of 46 Mb": { parts: () => fasta(chromosomes(1, 46e6)) },
  "genome of 3 Gb in 12 records": { rounds: 1, parts: () => fasta(chromosomes(12, 250e6)) },
};

function run(program, ...args) {
  const { status, stdout, stderr } = spawnSync(program, args, { encoding: "utf8" });
  if (status !== 0) throw new Error(stderr);
  return stdout;
}

function learnedIn(file) {
  const { vocab, merges } = JSON.parse(readFileSync(file, "utf8")).model;
  return { vocab, merges };
}

const print = table("Input", "scitok, s", "Memory, MB", "Python, s", "Ratio", "Same merges");
for (const [name, { parts, hasPeer, rounds = 3 }] of Object.entries(ROWS)) {
  if (!words.every((word) => name.includes(word))) continue;
  await writeFile(input, await parts());
  const [seconds, peaks, peerSeconds] = [[], [], []];
  for (let round = 0; round < rounds; round++) {
    const command = [COMMAND, "train", "--vocab-size", VOCAB_SIZE, "-o", ours, input];
    const [output, ms] = await timed(() => run(process.execPath, "--import", REPORT_USAGE, ...command));
    seconds.push(ms / 1000);
    peaks.push((1024 * Number(output.trim().split("\n").at(-1))) / 1e6);
    if (hasPeer && values.python)
      peerSeconds.push((await timed(() => run(values.python, PEER, input, VOCAB_SIZE, theirs)))[1] / 1000);
  }
  const [own, peer] = [median(seconds), median(peerSeconds)];
  const isSame = () => isDeepStrictEqual(learnedIn(path.join(ours, "tokenizer.json")), learnedIn(theirs));
  const beside = peer ? [figure(peer), figure(peer / own), isSame() ? "yes" : "NO"] : ["", "", ""];
  print(name, figure(own), figure(Math.max(...peaks)), ...beside);
}
