// The native build, under ASan and UBSan: the Catch2 tests and the fuzz targets.
import path from "node:path";
import { root } from "./run.js";
import { runTool, toolchain, toolchainEnvironment } from "./toolchain.js";

export const nativeBuild = path.join(root, "build", "native");

export function configureNative() {
  const compiler = path.join(toolchain, "bin", "clang++");
  runTool("cmake", [
    "-B",
    nativeBuild,
    "-G",
    "Ninja",
    "--log-level=WARNING",
    `-DTOOLCHAIN=${toolchain}`,
    `-DCMAKE_CXX_COMPILER=${compiler}`,
  ]);
}

export function buildNative() {
  configureNative();
  runTool("cmake", ["--build", nativeBuild, "--", "--quiet"]);
}

/** @returns {NodeJS.ProcessEnv} */
export const nativeEnvironment = () => ({ ...toolchainEnvironment(), UBSAN_OPTIONS: "print_stacktrace=1" });
