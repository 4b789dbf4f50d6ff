// Installs what is missing, builds everything, and runs every test.
// With --check-engine a stale js/engine is a failure; without, it is rebuilt.
import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import { installPackages } from "./dependencies.js";
import { build, configureNative, nativeBuild, nativeEnvironment } from "./cmake.js";
import { pack } from "./pack.js";
import { root, run, runScript, step } from "./run.js";
import { ensureDebianPackages } from "./system-packages.js";

/** WebKit's engine alone, and the browsers other than Chromium. Without them their tests are skipped, but fail in CI. */
const ENGINES = ["libjavascriptcoregtk-4.0-bin", "firefox-esr", "webkit2gtk-driver", "xvfb"];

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
ensureDebianPackages(ENGINES);

step("WebAssembly module, package and page");
runScript("scripts/build-engine.js", process.argv.includes("--check-engine") ? ["--check"] : []);
runScript("scripts/build-package.js");
runScript("node_modules/vite/bin/vite.js", ["build", "web-demo", "--logLevel", "warn"]);
process.env.SCITOK_TARBALL = pack(path.join(root, "build"));

step("C++ tests and fuzz targets, under ASan and UBSan");
configureNative();
build(nativeBuild);
run(path.join(nativeBuild, "tests", "cpp", "core_tests"), [], { env: nativeEnvironment() });
runScript("tests/fuzz/run.js");

step("JavaScript tests, in Node and in browsers");
run(process.execPath, ["--test", "--test-reporter=spec", "--test-concurrency=2", ...suites.flatMap(testsIn)]);
