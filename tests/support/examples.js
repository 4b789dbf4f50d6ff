import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

/** Runs a page's JavaScript blocks as one program, and gives what it prints. A line that ends in `// => value` must give that value. */
export function runExamples(page) {
  const code = Array.from(page.matchAll(/^```js\n(.*?)^```/gms), ([, block]) => block).join("\n");
  const checked = code.replace(
    /^(.+); \/\/ => (?:(Int32Array) )?(.+)$/gm,
    (_, actual, type, value) => `assert.deepEqual(${actual}, ${type ? `${type}.from` : ""}(${value}));`,
  );
  assert.match(checked, /assert\.deepEqual/);
  assert.doesNotMatch(checked, /\/\/ =>/);
  return execFileSync(process.execPath, ["--input-type=module"], {
    cwd: new URL("../../", import.meta.url),
    input: `import assert from "node:assert/strict";\n${checked}`,
    encoding: "utf8",
    stdio: "pipe",
  });
}
