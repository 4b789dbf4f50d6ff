import { readFileSync } from "node:fs";
import path from "node:path";
import { root, run } from "./run.js";

/**
 * Packs the package as npm would publish it.
 * @param {string} folder where the tarball goes
 * @returns {string} its path
 */
export function pack(folder) {
  // On Windows npm is a batch file, which only a shell can start.
  run("npm", ["pack", "--ignore-scripts", "--silent", "--pack-destination", folder], {
    shell: process.platform === "win32",
    stdio: ["ignore", "ignore", "inherit"],
  });
  const { name, version } = JSON.parse(readFileSync(path.join(root, "package.json"), "utf8"));
  return path.join(folder, `${name}-${version}.tgz`);
}
