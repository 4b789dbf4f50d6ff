import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { describe, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { seeded } from "../support/random.js";
import { folderWith, jsonLines, readNpyFolder, scitok, start } from "./support.js";

const READS = ">a\nACGT\n".repeat(20_000);

describe("the output of scitok encode", { concurrency: 2 }, () => {
  test("npy has the documented layout, byte for byte", async (t) => {
    const cwd = folderWith(t);
    await scitok("encode -m nucel --format npy -o new/tokens", { cwd, input: ">a\nAC\n>e\n>b\nT\n" });
    const file = (name) => readFileSync(path.join(cwd, "new/tokens", name), "latin1");
    const npy = (fields, hex) =>
      `\x93NUMPY\x01\x00\x76\x00${fields.padEnd(117)}\n${Buffer.from(hex.replaceAll(" ", ""), "hex").toString("latin1")}`;
    assert.equal(
      file("ids.npy"),
      npy("{'descr': '<i4', 'fortran_order': False, 'shape': (5,), }", "02000000 0b000000 0c000000 02000000 0e000000"),
    );
    assert.equal(
      file("offsets.npy"),
      npy(
        "{'descr': '<i8', 'fortran_order': False, 'shape': (4,), }",
        "0000000000000000 0300000000000000 0300000000000000 0500000000000000",
      ),
    );
    assert.equal(file("records.jsonl"), '{"id":"a"}\n{"id":"e"}\n{"id":"b"}\n');
    assert.deepEqual(readdirSync(path.join(cwd, "new")), ["tokens"]);
  });

  test("both formats hold every id of rows that overflow their buffers", async (t) => {
    const random = seeded(3);
    const sequences = [
      ...Array.from({ length: 9000 }, () => `A${random.upTo("ACGT", 9)}`),
      random.text("ACGT", 500_000),
      "T",
    ];
    const names = sequences.map((_, i) => (i === 5 ? "é".repeat(600_000) : `r${i}`));
    const expected = sequences.map((bases, i) => ({
      id: names[i],
      input_ids: [2, ...Array.from(bases, (base) => 11 + "ACGT".indexOf(base))],
    }));
    const cwd = folderWith(t, {
      "in.fa": sequences.map((bases, i) => `>${names[i]}\n${bases}\n`).join(""),
      "ids.npy": "old",
    });
    await scitok("encode -m nucel in.fa -o out.jsonl", { cwd });
    await scitok("encode -m nucel in.fa -o . --format npy", { cwd });
    assert.deepEqual(jsonLines(readFileSync(path.join(cwd, "out.jsonl"), "utf8")), expected);
    assert.deepEqual(readNpyFolder(cwd), expected);
    assert.deepEqual(readdirSync(cwd).sort(), ["ids.npy", "in.fa", "offsets.npy", "out.jsonl", "records.jsonl"]);
  });

  test("a failure leaves nothing new, and what was there untouched", async (t) => {
    const cwd = folderWith(t, { "cut.gz": gzipSync(READS).subarray(0, -4), "old.jsonl": "old" });
    for (const output of ["-o old.jsonl", "-o new --format npy"]) {
      const { status, stderr } = await scitok(`encode -m nucel cut.gz ${output}`, { cwd });
      assert.equal(status, 1);
      assert.match(stderr, /^scitok: cut\.gz: the gzip data is cut/);
    }
    assert.deepEqual(readdirSync(cwd).sort(), ["cut.gz", "old.jsonl"]);
    assert.equal(readFileSync(path.join(cwd, "old.jsonl"), "utf8"), "old");
  });

  test("an interrupt leaves nothing", { skip: process.platform === "win32" }, async (t) => {
    const cwd = folderWith(t);
    const child = start("encode -m nucel -o out.jsonl", { cwd });
    child.stdin.on("error", () => {}).write(READS);
    while (child.exitCode === null && readdirSync(cwd, { recursive: true }).length < 2) await setTimeout(10);
    assert.ok(!readdirSync(cwd).includes("out.jsonl"));
    child.kill("SIGINT");
    assert.deepEqual(await once(child, "close"), [null, "SIGINT"]);
    assert.deepEqual(readdirSync(cwd), []);
  });

  test("a closed pipe ends it quietly, though its input goes on", async () => {
    const child = start("encode -m nucel");
    child.stdin.on("error", () => {}).write(READS.repeat(10));
    await once(child.stdout, "data");
    child.stdout.destroy();
    assert.deepEqual(await Promise.all([text(child.stderr), once(child, "close")]), ["", [0, null]]);
  });

  test("an output that cannot be written, or is an input, is refused", async (t) => {
    const cwd = folderWith(t, { "a.fa": ">a\nA\n" });
    assert.match((await scitok("encode -m nucel a.fa -o none/x", { cwd })).stderr, /^scitok: cannot write none\/x/);
    assert.match((await scitok("encode -m nucel a.fa -o ./a.fa", { cwd })).stderr, /would replace the input a\.fa/);
  });

  test("a terminal gets a progress bar, which is cleared before the summary", async (t) => {
    const cwd = folderWith(t, { "a.fa": READS });
    const nodeFlags = ["--import", "data:text/javascript,process.stderr.isTTY = true"];
    const { stderr } = await scitok("encode -m nucel a.fa -o out", { cwd, nodeFlags, env: { TERM: "xterm" } });
    assert.deepEqual(stderr.split("\r\x1b[K"), [
      "",
      `[${"#".repeat(24)}] 100% of 0.2 MB  a.fa`,
      "20,000 records, 100,000 tokens, no notices\n",
    ]);
  });
});
