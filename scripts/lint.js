// Checks structure, format, lint and types. With --fix it formats first.
import { execFileSync } from "node:child_process";
import path from "node:path";
import { installPackages } from "./dependencies.js";
import { configureTidy, configureWasm, tidyBuild, wasmBuild } from "./cmake.js";
import { runScript, step } from "./run.js";
import { checkStructure, sources } from "./sources.js";
import { runTool, toolchain, toolchainEnvironment } from "./toolchain.js";

const fixes = process.argv.includes("--fix");

installPackages();
// The page and the tests take their types from the built package.
runScript("scripts/build-package.js");

step("Layers and import circles");
await checkStructure();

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
runTool("run-clang-tidy", [
  "-quiet",
  "-p",
  wasmBuild,
  ...target.map((flag) => `-extra-arg=${flag}`),
  "/scitok(-[a-z]+)?\\.dir/",
]);
