// Runs a build's command as a script would, and gives its exit status, its data and the bytes of the files it wrote.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { text } from "node:stream/consumers";
import { FILES } from "./files.js";

export const COMMAND_LINES = [
  "encode -m esm2 proteins.fa",
  "encode --model esm2 --max-length 6 --format jsonl -o out.jsonl proteins.fa lines.txt",
  "encode -m esm2 - < proteins.csv",
  "encode -m esm2 --column light --input-format tsv chains.tsv",
  "encode -m esm2 --windows --max-length 8 --stride 2 proteins.fa",
  "encode -m esm2 --strict --output out.jsonl proteins.fa",
  "encode -m nucel --set k=3 --set reservedTokens=0 dna.fa.gz reads.fq gene.gb",
  "encode -m nucleotide-transformer-v2 --keep-case dna.fa",
  "encode -m nucleotide-transformer-v2 --keep-case --clean dna.fa",
  "encode -m nucel --format npy -o tokens dna.fa",
  "encode -m nucel --set k=2 --windows --max-length 6 --stride 1 --format npy -o tokens dna.fa",
  "encode -m smiles molecules.smi",
  "encode -m binned --unit tpm --genes genes.txt --samples columns tpm.tsv",
  "encode -m esm2 --label score --keep ID --offsets proteins.csv",
  "encode -m protbert --column heavy --pair-column light --offsets --format npy -o tokens chains.tsv",
  "encode -m nucel --regions regions.bed --window-bases 4 --max-n 0.5 dna.fa",
  "encode -m esm2 --skip-lossy --notices notices.jsonl proteins.fa",
  "variants -m esm2 --variants scan.csv --label score --flank 2 protein.fa",
  "variants -m nucel --variants sites.vcf --keep FILTER --flank 3 dna.fa",
  "encode -m nucel cut.fq",
  "encode -m esm2 missing.fa",
  "encode -m ./missing proteins.fa",
  "encode -m esm2 --misspelt proteins.fa",
  "encode proteins.fa",
  "stats -m esm2 --max-length 14 proteins.fa",
  "show -m esm2 --clean --max-length 6 mktayiak",
  "show -m esm2 --strict MKJ",
  "show -m binned --unit tpm 0,1,5",
  "misspelt",
];

/** Each line of JSON Lines is data, byte for byte. Of a report for people, only the numbers are. */
const dataOf = (line, stdout) =>
  /^(encode|variants)/.test(line)
    ? stdout
    : Object.fromEntries((stdout.match(/\d+/g) ?? []).map((number) => [number, true]));

function filesWrittenTo(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => !(name in FILES));
  return names
    .filter((name) => statSync(path.join(folder, name)).isFile())
    .sort()
    .map((name) => [
      name.replaceAll(path.sep, "/"),
      readFileSync(path.join(folder, name), name.endsWith(".npy") ? "base64" : "utf8"),
    ]);
}

export async function observeCommand(checkout, line) {
  const { bin } = JSON.parse(readFileSync(path.join(checkout, "package.json"), "utf8"));
  const [words, input] = line.split(" < ");
  const cwd = mkdtempSync(path.join(tmpdir(), "scitok-compat-"));
  try {
    for (const [name, content] of Object.entries(FILES)) writeFileSync(path.join(cwd, name), content);
    const child = spawn(process.execPath, [path.join(checkout, bin.scitok), ...words.split(" ")], {
      cwd,
      env: { ...process.env, FORCE_COLOR: undefined },
      stdio: [input ? "pipe" : "ignore", "pipe", "ignore"],
    });
    child.stdin?.end(FILES[input]);
    const [stdout, [status]] = await Promise.all([text(child.stdout), once(child, "close")]);
    return { status, ...(status === 0 && { stdout: dataOf(line, stdout) }), files: filesWrittenTo(cwd) };
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
