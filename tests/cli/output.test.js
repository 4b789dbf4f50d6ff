import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { describe, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { seeded } from "../support/random.js";
import { tokenizerJson, wordLevel } from "../support/small-models.js";
import { folderWith, jsonLines, readNpyFolder, scitok, shell, start } from "./support.js";

const READS = ">a\nACGT\n".repeat(20_000);
const POSIX = { skip: process.platform === "win32" };

/** A command that has begun its output, and waits for more input. */
async function writingIn(cwd) {
  const child = start("encode -m nucel -o out.jsonl", { cwd });
  child.stdin.on("error", () => {}).write(READS);
  while (child.exitCode === null && readdirSync(cwd, { recursive: true }).length < 2) await setTimeout(10);
  assert.ok(!readdirSync(cwd).includes("out.jsonl"));
  return child;
}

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
    assert.deepEqual(readdirSync(cwd).sort(), [
      "ids.npy",
      "in.fa",
      "offsets.npy",
      "out.jsonl",
      "records.jsonl",
      "scitok.json",
    ]);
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

  for (const signal of ["SIGINT", "SIGQUIT", "SIGXCPU"]) {
    test(`${signal} leaves nothing`, POSIX, async (t) => {
      const cwd = folderWith(t);
      const child = await writingIn(cwd);
      child.kill(signal);
      assert.deepEqual(await once(child, "close"), [null, signal]);
      assert.deepEqual(
        readdirSync(cwd).filter((name) => !name.startsWith("core")),
        [],
      );
    });
  }

  test("off a terminal, as under nohup, it outlives a hang-up", POSIX, async (t) => {
    const cwd = folderWith(t);
    const child = await writingIn(cwd);
    child.kill("SIGHUP");
    child.stdin.end();
    assert.deepEqual(await once(child, "close"), [0, null]);
    assert.deepEqual(readdirSync(cwd), ["out.jsonl"]);
  });

  test("the rows are written though the reader of the notices stops", POSIX, (t) => {
    const cwd = folderWith(t, { "a.fa": ">a\nACJT\n".repeat(5000) });
    shell("scitok encode -m nucel --notices - -o out a.fa | head -n 1", cwd);
    assert.equal(jsonLines(readFileSync(path.join(cwd, "out"), "utf8")).length, 5000);
  });

  test("a file that the shell has opened is added to, and never holds both rows and notices", POSIX, (t) => {
    const cwd = folderWith(t, { "a.fa": ">a\nA\n", log: "old\n" });
    shell("scitok encode -m nucel -o /dev/fd/1 a.fa >> log", cwd);
    assert.equal(readFileSync(path.join(cwd, "log"), "utf8"), 'old\n{"id":"a","input_ids":[2,11]}\n');
    assert.match(shell("scitok encode -m nucel --notices f a.fa > f", cwd).stderr, /need a place each/);
  });

  test("too little address space is named, with Node's remedy", { skip: process.platform !== "linux" }, () => {
    assert.match(shell("ulimit -v 4000000; scitok show -m nucel A").stderr, /--disable-wasm-trap-handler/);
  });

  test("a closed pipe ends it quietly, though its input goes on", async () => {
    const child = start("encode -m nucel");
    child.stdin.on("error", () => {}).write(READS.repeat(10));
    await once(child.stdout, "data");
    child.stdout.destroy();
    assert.deepEqual(await Promise.all([text(child.stderr), once(child, "close")]), ["", [0, null]]);
  });

  test("an output that cannot be written, or would replace what is read, is refused before any work", async (t) => {
    const files = { "a.fa": ">a\nA\n", "tokenizer.json": tokenizerJson({ model: wordLevel(["A"]) }) };
    const cwd = folderWith(t, files);
    for (const [words, message] of [
      ["-o none/x", /^scitok: cannot write none\/x/],
      ["-o ./a.fa", /would replace the input a\.fa/],
      ["-o tokenizer.json", /would replace the input tokenizer\.json/],
      ["-o new/", /needs a file/],
      ["-o x.parquet --format jsonl", /would not hold Parquet/],
      ["-o x.npy", /would hold plain JSON Lines/],
      ["-o new --format npy --notices new/n.jsonl", /there is no folder new/],
    ]) {
      assert.match((await scitok(`encode -m ./ a.fa ${words}`, { cwd })).stderr, message);
      assert.deepEqual(readdirSync(cwd).sort(), Object.keys(files));
    }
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
