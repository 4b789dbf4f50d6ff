import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fail, root, run } from "./run.js";

/**
 * Installs a folder's locked npm packages, unless this lock file is installed already.
 * @param {string} [folder] from the project's root
 */
export function installPackages(folder = ".") {
  const cwd = path.join(root, folder);
  const lock = createHash("sha256")
    .update(readFileSync(path.join(cwd, "package-lock.json")))
    .digest("hex");
  const stamp = path.join(cwd, "node_modules", ".scitok-lock");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === lock) return;
  // On Windows npm is a batch file, which only a shell can start.
  run("npm", ["ci", "--ignore-scripts", "--include=dev", "--no-audit", "--no-fund", "--loglevel=error"], {
    cwd,
    shell: process.platform === "win32",
  });
  writeFileSync(stamp, lock);
}

/**
 * For the scripts that npm itself may run in the midst of an install: installs only if a package is not there at all.
 * So it is in a fresh clone, and under `npm install --global` of a git URL, which leaves out the development packages.
 */
export function installMissingPackages() {
  const { dependencies, devDependencies } = JSON.parse(readFileSync(path.join(root, "package.json"), "utf8"));
  const names = Object.keys({ ...dependencies, ...devDependencies });
  if (names.every((name) => existsSync(path.join(root, "node_modules", name)))) return;
  const { env } = process;
  // Otherwise npm reports success, and leaves a link to a temporary clone that it has deleted.
  if (env.npm_config_global === "true" && env.npm_config_install_links !== "true")
    fail("To install scitok globally from git, add --install-links to the command.");
  env.npm_config_global = "false";
  installPackages();
}
