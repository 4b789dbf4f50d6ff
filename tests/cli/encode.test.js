import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { gzipSync } from "node:zlib";
import { A, B, C, D, EXPRESSION_FILES } from "../io/examples.js";
import { loadQuietly } from "../support/fixtures.js";
import { tokenizerJson, wordLevel } from "../support/small-models.js";
import { BINS, folderWith, jsonLines, scitok } from "./support.js";

// NucEL with k = 1: [CLS] is 2, A, C, G and T are 11 to 14, and [UNK] is 1.
const idsOf = ({ stdout }) => jsonLines(stdout).map((row) => row.input_ids);

describe("scitok encode", { concurrency: 2 }, () => {
  test("writes a line for each record, from files and standard input", async (t) => {
    const cwd = folderWith(t, { "a.fa": '>x"y z\nAC\nGT\n', "b.gz": gzipSync("@r\nTT\n+\nII\n") });
    assert.deepEqual(await scitok("encode --model nucel a.fa - b.gz", { cwd, input: "GG\n" }), {
      status: 0,
      stdout:
        '{"id":"x\\"y","input_ids":[2,11,12,13,14]}\n{"id":"1","input_ids":[2,13,13]}\n{"id":"r","input_ids":[2,14,14]}\n',
      stderr: "3 records, 11 tokens, no notices\n",
    });
  });

  test("--set passes numbers and booleans as such", async () => {
    const tokenizer = await loadQuietly("omnigenome-kmer", { k: 2, t2u: false, verbatim: true });
    const result = await scitok("encode -m omnigenome-kmer --set k=2 --set t2u=false --verbatim", { input: "ACGUTT" });
    assert.deepEqual(idsOf(result), [[...tokenizer.encode("ACGUTT")]]);
  });

  test("takes a folder as its model, and writes ids of any size", async (t) => {
    const model = { ...wordLevel([]), vocab: { "<unk>": 0, a: 9, b: 10, c: 99999, d: 100000, e: 1234567 } };
    const cwd = folderWith(t, { "tokenizer.json": tokenizerJson({ model, pre_tokenizer: { type: "Whitespace" } }) });
    const result = await scitok("encode -m ./ --input-format lines", { cwd, input: "a b c d e f" });
    assert.deepEqual(idsOf(result), [[9, 10, 99999, 100000, 1234567, 0]]);
  });

  test("sums up the notices, with the first of each", async () => {
    const input = `${">ok\nACGT\n".repeat(70)}>n\nAJJCJ\n>m\nJ\n>e\n>long\n${"A".repeat(2048)}\n`;
    const { status, stdout, stderr } = await scitok("encode -m nucel", { input });
    assert.equal(status, 0);
    assert.deepEqual(jsonLines(stdout)[70], { id: "n", input_ids: [2, 11, 1, 1, 12, 1] });
    assert.match(
      stderr,
      /^unknown: 4 characters in 2 records\n {2}first in standard input: record 71 \("n"\): "JJ" at positions 2 to 3/m,
    );
    assert.match(stderr, /^too-long: 1 record\n.*2,049 of 2,048 tokens.*Pass --max-length to cut it, or --windows$/m);
    assert.match(stderr, /^empty: 1 record\n.*record 73 \("e"\)/m);
  });

  test("--max-length cuts, and counts only the records that it cut", async () => {
    const result = await scitok("encode -m nucel --max-length 3 --strict", { input: "A\nAC\nACG\n" });
    assert.deepEqual(idsOf(result), [
      [2, 11],
      [2, 11, 12],
      [2, 11, 12],
    ]);
    assert.match(result.stderr, /^truncated: 1 record\n.*record 3/m);
  });

  test("--windows gives each window's place, and reports a loss once", async () => {
    const { stdout, stderr } = await scitok("encode -m nucel --windows --max-length 4 --stride 1", {
      input: ">a\nACJTAC\n>b\nG",
    });
    assert.deepEqual(jsonLines(stdout), [
      { id: "a", start: 0, end: 3, input_ids: [2, 11, 12, 1] },
      { id: "a", start: 2, end: 5, input_ids: [2, 1, 14, 11] },
      { id: "a", start: 4, end: 6, input_ids: [2, 11, 12] },
      { id: "b", start: 0, end: 1, input_ids: [2, 13] },
    ]);
    assert.match(stderr, /^2 records, 4 windows, 13 tokens\nunknown: 1 character in 1 record\n/);
  });

  test("--keep-case, --strict and --clean", async () => {
    const input = ">a\nMK\n>b\nmk\n";
    const strict = await scitok("encode -m esm2 --keep-case --strict", { input });
    assert.deepEqual([strict.status, idsOf(strict)], [1, [[0, 20, 15, 2]]]);
    assert.match(strict.stderr, /^scitok: standard input: record 2 \("b"\): "mk" at positions 1 to 2: .* pass --clean/);
    const cleaned = await scitok("encode -m esm2 --keep-case --strict --clean", { input });
    assert.deepEqual(idsOf(cleaned), [
      [0, 20, 15, 2],
      [0, 20, 15, 2],
    ]);
  });

  test("--column chooses, and the message that asks for it names the flag", async () => {
    const input = "id,fwd,rev\na,AC,GT\n";
    assert.match((await scitok("encode -m nucel", { input })).stderr, /pass --column with one of "id", "fwd", "rev"/);
    assert.deepEqual(idsOf(await scitok("encode -m nucel --column rev", { input })), [[2, 13, 14]]);
  });

  test("--genes and --unit, on files that each call their sample the same", async (t) => {
    const gdc = EXPRESSION_FILES["GDC STAR counts"].text;
    const cwd = folderWith(t, {
      "genes.txt": `\ufeffgene_id\r\n${C}\r\n${D}\r\n${A}\r\n`,
      "p1.tsv": gdc,
      "p2.tsv": gdc.replace(B, A),
    });
    const { stdout, stderr } = await scitok(`encode ${BINS} --unit tpm --genes genes.txt p1.tsv p2.tsv`, {
      cwd,
    });
    const input_ids = [
      ...(await loadQuietly("bulkrnabert", { verbatim: true })).encode([300, 0, 1.5], { unit: "tpm" }),
    ];
    assert.deepEqual(jsonLines(stdout), [
      { id: "p1.tsv", input_ids },
      { id: "p2.tsv", input_ids },
    ]);
    assert.match(stderr, new RegExp(`^p1.tsv: missing, and read as 0: 1 gene \\("${D}"\\)$`, "m"));
    assert.match(stderr, new RegExp(`^p2.tsv: made one value of several rows for 1 gene \\("${A}"\\)$`, "m"));
  });

  test("forgetting --unit or --genes is refused, with the flag", async () => {
    const input = EXPRESSION_FILES["GCT 1.2"].text;
    for (const [model, advice] of [
      [BINS, /pass --unit tpm$/m],
      ["-m bulkrnabert --unit tpm", /the model takes 19,062; pass .* --genes$/m],
    ]) {
      const { status, stderr } = await scitok(`encode ${model}`, { input });
      assert.equal(status, 1);
      assert.match(stderr, advice);
    }
  });

  test("a broken record ends the run with its file, record and line, after the whole lines before it", async (t) => {
    const cwd = folderWith(t, { "r.fq": "@a\nAC\n+\nII\n@b\nAC\n+\nIII\n" });
    const result = await scitok("encode -m nucel r.fq", { cwd });
    assert.deepEqual([result.status, idsOf(result)], [1, [[2, 11, 12]]]);
    assert.match(result.stderr, /^scitok: r\.fq: record 2 \("b"\), line 8: the quality .*\n$/);
  });

  test("a missing file is found before any work", async (t) => {
    const result = await scitok("encode -m nucel a.fa none.fa", { cwd: folderWith(t, { "a.fa": ">a\nA\n" }) });
    assert.deepEqual(result, { status: 1, stdout: "", stderr: "scitok: none.fa: there is no such file\n" });
  });

  test("an empty input is told", async () => {
    assert.match(
      (await scitok("encode -m nucel")).stderr,
      /^0 records, 0 tokens\nstandard input: there are no records\n$/,
    );
  });
});
