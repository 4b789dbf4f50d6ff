import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { listPresets } from "scitok";
import { listCellPresets } from "scitok/cells";
import { lines } from "../io/support.js";
import { tokenizerJson } from "../support/small-models.js";
import { folderWith, manifest, scitok } from "./support.js";

const PRESETS = [...listPresets(), ...listCellPresets().map(({ name }) => ({ name, kind: "cells" }))];

describe("scitok", { concurrency: 2 }, () => {
  test("--version and --help", async () => {
    assert.equal((await scitok("--version")).stdout, `${manifest.version}\n`);
    assert.match(
      (await scitok("--help")).stdout,
      /encode .*\n.*variants .*\n.*stats .*\n.*show .*\n.*presets .*\n.*train .*\n.*export /,
    );
    assert.match((await scitok("encode --help")).stdout, /^ +--stride N +how many/m);
  });

  const columnsOf = ({ stdout }) =>
    stdout
      .trimEnd()
      .split("\n")
      .map((line) => line.split(/ +/, 2));

  test("presets gives a pipe one line for each, with its name and kind, and keeps a kind together", async () => {
    const listed = columnsOf(await scitok("presets"));
    assert.deepEqual(listed.toSorted(), PRESETS.map(({ name, kind }) => [name, kind]).sort());
    const runs = listed.map(([, kind]) => kind).filter((kind, i, kinds) => kind !== kinds[i - 1]);
    assert.deepEqual(runs, ["dna", "rna", "protein", "molecule", "text", "expression", "cells"]);
  });

  test("presets filters by kind and by word", async () => {
    const rna = listPresets().filter(({ kind }) => kind === "rna");
    assert.deepEqual(
      columnsOf(await scitok("presets RNA")),
      rna.map(({ name }) => [name, "rna"]),
    );
    assert.deepEqual(columnsOf(await scitok("presets expression tcga")), [["bulkrnabert", "expression"]]);
  });

  test("presets fits a terminal", async () => {
    const nodeFlags = ["--import", "data:text/javascript,Object.assign(process.stdout, { isTTY: true, columns: 90 })"];
    const rows = (await scitok("presets", { nodeFlags })).stdout.trimEnd().split("\n");
    assert.deepEqual(
      rows.filter((row) => row.length >= 90),
      [],
    );
    assert.equal(rows.filter((row) => row === "").length, 6);
    assert.equal(rows.filter((row) => /^\S/.test(row)).length, PRESETS.length);
  });

  for (const [words, message] of [
    ["encdoe", /nearest is "encode"/],
    ["encode", /--model is needed/],
    ["presets protien", /no preset matches "protien"; the nearest word is "protein"/],
    ["encode -m nucel --max_length 3", /nearest is --max-length/],
    ["encode -m nucel --max-length 1e3", /--max-length must be a whole number/],
    ["encode -m nucel --format npy", /needs a folder/],
    ["encode -m nucel --format csv", /--format must be one of jsonl, npy/],
    ["encode -m nucel --set kk=6", /nearest is "k"/],
    ["encode -m nucel --stride 2", /--stride is for --windows/],
    ["encode -m nucel --genes /dev/null", /--genes is not for a model of the kind "dna"/],
    ["encode -m smiles --windows", /pass --max-length/],
    ["encode -m smiles --clean", /--clean is for DNA/],
  ]) {
    test(`${words} is a usage error`, async () => {
      const { status, stdout, stderr } = await scitok(words);
      assert.deepEqual([status, stdout], [2, ""]);
      assert.match(stderr, message);
    });
  }

  test("show prints tokens over ids, and then the notices", async () => {
    const { stdout } = await scitok("show --model esm2 MKJA");
    assert.ok(stdout.startsWith(lines("<cls> M  K  <unk> A <eos>", "0     20 15 3     5 2", "", "6 tokens")), stdout);
    assert.match(stdout, /^unknown: "J" at position 3/m);
  });

  test("show colours an unknown token red, and wraps", async () => {
    const { stdout } = await scitok("show -m nucel", { input: `J${"A".repeat(40)}\n`, env: { FORCE_COLOR: "1" } });
    const rows = stdout.split("\n");
    assert.ok(rows[0].startsWith("\x1b[2m[CLS]\x1b[0m \x1b[97;41m[UNK]\x1b[0m \x1b[30;43mA \x1b[0m"));
    assert.deepEqual([rows[1], rows[4]], [`2     1    ${" 11".repeat(23)}`, " 11".repeat(17).trim()]);
  });

  test("show takes values for an expression model", async () => {
    assert.equal((await scitok("show -m binned --set bins=3 0,0.25,0.75")).stdout.split("\n")[1], "0 1 2");
  });

  test("stats gives a histogram, the records over the limit, and each lost character", async () => {
    const input = ">a\nACGTAC\n>b\nACGTNCGT\n>c\nACGTACGTAJN\n>d\nACGTAC\n";
    const { stdout } = await scitok("stats -m dnabert --set k=3 --max-length 8", { input });
    const expected = lines(
      "4 records, 31 tokens",
      "",
      "Tokens in a record: least 6, median 6, most 11",
      `   6  2  ${"#".repeat(40)}`,
      "   7  0",
      `   8  1  ${"#".repeat(20)}`,
      "   9  0",
      "  10  0",
      `  11  1  ${"#".repeat(20)}`,
      "",
      "Over the limit of 8 tokens: 1 record",
      '  standard input: record 3 ("c"): 11 tokens',
      "",
      "Vocabulary used: 4 of 64 tokens, 0 of them under a tenth as often as the average",
      "",
      "Characters that cause a loss, with their counts and the first of each:",
      '  "N"  unknown  2  standard input: record 2 ("b"), position 5: "ACGTNCGT"',
      '  "J"  unknown  1  standard input: record 3 ("c"), position 10: "CGTACGTAJN"',
    );
    assert.equal(stdout.slice(0, expected.length), expected);
  });

  test("stats tells dropped characters, and has doubling bins for a few long records", async (t) => {
    const model = { type: "BPE", vocab: { C: 0, O: 1 }, merges: [] };
    const cwd = folderWith(t, { "tokenizer.json": tokenizerJson({ model }) });
    const { stdout } = await scitok("stats -m ./", { cwd, input: lines("CCl", "CO", "C".repeat(100)) });
    assert.match(stdout, /^ {2}"l" {2}dropped {2}1 .*position 3: "CCl"$/m);
    assert.match(stdout, /^ +65 to 128 {2}1 {2}#+$/m);
  });

  test("text from a file cannot steer the terminal", async () => {
    const input = "id,sequence\n\x1b[31m\x9bx,A\x9b\u202e\n";
    for (const words of ["stats -m esm2 --column 2", "encode -m esm2 --column 2 --strict", "show -m esm2"]) {
      const { stdout, stderr } = await scitok(words, { input });
      assert.match(stdout + stderr, /\\u009b/);
      assert.doesNotMatch((stdout + stderr).replaceAll("\n", ""), /[\p{Cc}\u202e]/u);
    }
  });
});
