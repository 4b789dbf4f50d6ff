import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

const root = new URL("../../", import.meta.url);
export const manifest = JSON.parse(readFileSync(new URL("package.json", root), "utf8"));
export const COMMAND = fileURLToPath(new URL(manifest.bin.scitok, root));

/** BulkRNABert's bins, for any number of genes. */
export const BINS = "-m binned --set normalizationFactor=5.547176906585117";

/** A new folder with these files, which goes when the test ends. */
export function folderWith(t, files = {}) {
  const folder = mkdtempSync(path.join(tmpdir(), "scitok-cli-"));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) writeFileSync(path.join(folder, name), content);
  return folder;
}

/** `words` is an array, or a string with spaces between them. */
export const start = (words, { cwd, env, nodeFlags = [] } = {}) =>
  spawn(process.execPath, [...nodeFlags, COMMAND, ...(Array.isArray(words) ? words : words.split(" "))], {
    cwd,
    timeout: 60_000,
    env: {
      ...process.env,
      FORCE_COLOR: undefined,
      NO_COLOR: undefined,
      HF_HUB_OFFLINE: env?.HF_ENDPOINT ? undefined : "1",
      ...env,
    },
  });

export async function scitok(words, { input = "", ...options } = {}) {
  const child = start(words, options);
  // A command that fails early reads none of it.
  child.stdin.on("error", () => {}).end(input);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { status, stdout, stderr };
}

/** Runs a script in which `scitok` is the command. It stops at the first failure. */
export function shell(script, cwd, env) {
  const prelude = 'set -e; scitok() { "$NODE" "$COMMAND" "$@"; }';
  return spawnSync("bash", ["-c", `${prelude}\n${script}`], {
    cwd,
    encoding: "utf8",
    env: { ...process.env, HF_HUB_OFFLINE: "1", NODE: process.execPath, COMMAND, ...env },
  });
}

export const jsonLines = (lines) =>
  lines
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line));

/** The rows of a folder that `--format npy` wrote, as JSON Lines would have them. */
export function readNpyFolder(folder) {
  const data = (name) => new Uint8Array(readFileSync(path.join(folder, name)).subarray(128)).buffer;
  const ids = new Int32Array(data("ids.npy"));
  const offsets = Array.from(new BigInt64Array(data("offsets.npy")), Number);
  return jsonLines(readFileSync(path.join(folder, "records.jsonl"), "utf8")).map((record, i) => ({
    ...record,
    input_ids: [...ids.subarray(offsets[i], offsets[i + 1])],
  }));
}
