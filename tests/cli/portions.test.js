// How the input is cut and shared out must not show. The references are the library, given each record whole, and the
// command with portions that are larger than the input.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { parseArguments } from "../../js/dist/cli/arguments.js";
import { encode, encodeFiles } from "../../js/dist/cli/commands/encode.js";
import { stats, statsOf } from "../../js/dist/cli/commands/stats.js";
import { loadQuietly } from "../support/fixtures.js";
import { seeded } from "../support/random.js";
import { bpe, tokenizerJson } from "../support/small-models.js";
import { folderWith, jsonLines } from "./support.js";

const learned = (model, sections) =>
  tokenizerJson({ model: bpe([`▁${seeded(8).text("ACGT", 300)}`], 40, { fuse_unk: true, ...model }), ...sections });

const MODELS = {
  "single bases": { source: "nucel" },
  "k-mers that do not overlap": { source: "nucel", k: 6 },
  "k-mers that overlap": { source: "dnabert" },
  "one token for a run of unknowns": { source: "nucleotide-transformer-v2" },
  BPE: { json: learned() },
  "BPE that drops what it does not know": { json: learned({ unk_token: null }) },
  "BPE with a prefix": { json: learned({}, { normalizer: { type: "Prepend", prepend: "▁" } }) },
  "a model that refuses what it does not know": { json: learned({ unk_token: "<none>" }), refuses: true },
};

const FLAG_SETS = [
  [],
  ["--offsets"],
  ["--max-length", "40"],
  ["--windows", "--max-length", "50", "--stride", "7", "--offsets"],
  ["--windows", "--max-length", "30", "--format", "npy"],
  ["--format", "npy", "--offsets", "--keep-case", "--clean"],
  ["--skip-lossy", "--windows", "--max-length", "64"],
  ["--strict", "--windows", "--max-length", "64"],
];

function recordsFrom(random) {
  const run = () =>
    random.pick([
      () => random.upTo("ACGT", 20),
      () => random.upTo("ACGT", 900),
      () => random.upTo("ACGT", 9000),
      () => random.upTo("acgt", 200),
      () => random.pick(["A", "CA", "CAG"]).repeat(random.below(400)),
      () => (random.below(2) ? "" : random.pick(["N", "J", "-"]).repeat(random.pick([1, 2, 700]))),
    ])();
  return Array.from({ length: 24 }, (_, i) => ({
    id: `r${i}`,
    sequence: Array.from({ length: random.below(5) }, run).join(""),
  }));
}

const fastaOf = (records) =>
  records.map(({ id, sequence }) => `>${id}\n${sequence.replace(/.{1,70}/g, "$&\n")}`).join("");

/** All that a run leaves: its summary or its error, and its files. */
async function outcomeOf(folder, words, tuning) {
  const [output, notices] = ["out", "notices"].map((name) => path.join(folder, name));
  const parsed = parseArguments("encode", encode, [...words, "-o", output, "--notices", notices]);
  const said = await encodeFiles(parsed, tuning).catch(({ code, message }) => ({ code, message }));
  const inFolder = existsSync(output) && words.includes("npy");
  const paths = [...(inFolder ? readdirSync(output).map((name) => path.join(output, name)) : [output]), notices];
  const files = paths.filter(existsSync).map((file) => readFileSync(file, "latin1"));
  for (const file of [output, notices]) rmSync(file, { recursive: true, force: true });
  return { said, files };
}

for (const [seed, [name, { source, k, json, refuses }]] of Object.entries(MODELS).entries()) {
  test(name, async (t) => {
    const random = seeded(seed);
    const folder = folderWith(t, json ? { "tokenizer.json": json } : {});
    const file = path.join(folder, "in.fa");
    const model = ["-m", source ?? folder, "--set", "kind=dna", ...(k ? ["--set", `k=${k}`] : [])];
    const tiny = (threads) => ({ threads, portionSize: random.pick([16, 61, 256, 3000]), waitsForWorkers: true });
    const whole = { threads: 1, portionSize: 2 ** 24 };

    for (const [i, flags] of FLAG_SETS.entries()) {
      // Each third file is broken near its end, which may or may not be its first fault.
      const fault = (seed + i) % 3 === 0 ? `>bad\nJ${"A".repeat(5000)}\n\x01\n` : "";
      writeFileSync(file, fastaOf(recordsFrom(random)) + fault);
      const words = [...model, ...flags, file];
      const expected = await outcomeOf(folder, words, whole);
      if (!refuses && !flags.includes("--strict")) assert.equal(expected.files.length > 0, fault === "");
      for (const tuning of [tiny(1), tiny(2 + ((seed + i) % 4 === 0))])
        assert.deepEqual(await outcomeOf(folder, words, tuning), expected, `${flags} ${JSON.stringify(tuning)}`);
    }
    if (refuses) return;

    const records = recordsFrom(random);
    writeFileSync(file, fastaOf(records));
    const parsed = parseArguments("stats", stats, [...model, "-m", "dnabert", file]);
    assert.deepEqual(await statsOf(parsed, tiny(2)), await statsOf(parsed, whole));

    const tokenizer = await loadQuietly(source ?? folder, { kind: "dna", ...(k && { k }) });
    const inspected = records.map(({ id, sequence }) => ({ id, ...tokenizer.inspect(sequence.toUpperCase()) }));
    const [rows, notices] = (await outcomeOf(folder, [...model, file], tiny(1))).files.map(jsonLines);
    assert.deepEqual(
      rows,
      inspected.map(({ id, ids }) => ({ id, input_ids: [...ids] })),
    );
    assert.deepEqual(
      notices.map(({ id, code, start, end }) => [id, code, start, end]),
      inspected.flatMap(({ id, notices }) => notices.map(({ code, start, end }) => [id, code, start, end])),
    );

    const windows = records.flatMap(({ id, sequence }) =>
      Array.from(tokenizer.encodeWindows(sequence.toUpperCase(), { maxLength: 50, stride: 7 }), (window) => ({
        id,
        start: window.start,
        end: window.end,
        input_ids: [...window.ids],
      })),
    );
    const words = [...model, "--windows", "--max-length", "50", "--stride", "7", file];
    assert.deepEqual(jsonLines((await outcomeOf(folder, words, tiny(2))).files[0]), windows);
  });
}
