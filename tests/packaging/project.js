// A user's project outside the checkout, with the packed package installed.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { pack } from "../../scripts/pack.js";
import { root } from "../../scripts/run.js";

/** What Python's ESM-2 tokenizer gives for the samples' "MKTAYIAKQR". */
export const IDS = [0, 20, 15, 11, 5, 19, 12, 5, 15, 16, 10, 2];

const SAMPLES = path.join(root, "tests", "packaging", "samples");

/** Gives a program's output, or fails the test with it. */
export function output(program, args, options) {
  // On Windows npm is a batch file, which only a shell can start.
  const shell = program === "npm" && process.platform === "win32";
  const { status, stdout, stderr, error } = spawnSync(program, args, { encoding: "utf8", shell, ...options });
  assert.equal(status, 0, `${program} ${args.join(" ")}\n${error ?? stdout + stderr}`);
  return stdout;
}

/** A folder that goes when the process ends. */
export function scratchFolder() {
  const folder = realpathSync(mkdtempSync(path.join(tmpdir(), "scitok-")));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** What a commit of the checkout would hold. */
export function copyOfSource() {
  const copy = scratchFolder();
  const files = output("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], { cwd: root });
  for (const file of files.split("\0")) {
    if (file && existsSync(path.join(root, file))) cpSync(path.join(root, file), path.join(copy, file));
  }
  return copy;
}

/** The path of the packed package. `npm test` packs once for all the files of tests. */
export const tarball = () => (process.env.SCITOK_TARBALL ??= pack(scratchFolder()));

/** A new project that holds a folder of samples and has `npm install`ed the package. */
export function projectWith(samples, specifier = tarball(), env = process.env) {
  const project = scratchFolder();
  cpSync(path.join(SAMPLES, samples), project, { recursive: true });
  writeFileSync(path.join(project, "package.json"), '{ "private": true, "type": "module" }');
  output("npm", ["install", "--prefer-offline", "--no-audit", "--no-fund", specifier], { cwd: project, env });
  return project;
}

/** Runs the installed command as `npx` does, in a project with the Node samples. */
export function assertCommandWorks(project, env = process.env) {
  const scitok = (...args) =>
    output("npm", ["exec", "--offline", "--no", "--", "scitok", ...args], { cwd: project, env });
  assert.deepEqual(JSON.parse(scitok("encode", "--model", "esm2", "protein.fasta")), { id: "example", input_ids: IDS });
  const { version } = JSON.parse(readFileSync(path.join(root, "package.json"), "utf8"));
  assert.ok(scitok("--version").includes(version));
}
