// What the command takes from a file, and what it says of that.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { loadTokenizer } from "scitok";
import { CHOICES, NOT_SEQUENCES } from "../io/column-cases.js";
import { A, B, C } from "../io/examples.js";
import { lines } from "../io/support.js";
import { BINS, folderWith, jsonLines, scitok } from "./support.js";

const MODELS = { protein: "esm2", molecule: "smiles", dna: "nucel" };
const idsIn = (stdout) => jsonLines(stdout).map(({ id }) => id);

test("each model gets its own column", async (t) => {
  for (const [kind, model] of Object.entries(MODELS)) {
    const cases = Object.values({ ...CHOICES, ...NOT_SEQUENCES }).filter((item) => item[1] === kind);
    const files = Object.fromEntries(cases.map(([text], i) => [`file${i}`, text]));
    const { stdout } = await scitok(["encode", "-m", model, ...Object.keys(files)], { cwd: folderWith(t, files) });
    const tokenizer = await loadTokenizer(model, { onWarning() {} });
    const expected = cases.flatMap(([, , records]) => records.map((record) => /^(.*?)=(.*)$/.exec(record)));
    assert.deepEqual(
      jsonLines(stdout),
      expected.map(([, id, sequence]) => ({ id, input_ids: [...tokenizer.encode(sequence, { asMeant: true })] })),
    );
  }
});

test("the summary names the columns, and counts what was left out", async () => {
  for (const [name, pattern, command = "encode"] of [
    ["a source beside the sequence", /sequences from column "seq", names from column "name"\n2 records, .* no notices/],
    ["a source beside the sequence", /sequences from column "seq"/, "stats"],
    ["no header", /no header; sequences from column 1, names from column 2/],
    ["CXSMILES before a name", /left out 2 CXSMILES extensions/],
    ["markers of missing molecules", /read 7 missing-value markers as empty[^]*empty: 7 records/],
    ["empty rows", /skipped 3 empty rows/],
  ]) {
    const [input, kind] = CHOICES[name] ?? NOT_SEQUENCES[name];
    assert.match((await scitok(`${command} -m ${MODELS[kind]}`, { input })).stderr, pattern);
  }
});

test("in doubt it refuses, and the flags settle it", async () => {
  const input = "heavy,light,clone\nEVQLVESGGG,DIQMTQSPSS,c1\n";
  const { status, stderr } = await scitok("encode -m esm2", { input });
  assert.equal(status, 1);
  assert.match(stderr, /the columns "heavy", "light" could each hold the sequences; pass --column/);
  for (const [flags, ids] of [
    ["--column light --id-column clone", ["c1"]],
    ["--column 2 --id-column 3", ["c1"]],
    ["--column 2 --id-column 3 --no-header", ["clone", "c1"]],
  ]) {
    assert.deepEqual(idsIn((await scitok(`encode -m esm2 ${flags}`, { input })).stdout), ids);
  }
});

test("what is read as meant is said in the summary, with no advice", async () => {
  const { stdout, stderr } = await scitok("encode -m esm2 --strict", { input: ">p1\nMK*\n>p2\nmk\n" });
  assert.deepEqual(
    jsonLines(stdout).map(({ input_ids }) => input_ids),
    Array(2).fill([0, 20, 15, 2]),
  );
  assert.match(stderr, /^mended: 1 record\n.*the closing stop is left out, first at position 3$/m);
  assert.match(stderr, /read the lower-case letters of 1 record as capitals$/m);
});

test("raw counts that are given as TPM are refused", async () => {
  const input = lines("gene_id\tS1", `${A}\t900000`, `${B}\t800000`);
  const { status, stderr } = await scitok(`encode ${BINS} --unit tpm`, { input });
  assert.equal(status, 1);
  assert.match(stderr, /TPM/);
});

test("samples whose files have one name are named by their folders", async (t) => {
  const cwd = folderWith(t);
  const files = ["liver/out/quant.sf", "lung/out/quant.sf"];
  for (const file of files) {
    mkdirSync(path.dirname(path.join(cwd, file)), { recursive: true });
    writeFileSync(path.join(cwd, file), lines("Name\tLength\tTPM", `${A}\t100\t9`));
  }
  assert.deepEqual(idsIn((await scitok(`encode ${BINS} --unit tpm ${files.join(" ")}`, { cwd })).stdout), [
    "liver",
    "lung",
  ]);
});

test("a list of genes may have a header, and be gzipped", async (t) => {
  const cwd = folderWith(t, { plain: lines(C, A), packed: gzipSync(lines("Gene stable ID", C, A)) });
  const input = lines("gene,s", `${A},1`, `${B},2`, `${C},3`);
  const [plain, packed] = await Promise.all(
    ["plain", "packed"].map((list) => scitok(`encode ${BINS} --genes ${list}`, { cwd, input })),
  );
  assert.equal(jsonLines(plain.stdout)[0].input_ids.length, 2);
  assert.equal(packed.stdout, plain.stdout);
});

test("samples of one name in several files are told, and --column names them by their files", async (t) => {
  const cwd = folderWith(t, { a: lines("gene,value", `${A},1`), b: lines("gene,value", `${A},2`) });
  assert.match((await scitok(`encode ${BINS} a b`, { cwd })).stderr, /b: its sample "value" has the name of one in a/);
  assert.deepEqual(idsIn((await scitok(`encode ${BINS} --column value a b`, { cwd })).stdout), ["a", "b"]);
});
