// The quick check of a change to the TypeScript. It needs only Node: it compiles, holds the layers, formats and lints
// the files that differ from the last commit, and runs the folders of tests/ that are named, by default "js".
import { readdirSync } from "node:fs";
import path from "node:path";
import { fail, root, run, runScript, step } from "./run.js";
import { changedSources, checkStructure } from "./sources.js";

const suites = process.argv.length > 2 ? process.argv.slice(2) : ["js"];
const known = readdirSync(path.join(root, "tests"));
for (const suite of suites)
  if (!known.includes(suite)) fail(`tests/${suite} is no folder. There are: ${known.join(", ")}.`);

step("Types, layers, format and lint");
runScript("scripts/build-package.js");
await checkStructure();
const changed = changedSources().filter((file) => /\.(tsx?|js)$/.test(file) && !file.startsWith("js/engine/"));
if (changed.length > 0) {
  runScript("node_modules/prettier/bin/prettier.cjs", ["--write", "--log-level=warn", ...changed]);
  runScript("node_modules/eslint/bin/eslint.js", ["--max-warnings=0", ...changed]);
}

step(`Tests: ${suites.join(", ")}`);
const tests = suites.flatMap((suite) =>
  readdirSync(path.join(root, "tests", suite))
    .filter((name) => name.endsWith(".test.js") && name !== "browser.test.js")
    .map((name) => path.join("tests", suite, name)),
);
run(process.execPath, ["--test", "--test-reporter=dot", "--test-concurrency=2", ...tests]);
