// What the tarball holds: its manifest, its types and its weight.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { publint } from "publint";
import { formatMessage } from "publint/utils";
import { root } from "../../scripts/run.js";
import { IDS, output, projectWith, tarball } from "./project.js";

const project = projectWith("types");
const node = (...args) => output(process.execPath, args, { cwd: project });

test("publint has nothing to say", async () => {
  const { messages, pkg } = await publint({ pack: { tarball: Uint8Array.from(readFileSync(tarball())).buffer } });
  assert.deepEqual(
    messages.map((message) => formatMessage(message, pkg)),
    [],
  );
});

test("the files that its README links to are in it", () => {
  const installed = path.join(project, "node_modules", "scitok");
  const readme = readFileSync(path.join(installed, "README.md"), "utf8");
  const links = Array.from(readme.matchAll(/\]\((?!https?:)([^)#]+)/g), ([, file]) => file);
  assert.ok(links.includes("docs/api.md"));
  assert.deepEqual(
    links.filter((file) => !existsSync(path.join(installed, file))),
    [],
  );
});

// .attw.json turns off one rule, which predates the require() of ES modules that node.test.js runs.
test("arethetypeswrong finds no problem", () => {
  const attw = path.join(root, "tests/packaging/node_modules/@arethetypeswrong/cli/dist/index.js");
  assert.match(
    node(attw, tarball(), "--no-definitely-typed", "--config-path", path.join(root, ".attw.json")),
    /No problems found/,
  );
});

for (const [resolution, module, environment, more] of [
  [
    "nodenext",
    "nodenext",
    "Node",
    ["required.cts", "--lib", "es2022", "--types", "node", "--typeRoots", `${root}node_modules/@types`],
  ],
  ["bundler", "esnext", "the DOM", ["--lib", "es2022,dom"]],
]) {
  test(`strict TypeScript with ${resolution} resolution and only the types of ${environment}`, () => {
    const strict = ["--strict", "--exactOptionalPropertyTypes", "--noUncheckedIndexedAccess", "--skipDefaultLibCheck"];
    const modules = ["--target", "es2022", "--module", module, "--moduleResolution", resolution];
    node(`${root}node_modules/typescript/bin/tsc`, "usage.ts", "--outDir", resolution, ...strict, ...modules, ...more);
    assert.equal(node(`${resolution}/usage.js`), `${IDS.join(" ")}\n`);
  });
}

async function bundleOf(entry, names) {
  const stdin = { contents: `export { ${names} } from "${entry}";`, resolveDir: project };
  const options = { stdin, bundle: true, minify: true, format: "esm", write: false, metafile: true };
  const { outputFiles, metafile } = await build(options);
  return { gzipped: gzipSync(outputFiles[0].contents).length, inputs: Object.keys(metafile.inputs).join("\n") };
}

test("an app that imports loadTokenizer is at most 200 KB gzipped, with neither papaparse nor pako", async (t) => {
  const { gzipped, inputs } = await bundleOf("scitok", "loadTokenizer");
  t.diagnostic(`scitok: ${gzipped} bytes gzipped`);
  assert.ok(gzipped <= 200_000, `${gzipped} bytes`);
  assert.match(inputs, /inline-module/);
  assert.doesNotMatch(inputs, /papaparse|pako/);
});

test("scitok/slim leaves the module out", async (t) => {
  const { gzipped, inputs } = await bundleOf("scitok/slim", "init, loadTokenizer");
  t.diagnostic(`scitok/slim: ${gzipped} bytes gzipped`);
  assert.doesNotMatch(inputs, /inline-module|papaparse|pako/);
});
