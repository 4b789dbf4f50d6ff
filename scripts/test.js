// Installs what is missing, builds everything, and runs every test.
// With --check-engine a stale js/engine is a failure; without, it is rebuilt.
import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import { installPackages } from "./dependencies.js";
import { build, configureNative, nativeBuild, nativeEnvironment } from "./cmake.js";
import { root, run, runScript, step } from "./run.js";

const suites = readdirSync(path.join(root, "tests")).map((name) => path.join("tests", name));
const testsIn = (/** @type {string} */ suite) =>
  readdirSync(path.join(root, suite))
    .filter((name) => name.endsWith(".test.js"))
    .map((name) => path.join(suite, name));

step("Packages");
installPackages();
for (const suite of suites) {
  if (testsIn(suite).length > 0 && existsSync(path.join(root, suite, "package.json"))) installPackages(suite);
}
// Imported late, as it needs the packages.
(await import("./chromium.js")).ensureChromium();

step("WebAssembly module and package");
runScript("scripts/build-engine.js", process.argv.includes("--check-engine") ? ["--check"] : []);
runScript("scripts/build-package.js");

step("C++ tests and fuzz targets, under ASan and UBSan");
configureNative();
build(nativeBuild);
run(path.join(nativeBuild, "tests", "cpp", "core_tests"), [], { env: nativeEnvironment() });
runScript("tests/fuzz/run.js");

step("JavaScript tests, in Node and in Chromium");
run(process.execPath, ["--test", "--test-reporter=spec", "--test-concurrency=2", ...suites.flatMap(testsIn)]);
