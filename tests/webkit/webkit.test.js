// The module in JavaScriptCore, Safari's engine, whose interpreter mishandles some exceptions: see scripts/webkit.js.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { loadTokenizer } from "scitok";
import { findProgram, root } from "../../scripts/run.js";
import { assemble, disassemble, shieldIndirectCalls } from "../../scripts/webkit.js";
import { temporaryFolder } from "../loading/setup.js";
import { filesOf, SUITES } from "../support/fixtures.js";
import { observe } from "./observe.js";

const MODULE = path.join(root, "js", "engine", "scitok.wasm");
const skip = !findProgram(["jsc"]) && !process.env.CI && "there is no jsc on the PATH";

// The fault goes once a function is compiled, so functions stay in the interpreter for as long as they can.
const INTERPRETED = ["Prologue", "Loop", "Epilogue"].map((place) => `--useWasmIPInt${place}OSR=false`);
const jsc = (...args) => JSON.parse(execFileSync("jsc", [...INTERPRETED, ...args], { encoding: "utf8" }));

test("no indirect call in the module stands at the edge of a try", async () => {
  const instructions = (await disassemble(readFileSync(MODULE))).split("\n").map((line) => /\w+/.exec(line)?.[0]);
  const followers = new Set(instructions.filter((_, i) => instructions[i - 1] === "call_indirect"));
  assert.ok(followers.size > 0);
  assert.deepEqual(
    ["try", "catch", "catch_all", "delegate"].filter((edge) => followers.has(edge)),
    [],
  );
});

for (const [edge, body] of Object.entries({
  catch: "try THROW catch $error RIGHT end",
  catch_all: "try THROW catch_all RIGHT end",
  delegate: "try try try THROW delegate 1 catch_all WRONG end nop catch_all RIGHT end",
  try: "try THROW try nop catch_all WRONG end catch_all RIGHT end",
  end: "try try call $throw catch_all THROW end catch_all RIGHT end",
})) {
  test(`a shielded call before ${edge} reaches the right handler`, { skip }, async () => {
    const code = body
      .replace("THROW", "i32.const 0 call_indirect")
      .replace("RIGHT", "i32.const 1 return")
      .replace("WRONG", "i32.const 2 return");
    const bytes = await assemble(`(tag $error) (table funcref (elem $throw)) (func $throw throw $error)
      (func (export "run") (result i32) ${code} i32.const 0)`);
    const module = `new WebAssembly.Module(Uint8Array.of(${await shieldIndirectCalls(bytes)}))`;
    assert.equal(jsc("-e", `print(new WebAssembly.Instance(${module}).exports.run())`), 1);
  });
}

for (const suite of SUITES) {
  test(`gives Python's ids after errors, and Node's offsets and notices: ${suite.name}`, { skip }, async (t) => {
    const files = suite.files && Object.entries(filesOf(suite)).map(([name, file]) => [name, [...Buffer.from(file)]]);
    const job = { ...suite, files: files && Object.fromEntries(files) };
    const file = path.join(temporaryFolder(t), "suite.json");
    writeFileSync(file, JSON.stringify(job));

    const seen = jsc("-m", path.join(root, "tests", "webkit", "shell.js"), "--", MODULE, file);
    assert.equal(seen.brokenModel, "invalid-model");
    assert.deepEqual(
      seen.results.map(({ ids }) => (ids.throws ? null : ids)),
      suite.cases.map(([, , ids]) => ids),
    );
    assert.deepEqual(seen, await observe(loadTokenizer, job));
  });
}
