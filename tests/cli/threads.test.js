import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { describe, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { folderWith, scitok, shell, start } from "./support.js";

const READS = `>a\n${"ACGT".repeat(50)}\n`.repeat(2000);
const isWindows = process.platform === "win32";

/** Runs `code` in each worker thread, before the worker's own. */
const inWorkers = (code) => [
  "--import",
  `data:text/javascript,import { isMainThread, parentPort } from "node:worker_threads";
   import { writeFileSync } from "node:fs";
   if (!isMainThread) { ${code} }`,
];

/** Runs `code` when a worker has done its first job, and is about to answer. */
const atFirstReply = (code) =>
  inWorkers(`const post = parentPort.postMessage.bind(parentPort);
    parentPort.postMessage = (message, ...rest) => { if (message !== "ready") { ${code} } post(message, ...rest); };`);

/** Feeds the command until it ends, or until `isEnough`. */
async function feed(child, isEnough = () => false) {
  child.stdin.on("error", () => {});
  while (child.exitCode === null && child.signalCode === null && !isEnough()) {
    if (!child.stdin.writableNeedDrain) child.stdin.write(READS);
    await setTimeout(10);
  }
}

function assertUntouched(cwd, others = []) {
  assert.deepEqual(readdirSync(cwd).sort(), ["notices", "out", ...others].sort());
  for (const name of ["notices", "out"]) assert.equal(readFileSync(path.join(cwd, name), "utf8"), "old");
}

const OLD = { out: "old", notices: "old" };
const WORDS = "encode -m nucel --threads 3 -o out --notices notices";

describe("scitok encode --threads", { concurrency: 2 }, () => {
  test("a small file starts no worker", async (t) => {
    const cwd = folderWith(t, { "a.fa": ">a\nACGT\n".repeat(1000) });
    const nodeFlags = ["--import", `data:text/javascript,process.on("worker", () => console.error("a worker"))`];
    for (const words of ["encode -m nucel a.fa -o out", "encode -m nucel a.fa -o out --threads 8"])
      assert.equal((await scitok(words, { cwd, nodeFlags })).stderr, "1,000 records, 5,000 tokens, no notices\n");
    assert.match((await scitok(WORDS, { cwd, nodeFlags, input: READS.repeat(8) })).stderr, /^(a worker\n){2}16,000 r/);
  });

  test("the run goes on without a worker that cannot start", async () => {
    const nodeFlags = inWorkers("throw new Error('no room')");
    const { status, stderr } = await scitok("stats -m nucel --threads 3", { nodeFlags, input: READS.repeat(40) });
    assert.deepEqual([status, stderr], [0, ""]);
  });

  test("a worker that dies in a job ends the run, and the earlier output stays", async (t) => {
    const cwd = folderWith(t, OLD);
    const child = start(WORDS, { cwd, nodeFlags: atFirstReply("process.exit(3)") });
    const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, "close"), feed(child)]);
    assert.equal(status, 1);
    assert.match(stderr, /^scitok: a worker thread stopped: its exit status was 3; --threads 1 .*\n$/);
    assertUntouched(cwd);
  });

  test("an interrupt while workers run leaves the earlier output", { skip: isWindows }, async (t) => {
    const cwd = folderWith(t, OLD);
    const child = start(WORDS, { cwd, nodeFlags: atFirstReply("writeFileSync('working', '')") });
    await feed(child, () => existsSync(path.join(cwd, "working")));
    child.kill("SIGTERM");
    assert.deepEqual(await once(child, "close"), [null, "SIGTERM"]);
    assertUntouched(cwd, ["working"]);
  });

  test("a cut gzip file leaves the earlier output", async (t) => {
    const cwd = folderWith(t, { ...OLD, "in.gz": gzipSync(READS.repeat(20)).subarray(0, -100) });
    const { status, stderr } = await scitok(`${WORDS} in.gz`, { cwd });
    assert.equal(status, 1);
    assert.match(stderr, /^scitok: in\.gz: the gzip data is cut/);
    assertUntouched(cwd, ["in.gz"]);
  });

  test("an output that has no room leaves the earlier one", { skip: isWindows }, (t) => {
    const cwd = folderWith(t, { ...OLD, "in.fa": READS.repeat(20) });
    for (const words of [WORDS, "encode -m nucel --threads 3 --format npy -o new"]) {
      // A limit on a file's size fails a write as a full disk does.
      const { status, stderr } = shell(`ulimit -f 4096; scitok ${words} in.fa`, cwd);
      assert.equal(status, 1);
      assert.match(stderr, /^scitok: cannot write (out|new): EFBIG.*\n$/);
      assertUntouched(cwd, ["in.fa"]);
    }
  });
});
