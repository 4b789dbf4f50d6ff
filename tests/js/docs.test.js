// Runs the examples of these pages.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { runExamples } from "../support/examples.js";

const root = new URL("../../", import.meta.url);
const read = (page) => readFileSync(new URL(page, root), "utf8");

for (const page of ["README.md", "docs/api.md", "docs/models.md"]) {
  test(`the examples of ${page} give what they say`, () => void runExamples(read(page)));
}

test("links between the pages lead somewhere", () => {
  for (const page of [
    "README.md",
    ...readdirSync(new URL("docs", root))
      .filter((name) => name.endsWith(".md"))
      .map((name) => `docs/${name}`),
  ]) {
    for (const [, target] of read(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)) {
      assert.ok(existsSync(new URL(target, new URL(page, root))), `${page} links to ${target}`);
    }
  }
});
