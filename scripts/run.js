// Runs programs for the other scripts, without a shell.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(message);
  process.exit(1);
}

/**
 * Runs a program from the project's root, and ends this script if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 */
export function run(program, args, options = {}) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: "inherit", ...options });
  if (status !== 0) fail(`Failed: ${program} ${args.join(" ")}${error ? `\n${error.message}` : ""}`);
}

/**
 * The first of these programs that is on the PATH.
 * @param {string[]} names
 * @returns {string | undefined}
 */
export function findProgram(names) {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  return names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(existsSync);
}

/**
 * Runs a script on the Node that runs this one.
 * @param {string} script from the project's root
 * @param {string[]} [args]
 */
export function runScript(script, args = []) {
  run(process.execPath, [script, ...args]);
}

/** @param {string} title */
export function step(title) {
  console.log(`\n== ${title} (at ${Math.round(process.uptime())} s)`);
}
