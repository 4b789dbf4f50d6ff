// Runs the examples of docs/command.md, and the program of docs/jobs.md.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { folderWith, scitok, shell } from "./support.js";

const pageOf = (name) => readFileSync(new URL(`../../docs/${name}.md`, import.meta.url), "utf8");

function blocksIn(name, language) {
  const pattern = new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms");
  const blocks = Array.from(pageOf(name).matchAll(pattern), ([, code]) => code);
  assert.ok(blocks.length > 0);
  return blocks;
}

test("each program prints what its last lines say", () => {
  for (const code of ["files", "jobs"].flatMap((name) => blocksIn(name, "js"))) {
    const output = execFileSync(process.execPath, ["--input-type=module", "-e", code], {
      cwd: new URL(".", import.meta.url),
    });
    assert.equal(String(output), /(^\/\/ .*\n)+$(?![^])/m.exec(code)[0].replace(/^\/\/ /gm, ""));
  }
});

test("each command succeeds", { skip: process.platform === "win32" }, (t) => {
  const cwd = folderWith(t, { "proteins.fasta": ">P1\nMK\n", "genome.fa.gz": gzipSync(">chr1\nACG\n") });
  const { status, stderr } = shell(blocksIn("command", "sh").join(""), cwd);
  assert.equal(status, 0, stderr);
});

test("every flag of encode is on the page", async () => {
  for (const [flag] of (await scitok("encode --help")).stdout.matchAll(/--[a-z-]+/g))
    assert.ok(pageOf("command").includes(flag), flag);
});
