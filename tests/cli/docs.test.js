// Runs the examples of docs/files.md.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { A, EXPRESSION_FILES } from "../io/examples.js";
import { folderWith, scitok } from "./support.js";

const page = readFileSync(new URL("../../docs/files.md", import.meta.url), "utf8");

function blocksIn(language) {
  const blocks = Array.from(page.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms")), ([, code]) => code);
  assert.ok(blocks.length > 0);
  return blocks;
}

test("each script prints what its last line says", () => {
  for (const code of blocksIn("js")) {
    const output = execFileSync(process.execPath, ["--input-type=module", "-e", code], {
      cwd: new URL(".", import.meta.url),
    });
    assert.equal(String(output), code.slice(code.lastIndexOf("// ") + 3));
  }
});

test("each command succeeds", async (t) => {
  const cwd = folderWith(t, {
    "proteins.fasta": ">P1\nMK\n",
    "genome.fa.gz": gzipSync(">chr1\nACG\n"),
    "genes.txt": A,
    "counts.tsv": EXPRESSION_FILES["GDC STAR counts"].text,
  });
  for (const line of blocksIn("sh").join("").trimEnd().split("\n")) {
    const { status, stderr } = await scitok(line.replace(/^scitok /, ""), { cwd });
    assert.equal(status, 0, `${line}: ${stderr}`);
  }
});

test("every flag of encode is on the page", async () => {
  for (const [flag] of (await scitok("encode --help")).stdout.matchAll(/--[a-z-]+/g))
    assert.ok(page.includes(flag), flag);
});
