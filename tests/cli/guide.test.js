// Follows docs/guide.md on the file that it gives.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { runExamples } from "../support/examples.js";
import { folderWith, scitok } from "./support.js";

const page = readFileSync(new URL("../../docs/guide.md", import.meta.url), "utf8");
const blocksOf = (language) =>
  Array.from(page.matchAll(RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms")), ([, text]) => text);
const FILES = { "peptides.fa": blocksOf("fasta")[0] };

test("the guide's program gives what it says", (t) => {
  const file = path.join(folderWith(t, FILES), "peptides.fa");
  runExamples(page.replaceAll('"peptides.fa"', JSON.stringify(file)));
});

test("the guide's commands print what it shows", async (t) => {
  const sessions = blocksOf("console");
  assert.equal(sessions.length, 3);
  for (const [command, ...shown] of sessions.map((text) => text.trimEnd().split("\n"))) {
    const { status, stdout } = await scitok(command.replace("$ scitok ", ""), { cwd: folderWith(t, FILES) });
    assert.equal(status, 0, command);
    for (const line of shown) assert.ok(line === "…" || stdout.split("\n").includes(line), line);
  }
});
