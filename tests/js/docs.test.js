// Runs the examples of these pages. A line that ends in `// => value` must give that value.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

const root = new URL("../../", import.meta.url);
const read = (page) => readFileSync(new URL(page, root), "utf8");

for (const page of ["README.md", "docs/api.md", "docs/models.md"]) {
  test(`the examples of ${page} give what they say`, () => {
    const code = Array.from(read(page).matchAll(/^```js\n(.*?)^```/gms), ([, block]) => block).join("\n");
    const checked = code.replace(
      /^(.+); \/\/ => (?:(Int32Array) )?(.+)$/gm,
      (_, actual, type, value) => `assert.deepEqual(${actual}, ${type ? `${type}.from` : ""}(${value}));`,
    );
    assert.match(checked, /assert\.deepEqual/);
    assert.doesNotMatch(checked, /\/\/ =>/);
    execFileSync(process.execPath, ["--input-type=module"], {
      cwd: root,
      input: `import assert from "node:assert/strict";\n${checked}`,
      stdio: "pipe",
    });
  });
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
