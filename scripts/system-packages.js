// Installs programs that the tests drive, from Debian's packages.
import { spawnSync } from "node:child_process";
import { findProgram, run } from "./run.js";

/** @param {string} name */
const isInstalled = (name) =>
  spawnSync("dpkg-query", ["--show", "--showformat=${db:Status-Status}", name], { encoding: "utf8" }).stdout ===
  "installed";

/**
 * Installs those of the packages that are missing. Where it may not, it says what to run.
 * @param {string[]} names
 * @returns {boolean} whether all are there now
 */
export function ensureDebianPackages(names) {
  const missing = names.filter((name) => !isInstalled(name));
  if (missing.length === 0) return true;
  if (!findProgram(["apt-get"])) {
    console.warn(`This system has no apt-get. Install its own packages for Debian's ${missing.join(", ")}.`);
    return false;
  }
  if (process.getuid?.() !== 0) {
    console.warn(`Only root can install ${missing.join(", ")}. Run: sudo apt-get install ${missing.join(" ")}`);
    return false;
  }
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  run("apt-get", ["update", "-qq"], { env });
  run("apt-get", ["install", "-qq", "-y", "--no-install-recommends", ...missing], { env });
  return true;
}
