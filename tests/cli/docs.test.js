// Runs the examples of docs/command.md and docs/files.md.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { A, EXPRESSION_FILES } from "../io/examples.js";
import { COMMAND, folderWith, scitok } from "./support.js";

const pageOf = (name) => readFileSync(new URL(`../../docs/${name}.md`, import.meta.url), "utf8");

function blocksIn(name, language) {
  const pattern = new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms");
  const blocks = Array.from(pageOf(name).matchAll(pattern), ([, code]) => code);
  assert.ok(blocks.length > 0);
  return blocks;
}

test("each script prints what its last line says", () => {
  for (const code of blocksIn("files", "js")) {
    const output = execFileSync(process.execPath, ["--input-type=module", "-e", code], {
      cwd: new URL(".", import.meta.url),
    });
    assert.equal(String(output), code.slice(code.lastIndexOf("// ") + 3));
  }
});

test("each command succeeds", { skip: process.platform === "win32" }, (t) => {
  const cwd = folderWith(t, {
    "proteins.fasta": ">P1\nMK\n",
    "genome.fa.gz": gzipSync(">chr1\nACG\n"),
    "genes.txt": A,
    "counts.tsv": EXPRESSION_FILES["GDC STAR counts"].text,
    "files.txt": "genome.fa.gz\n",
  });
  execFileSync("ln", ["-s", COMMAND, path.join(cwd, "scitok")]);
  const PATH = [cwd, path.dirname(process.execPath), process.env.PATH].join(path.delimiter);
  const env = { ...process.env, PATH, SLURM_ARRAY_TASK_ID: "1", SLURM_CPUS_PER_TASK: "2" };
  for (const script of blocksIn("command", "(?:ba)?sh"))
    execFileSync("bash", ["-e", "-c", script], { cwd, env, stdio: "pipe" });
  for (const made of ["tokens/genome.fa.gz/ids.npy", "genome.fa.gz.jsonl"]) assert.ok(existsSync(path.join(cwd, made)));
});

test("every flag of encode is on the page", async () => {
  for (const [flag] of (await scitok("encode --help")).stdout.matchAll(/--[a-z-]+/g))
    assert.ok(pageOf("command").includes(flag), flag);
});
