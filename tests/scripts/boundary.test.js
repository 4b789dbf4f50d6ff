import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { boundaryCode, methodsOf } from "../../scripts/boundary.js";

const codeOf = (form, cpp) => boundaryCode([[form, "Thing", "thing.h", "Thing"]], () => cpp);

test("the built package has the boundary that the C++ declares", () => {
  assert.ok(readFileSync(new URL("../../js/src/engine/boundary.ts", import.meta.url), "utf8").includes(boundaryCode()));
});

test("an enum gives its names or its values", () => {
  const names = "enum class Thing : uint8_t {\n  kUnspecified,\n  kTOrU,  // not kThis\n  kThingCount\n};\n";
  assert.match(codeOf("names", names), /= \[undefined, "t-or-u"\] as/);
  assert.match(codeOf("values", "enum Thing { kOne = 1 << 3, kNext };\n"), /\{ one = 8, next = 9 \}/);
});

test("a struct's fields lie as a 32-bit compiler lays them out", () => {
  const cpp = "struct Thing {\n  bool a;\n  bool b = true;\n  Span span;\n  const Id* ids;  // all\n  bool c;\n};\n";
  assert.match(
    codeOf("table", cpp),
    /\{ a = 0, aShift = 0, b = 0, bShift = 8, start = 1, end = 2, ids = 3, c = 4, cShift = 0, size = 5 \}/,
  );
});

test("an exported function gives a method", () => {
  const cpp = "// Why.\nSCITOK_EXPORT const A* open(const B& b,\n    bool isLast) {}\nSCITOK_EXPORT void close() {}\n";
  assert.deepEqual(methodsOf(cpp), [
    "  /** Why. */ open: (b: number, isLast: boolean) => number;",
    "  close: () => void;",
  ]);
});

test("what it cannot lay out is an error that names the place", () => {
  assert.throws(() => codeOf("table", "struct Thing {\n  double a;\n};\n"), /Thing in cpp\/thing.h: the type double/);
  assert.throws(() => codeOf("table", "struct Thing {\n  bool a() const;\n};\n"), /not a plain field/);
  assert.throws(() => codeOf("names", "enum Thing { kA = 2 };\n"), /out of order/);
  assert.throws(() => codeOf("names", "enum Other { kA };\n"), /not declared/);
});
