// The examples of docs/install.md are cut from the samples that the other tests here run.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { root } from "../../scripts/run.js";

test("every example in docs/install.md is part of a sample", () => {
  const samples = readdirSync(path.join(root, "tests/packaging/samples"), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(path.join(entry.parentPath, entry.name), "utf8"));
  const page = readFileSync(path.join(root, "docs/install.md"), "utf8");
  const examples = Array.from(page.matchAll(/^```(?:js|html)\n(.*?)^```/gms), ([, code]) => code);
  assert.ok(examples.length > 0);
  assert.deepEqual(
    examples.filter((code) => !samples.some((sample) => sample.includes(code))),
    [],
  );
});
