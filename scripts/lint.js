// Checks structure, format, lint and types. With --fix it formats first.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { installPackages } from "./dependencies.js";
import { configureTidy, configureWasm, tidyBuild, wasmBuild } from "./cmake.js";
import { fail, root, runScript, step } from "./run.js";
import { runTool, toolchain, toolchainEnvironment } from "./toolchain.js";

const fixes = process.argv.includes("--fix");

/** @param {string[]} patterns */
const sources = (...patterns) =>
  execFileSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard", ...patterns], { cwd: root })
    .toString()
    .split("\0")
    .filter((file) => file && existsSync(path.join(root, file)));

installPackages();
// The page and the tests take their types from the built package.
runScript("scripts/build-package.js");

step("Layers and import circles");
// Imported late, as it needs the packages.
const { importCircles, importFaults, includeFaults } = await import("./structure.js");
/** @param {string[]} patterns */
const texts = (...patterns) =>
  new Map(sources(...patterns).map((file) => [file, readFileSync(path.join(root, file), "utf8")]));
const modules = texts("*.ts", "*.tsx", "*.js");
const faults = [...includeFaults(texts("cpp/*.cpp", "cpp/*.h")), ...importFaults(modules), ...importCircles(modules)];
if (faults.length > 0) fail(faults.join("\n"));

step("Formatters");
runScript("node_modules/prettier/bin/prettier.cjs", [fixes ? "--write" : "--check", "--log-level=warn", "."]);
runTool("clang-format", [...(fixes ? ["-i"] : ["--dry-run", "--Werror"]), ...sources("*.cpp", "*.h")]);
runTool("ruff", ["format", "--no-cache", "--quiet", ...(fixes ? [] : ["--check"]), ...sources("*.py")]);

step("TypeScript, ESLint and Ruff");
for (const project of ["scripts", "web-demo"])
  runScript("node_modules/typescript/bin/tsc", ["--project", project, "--noEmit"]);
runScript("node_modules/eslint/bin/eslint.js", ["--max-warnings=0"]);
runTool("ruff", ["check", "--no-cache", "--quiet", ...sources("*.py")]);

step("clang-tidy");
configureTidy();
runTool("run-clang-tidy", ["-quiet", "-p", tidyBuild]);
// The bindings compile only against Emscripten's headers.
configureWasm();
const emscripten = execFileSync(path.join(toolchain, "bin", "em++"), ["--cflags"], {
  env: toolchainEnvironment(),
  encoding: "utf8",
});
const target = [
  "--target=wasm32-unknown-emscripten",
  ...emscripten
    .trim()
    .split(" ")
    .filter((flag) => flag.startsWith("--sysroot")),
  "-Xclang",
  "-iwithsysroot/include/compat",
];
runTool("run-clang-tidy", ["-quiet", "-p", wasmBuild, ...target.map((flag) => `-extra-arg=${flag}`), "/scitok\\.dir/"]);
