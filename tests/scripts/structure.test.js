// The linter's checks of structure pass what is right and refuse each kind of fault.
import assert from "node:assert/strict";
import { test } from "node:test";
import { importCircles, importFaults, includeFaults } from "../../scripts/structure.js";

const including = (file, header) => includeFaults(new Map([[`cpp/${file}`, `#pragma once\n#include ${header}\n`]]));
const circlesIn = (sources) => importCircles(new Map(Object.entries(sources)));

test("a folder may include itself, lower layers and libraries", () => {
  for (const header of ['"models/bpe/bpe.h"', '"kernels/a.h"', '"core/a.h"', "<vector>", "<nlohmann/json.hpp>"])
    assert.deepEqual(including("models/bpe/a.cpp", header), []);
});

for (const [what, file, header, fault] of [
  ["a higher layer", "core/a.h", '"text/a.h"', /text is not in a layer below core/],
  ["a higher layer in angle brackets", "spec/a.h", "<formats/json.h>", /formats is not in a layer below spec/],
  ["its own line", "train/a.cpp", '"loaders/a.h"', /loaders is not in a layer below train/],
  ["a relative path", "core/a.h", '"../text/a.h"', /by its path from cpp/],
  ["a new folder", "misc/a.h", "<vector>", /has no layer/],
])
  test(`refuses ${what}`, () => assert.match(including(file, header).join(), fault));

test("two ways to one module are no circle", () => {
  const sources = { "a.ts": 'import "./b.js"; import "./c.js";', "b.ts": 'import "./c.js";', "c.ts": 'import "a";' };
  assert.deepEqual(circlesIn(sources), []);
});

test("finds a circle through imports of types, re-exports and dynamic imports", () => {
  const sources = {
    "x/a.ts": 'import type { B } from "../y/b.js";',
    "y/b.tsx": 'export * from "./c";',
    "y/c.ts": 'await import("../x/a.js");',
  };
  assert.deepEqual(circlesIn(sources), ["import circle: x/a.ts → y/b.tsx → y/c.ts → x/a.ts"]);
});

const importing = (file, specifier, target) =>
  importFaults(
    new Map([
      [target, ""],
      [file, `import type { A } from "${specifier}";`],
    ]),
  ).filter((fault) => fault.startsWith(file));

test("a module may import its own folder and lower layers, and the command the entries", () => {
  assert.deepEqual(importing("js/src/io/a/b.ts", "../c.js", "js/src/io/c.ts"), []);
  assert.deepEqual(importing("js/src/io/a.ts", "../base/b.js", "js/src/base/b.ts"), []);
  assert.deepEqual(importing("js/src/cli/a.ts", "../io/index.js", "js/src/io/index.ts"), []);
  assert.deepEqual(importing("js/src/index.ts", "./loading/load.js", "js/src/loading/load.ts"), []);
});

for (const [what, file, specifier, target, fault] of [
  ["a higher layer", "js/src/notices/a.ts", "../loading/b.js", "js/src/loading/b.ts", /not in a layer below notices/],
  ["an entry from below", "js/src/io/a.ts", "../index.js", "js/src/index.ts", /not in a layer below io/],
  ["the command's use of a private module", "js/src/cli/a.ts", "../base/b.js", "js/src/base/b.ts", /no public entry/],
  ["the page's use of one", "web-demo/src/ui/a.ts", "../../../js/dist/io/b.js", "js/src/io/b.ts", /by its name/],
  ["a loose helper", "web-demo/src/a.ts", "./ui/b", "web-demo/src/ui/b.ts", /in no layer/],
])
  test(`refuses an import with ${what}`, () => assert.match(importing(file, specifier, target).join(), fault));
