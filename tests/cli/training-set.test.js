import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
import { lines } from "../io/support.js";
import { folderWith, jsonLines, readNpyFolder, scitok } from "./support.js";

// NucEL with k = 1: [CLS] is 2, A, C, G and T are 11 to 14, and [UNK] is 1.
const TABLE = lines("id,sequence,y,split", "a,ACG,0.5,train", "b,AJG,1,test", "c,TT,,train");

const int32sIn = (file) => [...new Int32Array(new Uint8Array(readFileSync(file).subarray(128)).buffer)];

describe("a training set", { concurrency: 2 }, () => {
  test("labels stay with their rows through windows and skipped records, in both formats", async (t) => {
    const cwd = folderWith(t, { "in.csv": TABLE });
    const words = "encode -m nucel in.csv --label y --keep split --skip-lossy --windows --max-length 3";
    const expected = [
      { id: "a", start: 0, end: 2, y: 0.5, split: "train", input_ids: [2, 11, 12] },
      { id: "a", start: 2, end: 3, y: 0.5, split: "train", input_ids: [2, 13] },
      { id: "c", start: 0, end: 2, y: null, split: "train", input_ids: [2, 14, 14] },
    ];
    const { stdout, stderr } = await scitok(words, { cwd });
    assert.deepEqual(jsonLines(stdout), expected);
    assert.match(stderr, /^2 records, 3 windows, 8 tokens\nskipped: 1 record, .*\nunknown: 1 character in 1 record/m);
    await scitok(`${words} --format npy -o out`, { cwd });
    assert.deepEqual(readNpyFolder(path.join(cwd, "out")), expected);
  });

  test("--skip-lossy leaves out what is too long, but not what --max-length cuts", async () => {
    const input = `>long\n${"A".repeat(2048)}\n>short\nA\n`;
    const idsFor = async (words) => jsonLines((await scitok(words, { input })).stdout).map(({ id }) => id);
    assert.deepEqual(await idsFor("encode -m nucel --skip-lossy"), ["short"]);
    assert.deepEqual(await idsFor("encode -m nucel --skip-lossy --max-length 9"), ["long", "short"]);
  });

  test("a record that the model refuses ends the run, unless it is to be skipped", async () => {
    const input = lines("a", "<mol>C</protein>", "b", "<mol>C</protein>");
    const words = "encode -m tagged-text --input-format lines";
    const failed = await scitok(words, { input });
    assert.deepEqual([failed.status, jsonLines(failed.stdout).length], [1, 1]);
    assert.match(failed.stderr, /^scitok: standard input: record 2 \("2"\): /);
    const { stdout, stderr } = await scitok(`${words} --skip-lossy`, { input });
    assert.deepEqual(
      jsonLines(stdout).map(({ id }) => id),
      ["1", "3"],
    );
    assert.match(stderr, /^skipped: 2 records.*\nrefused: 2 records\n {2}first in standard input: record 2/m);
  });

  test("--offsets, as a key and as a file, which a later run without it removes", async (t) => {
    const cwd = folderWith(t, { "in.fa": ">p\nMK\n" });
    const pairs = [[0, 0], [0, 1], [1, 2], [0, 0]]; // prettier-ignore
    assert.deepEqual(jsonLines((await scitok("encode -m esm2 --offsets in.fa", { cwd })).stdout), [
      { id: "p", input_ids: [0, 20, 15, 2], offset_mapping: pairs },
    ]);
    await scitok("encode -m esm2 --offsets in.fa --format npy -o out", { cwd });
    const file = path.join(cwd, "out/offset_mapping.npy");
    assert.match(readFileSync(file, "latin1"), /'descr': '<i4', 'fortran_order': False, 'shape': \(4, 2\), /);
    assert.deepEqual(int32sIn(file), pairs.flat());
    await scitok("encode -m esm2 in.fa --format npy -o out", { cwd });
    assert.deepEqual(readdirSync(path.join(cwd, "out")).sort(), [
      "ids.npy",
      "offsets.npy",
      "records.jsonl",
      "scitok.json",
    ]);
  });

  test("the offsets and notices of a base window are positions in its record", async (t) => {
    const cwd = folderWith(t, { "in.fa": ">c\nACGJ\n" });
    const { stdout, stderr } = await scitok("encode -m nucel --window-bases 2 --offsets --notices n in.fa", { cwd });
    assert.deepEqual(jsonLines(stdout)[1], {
      id: "c",
      start: 2,
      end: 4,
      input_ids: [2, 13, 1],
      offset_mapping: [[0, 0], [2, 3], [3, 4]], // prettier-ignore
    });
    const [{ message, ...place }] = jsonLines(readFileSync(path.join(cwd, "n"), "utf8"));
    assert.deepEqual(place, { id: "c", code: "unknown", start: 3, end: 4 });
    assert.match(message, /^"J" at position 4/);
    assert.match(stderr, /^1 record, 2 windows, 6 tokens\n/);
  });

  test("--notices has every notice, in the command's words", async (t) => {
    const cwd = folderWith(t, { "in.fa": ">a\nMkTj\n>b\nMKT\n>c\nMJ\n" });
    await scitok("encode -m esm2 --keep-case --notices n in.fa", { cwd });
    const notices = jsonLines(readFileSync(path.join(cwd, "n"), "utf8"));
    assert.deepEqual(
      notices.map(({ id, code, start, end, message }) => [id, code, start, end, message.endsWith("pass --clean")]),
      [
        ["a", "unknown", 1, 2, true],
        ["a", "unknown", 3, 4, false],
        ["c", "unknown", 1, 2, false],
      ],
    );
    assert.match((await scitok("encode -m esm2 --notices in.fa in.fa", { cwd })).stderr, /would replace the input/);
    assert.match((await scitok("encode -m esm2 --notices x -o ./x in.fa", { cwd })).stderr, /a place each/);
  });

  test("--notices may go to standard error, ahead of the summary", async () => {
    const { stderr } = await scitok("encode -m esm2 --notices /dev/stderr", { input: ">a\nMJ\n" });
    assert.match(stderr, /^\{"id":"a","code":"unknown","start":1,"end":2,.*\}\n1 record, 4 tokens\n/);
  });

  test("--pair-column gives token types to a model that takes them", async (t) => {
    const cwd = folderWith(t, { "in.csv": lines("id,heavy,light", "ab,EVQ,DIQ") });
    const words = "encode -m protbert --column heavy --pair-column light in.csv";
    const types = [0, 0, 0, 0, 0, 1, 1, 1, 1];
    assert.deepEqual(jsonLines((await scitok(words, { cwd })).stdout), [
      { id: "ab", input_ids: [2, 9, 8, 18, 3, 14, 11, 18, 3], token_type_ids: types },
    ]);
    await scitok(`${words} --format npy -o out`, { cwd });
    assert.deepEqual(int32sIn(path.join(cwd, "out/token_type_ids.npy")), types);
  });

  test("stats sets models side by side, each with its own --set", async () => {
    const input = ">a\nACGTACGTACGT\n>b\nACGJACGT\n";
    const { stdout } = await scitok("stats -m nucel -m dnabert --set k=3 --max-length 10", { input });
    const expected = lines(
      "2 records, 20 characters",
      "",
      "Model        Tokens  Characters per token  Vocabulary used  Limit  Over the limit  Characters lost",
      "nucel            22                  0.91          4 of 20     10               1                1  (5%)",
      "dnabert k=3      20                  1.00          4 of 64     10               1                5  (25%)",
    );
    assert.equal(stdout.slice(0, expected.length), expected);
  });
});
