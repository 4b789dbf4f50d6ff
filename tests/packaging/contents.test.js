// What the tarball holds: its manifest, its types and its weight.
import assert from "node:assert/strict";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { publint } from "publint";
import { formatMessage } from "publint/utils";
import { root } from "../../scripts/run.js";
import { IDS, output, projectWith, tarball } from "./project.js";

const project = projectWith("types");
const TSC = `${root}node_modules/typescript/bin/tsc`;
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
    node(TSC, "usage.ts", "entries.ts", "--outDir", resolution, ...strict, ...modules, ...more);
    assert.equal(node(`${resolution}/usage.js`), `${IDS.join(" ")}\n`);
  });
}

test("scitok/transformers fits the types of transformers.js", () => {
  symlinkSync(`${root}tests/recipes/node_modules/@huggingface`, `${project}/node_modules/@huggingface`, "junction");
  node(TSC, "pipeline.ts", "--noEmit", "--strict", "--skipLibCheck", "--target", "es2022", "--module", "nodenext");
});

/** An app's gzipped size and its sources: those that it loads at once, and all that it could load. */
async function appOf(namesByEntry) {
  const lines = Object.entries(namesByEntry).map(([entry, names]) => `export { ${names} } from "${entry}";`);
  const stdin = { contents: lines.join("\n"), resolveDir: project };
  const options = { stdin, bundle: true, minify: true, format: "esm", splitting: true, outdir: "app" };
  const { outputFiles, metafile } = await build({ ...options, write: false, metafile: true });
  const chunks = Object.values(metafile.outputs);
  const withImports = (chunk) => [
    chunk,
    ...chunk.imports
      .filter(({ kind }) => kind === "import-statement")
      .flatMap((it) => withImports(metafile.outputs[it.path])),
  ];
  const sourcesOf = (some) =>
    some.flatMap(({ inputs }) => Object.keys(inputs).filter((file) => inputs[file].bytesInOutput > 0)).join("\n");
  return {
    gzipped: outputFiles.reduce((sum, { contents }) => sum + gzipSync(contents).length, 0),
    atOnce: sourcesOf(withImports(chunks.find(({ entryPoint }) => entryPoint === "<stdin>"))),
    all: sourcesOf(chunks),
  };
}

for (const [entry, bound, module] of [
  ["scitok", 200_000, "inline-module.js"],
  ["scitok/builtin", 80_000, "inline-module-builtin.js"],
  ["scitok/slim", 45_000],
]) {
  test(`an app that imports loadTokenizer from ${entry} is at most ${bound} bytes gzipped`, async (t) => {
    const { gzipped, all } = await appOf({ [entry]: "loadTokenizer" });
    t.diagnostic(`${entry}: ${gzipped} bytes gzipped`);
    assert.ok(gzipped <= bound, `${gzipped} bytes`);
    assert.deepEqual(all.match(/inline-module.*|papaparse|pako|h5wasm/g), module ? [module] : null);
  });
}

test("scitok/io, scitok/outputs and scitok/transformers bring no inline module, and no h5wasm", async () => {
  const { atOnce, all } = await appOf({
    "scitok/slim": "init, loadTokenizer",
    "scitok/io": Object.keys(await import("../../js/dist/io/index.js")),
    "scitok/outputs": "embed, scanMutations",
    "scitok/transformers": "forTransformers",
  });
  assert.match(atOnce, /io\/encode/);
  assert.doesNotMatch(atOnce, /inline-module/);
  // The parsers are fetched only by an app that reads a file while no main module runs.
  assert.deepEqual(all.match(/inline-module.*|h5wasm/g), ["inline-module-parsers.js"]);
});

test("scitok/cells fetches h5wasm only for an HDF5 file", async () => {
  const { atOnce, all } = await appOf({ "scitok/cells": "loadCellTokenizer, readCells" });
  assert.deepEqual([/h5wasm/.test(atOnce), /h5wasm/.test(all)], [false, true]);
});
