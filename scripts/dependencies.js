import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { root, run } from "./run.js";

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
