// Lists the sources, and checks their structure.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { fail, root } from "./run.js";

/**
 * The files that git lists and that are there.
 * @param {string[]} args
 */
const listed = (...args) =>
  execFileSync("git", args, { cwd: root, encoding: "utf8" })
    .split("\0")
    .filter((file) => file && existsSync(path.join(root, file)));

/** @param {string[]} patterns */
export const sources = (...patterns) =>
  listed("ls-files", "-z", "--cached", "--others", "--exclude-standard", ...patterns);

/** What differs from the last commit. */
export const changedSources = () => [
  ...listed("diff", "-z", "--name-only", "HEAD"),
  ...listed("ls-files", "-z", "--others", "--exclude-standard"),
];

export async function checkStructure() {
  // Imported late, as it needs the packages.
  const { importCircles, importFaults, includeFaults } = await import("./structure.js");
  /** @param {string[]} patterns */
  const texts = (...patterns) =>
    new Map(sources(...patterns).map((file) => [file, readFileSync(path.join(root, file), "utf8")]));
  const modules = texts("*.ts", "*.tsx", "*.js");
  const faults = [...includeFaults(texts("cpp/*.cpp", "cpp/*.h")), ...importFaults(modules), ...importCircles(modules)];
  if (faults.length > 0) fail(faults.join("\n"));
}
