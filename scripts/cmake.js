// The two builds of the core: WebAssembly, which ships, and a native one under ASan and UBSan, for tests.
import { availableParallelism } from "node:os";
import path from "node:path";
import { root } from "./run.js";
import { runTool, toolchain, toolchainEnvironment } from "./toolchain.js";

export const wasmBuild = path.join(root, "build", "wasm");
export const nativeBuild = path.join(root, "build", "native");

const OPTIONS = ["-G", "Ninja", "--log-level=WARNING", `-DTOOLCHAIN=${toolchain}`];

export function configureWasm() {
  runTool("emcmake", ["cmake", "-B", wasmBuild, ...OPTIONS]);
}

export function configureNative() {
  runTool("cmake", ["-B", nativeBuild, ...OPTIONS, `-DCMAKE_CXX_COMPILER=${path.join(toolchain, "bin", "clang++")}`]);
}

/** @param {string} folder */
export function build(folder) {
  runTool("cmake", ["--build", folder, "--", "--quiet", "-k", "0", "-j", String(availableParallelism())]);
}

/** @returns {NodeJS.ProcessEnv} */
export const nativeEnvironment = () => ({ ...toolchainEnvironment(), UBSAN_OPTIONS: "print_stacktrace=1" });
