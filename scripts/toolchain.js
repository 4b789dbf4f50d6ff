// Installs environment.yml into the user's cache folder, once for each version of that file.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { fail, findProgram, root, run } from "./run.js";

const specification = path.join(root, "environment.yml");
const version = createHash("sha256").update(readFileSync(specification)).digest("hex").slice(0, 12);
const cache = process.env.XDG_CACHE_HOME || path.join(homedir(), ".cache");
export const toolchain = path.join(cache, `scitok-toolchain-${version}`);

function install() {
  const complete = path.join(toolchain, ".complete");
  if (existsSync(complete)) return;
  const manager = findProgram(["micromamba", "mamba", "conda"]);
  if (!manager) {
    fail(
      "Building the C++ core needs micromamba, mamba or conda, and none is on the PATH.\n" +
        "Get micromamba (one file, no root needed): " +
        "https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html\n" +
        "To see the page without it, run `npm start`.",
    );
  }
  rmSync(toolchain, { recursive: true, force: true });
  run(manager, ["env", "create", "--quiet", "--prefix", toolchain, "--file", specification], {
    env: { ...process.env, CONDA_ALWAYS_YES: "true", MAMBA_ALWAYS_YES: "true" },
  });
  writeFileSync(complete, "");
}

/**
 * Variables that put the toolchain first. It brings its own Node, so JavaScript tests run without them.
 * @returns {NodeJS.ProcessEnv}
 */
export function toolchainEnvironment() {
  install();
  const PATH = path.join(toolchain, "bin") + path.delimiter + process.env.PATH;
  return { ...process.env, PATH, CONDA_PREFIX: toolchain };
}

/**
 * @param {string} name
 * @param {string[]} args
 */
export function runTool(name, args) {
  run(path.join(toolchain, "bin", name), args, { env: toolchainEnvironment() });
}
