// The bytecode that the command keeps beside itself.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { root } from "../../scripts/run.js";
import { folderWith, manifest } from "./support.js";

/** A copy of the package that has not run yet. */
function install(t) {
  const folder = folderWith(t);
  for (const part of ["package.json", "js/engine", "js/dist/cli"])
    cpSync(path.join(root, part), path.join(folder, part), { recursive: true, filter: (it) => !it.endsWith(".cache") });
  const command = path.join(folder, manifest.bin.scitok);
  const home = path.dirname(command);
  const env = { ...process.env, HF_HUB_OFFLINE: "1" };
  return {
    run: (...words) => spawnSync(process.execPath, [command, ...words], { input: ">p\nMKT\n", env, encoding: "utf8" }),
    caches: () => readdirSync(home).flatMap((name) => (name.endsWith(".cache") ? [path.join(home, name)] : [])),
  };
}

const ROW = '{"id":"p","input_ids":[0,20,15,11,2]}\n';

test("the first encode that succeeds keeps its bytecode, and later ones leave it as it is", (t) => {
  const { run, caches } = install(t);
  assert.equal(run("--version").status, 0);
  assert.equal(run("encode").status, 2);
  assert.deepEqual(caches(), []);
  assert.equal(run("encode", "-m", "esm2").stdout, ROW);
  const kept = caches().map((file) => readFileSync(file));
  assert.equal(kept.length, 1);
  assert.equal(run("encode", "-m", "esm2", "--offsets").status, 0);
  assert.equal(run("encode", "-m", "esm2").stdout, ROW);
  assert.ok(readFileSync(caches()[0]).equals(kept[0]));
});

test("bytecode that is empty, cut or of another kind is replaced", (t) => {
  const { run, caches } = install(t);
  run("encode", "-m", "esm2");
  const [cache] = caches();
  const whole = readFileSync(cache);
  for (const damaged of [Buffer.alloc(0), whole.subarray(0, whole.length >> 1), Buffer.alloc(whole.length, 7)]) {
    writeFileSync(cache, damaged);
    assert.equal(run("encode", "-m", "esm2").stdout, ROW);
    assert.deepEqual(caches(), [cache]);
    assert.ok(!readFileSync(cache).equals(damaged));
  }
});
