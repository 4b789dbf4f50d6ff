// The two builds of the core: WebAssembly, which ships, and a native one under ASan and UBSan, for tests.
import { availableParallelism } from "node:os";
import path from "node:path";
import { root } from "./run.js";
import { runTool, toolchain, toolchainEnvironment } from "./toolchain.js";

export const wasmBuild = path.join(root, "build", "wasm");
export const nativeBuild = path.join(root, "build", "native");
export const tidyBuild = path.join(root, "build", "tidy");

const OPTIONS = ["-G", "Ninja", "--log-level=WARNING", `-DTOOLCHAIN=${toolchain}`];

export function configureWasm() {
  runTool("emcmake", ["cmake", "-B", wasmBuild, ...OPTIONS]);
}

/**
 * @param {string} folder
 * @param {boolean} twoUnits
 */
function configureClang(folder, twoUnits) {
  const compiler = path.join(toolchain, "bin", "clang++");
  runTool("cmake", ["-B", folder, ...OPTIONS, `-DCMAKE_CXX_COMPILER=${compiler}`, `-DTWO_UNITS=${twoUnits}`]);
}

/** A unit for each folder makes the next build quick, and CI has no next build. */
export const configureNative = () => configureClang(nativeBuild, Boolean(process.env.CI));

/** clang-tidy spends most of its time on the standard headers, once for each unit. */
export const configureTidy = () => configureClang(tidyBuild, true);

/**
 * @param {string} folder
 * @param {string[]} [targets] by default, all
 */
export function build(folder, targets = []) {
  runTool("cmake", ["--build", folder, "--", "--quiet", "-k", "0", "-j", String(availableParallelism()), ...targets]);
}

/** @returns {NodeJS.ProcessEnv} */
export const nativeEnvironment = () => ({ ...toolchainEnvironment(), UBSAN_OPTIONS: "print_stacktrace=1" });
