// The logic behind the picker, the table of models, the records and the variants.
import assert from "node:assert/strict";
import { test } from "node:test";
import { listPresets, ScitokError } from "scitok";
import { load } from "./modules.js";

const { preset, TAB_NAMES, candidatesFor, groupedOffers, sortScores, hubChoiceFrom, hubUrlFrom } = await load(
  "catalog/tokenizers",
  "catalog/tabs",
  "work/offers",
  "models/measures",
  "catalog/hub",
);
const { binLengths, findRecords, nextMatch, stepAmong, FLAGS } = await load(
  "ui/length-bins",
  "state/search",
  "worker/flags",
);
const { editBetween, excerptOf, explain, failureOf } = await load("base/edit", "variant/excerpt", "base/failure");
const { readRecord, exportRecords, scoreModels, survey } = await load(
  "worker/record",
  "worker/survey",
  "worker/scores",
);

function query(tab, content, ...names) {
  const source = { key: content, tab, content, isPasted: true, hints: {}, verbatim: false };
  return { source, record: 0, choices: names.map((name) => preset(name)), fixes: {} };
}

test("every built-in preset is in the table of one tab, and gives a score", async () => {
  const inputs = { dna: "ACGACG", protein: "MKT", molecule: "CCO", text: "a", expression: "1 2" };
  const scored = [];
  for (const tab of TAB_NAMES) {
    const scores = await scoreModels({ ...query(tab, inputs[tab]), choices: candidatesFor(tab, [], []) }, () => {});
    scored.push(...scores.map(({ choice }) => choice.source));
  }
  const builtIn = listPresets().filter(({ name, needsFiles }) => !needsFiles && name !== "custom");
  assert.deepEqual(scored.sort(), builtIn.map(({ name }) => name).sort());
});

test("the picker groups a tab's models, and a search also finds those for other input", () => {
  const groups = (tab, search) => groupedOffers(tab, [], search).map(([group]) => group);
  const first = (tab, search) => groupedOffers(tab, [], search)[0][1][0].choice.source;
  assert.deepEqual(groups("dna", ""), ["DNA, built in", "RNA, built in", "From the hub"]);
  assert.equal(first("protein", "ESM 2"), "esm2");
  assert.equal(first("dna", "transformer v2"), "nucleotide-transformer-v2");
  assert.equal(first("dna", "dnabert"), "dnabert");
  assert.deepEqual(groups("molecule", "protbert"), ["For other input"]);
  assert.deepEqual(groups("dna", "bulkrnabert"), []);
  assert.deepEqual(groups("molecule", "ChemBERTa-77M"), ["Near names: From the hub"]);
});

test("the best model loses least, then is shortest, and a refusal is last either way", () => {
  const score = (name, tokens, maxLength, losses = {}) => ({
    choice: preset(name),
    tokens,
    maxLength,
    losses,
  });
  const scores = [
    { choice: preset("a"), refusal: "no" },
    score("b", 2, 9, { unknown: 1 }),
    score("c", 5, 4, { "too-long": 1 }),
    score("d", 8, Infinity),
    score("e", 7, 9),
  ];
  const order = (...by) =>
    sortScores(scores, ...by)
      .map(({ choice }) => choice.source)
      .join("");
  assert.equal(order("lost", false), "edbca");
  assert.equal(order("tokens", true), "decba");
  assert.equal(order("perToken", true), "bceda");
});

test("addresses are taken as people type them", () => {
  assert.equal(hubUrlFrom(" mirror.example/hub/ "), "https://mirror.example/hub");
  assert.equal(hubUrlFrom("localhost:8080"), "http://localhost:8080");
  for (const typed of ["ftp://mirror.example", "two words", "https://"]) assert.equal(hubUrlFrom(typed), undefined);
  const id = (typed) => hubChoiceFrom(typed, "https://mirror.example")?.source;
  for (const typed of ["a/b", "huggingface.co/a/b/tree/main", "https://hf.co/a/b?x", "mirror.example/a/b"])
    assert.equal(id(typed), "a/b");
  for (const typed of ["esm", "../b", "https://other.example/a/b"]) assert.equal(id(typed), undefined);
});

test("an error names the page's controls, and drops advice that the page cannot follow", () => {
  const worded = (option, value) => {
    const advice = ["pass ", { option, value, text: option }];
    return explain(failureOf(new ScitokError("invalid-input", "in doubt", { advice })));
  };
  assert.equal(worded("header", false), "in doubt; use “Header: no”");
  assert.equal(worded("revision", "v1"), "in doubt");
});

test("FASTA is upper-cased, but not for a model to which case is meaning", async () => {
  const { lanes } = await readRecord(query("protein", ">a\nMKacgt\n", "esm2", "glm2"));
  const tokens = lanes.map(({ ids, vocabulary }) => Array.from(ids, (id) => vocabulary.get(id)).join(""));
  assert.deepEqual(tokens, ["<cls>MKACGT<eos>", "MKacgt"]);
  const [bases] = (await readRecord(query("dna", "ACGTACGTACGTACGT", "glm2"))).lanes;
  assert.deepEqual([...bases.vocabulary.values()], [..."acgt"]);
  const [omnigenome] = (await readRecord(query("dna", ">a\nacgu\n", "omnigenome"))).lanes;
  assert.deepEqual([...omnigenome.vocabulary.values()], ["<cls>", ..."ACGU", "<eos>"]);
  const [saprot] = (await readRecord(query("protein", ">a\nMdKp\n", "saprot"))).lanes;
  assert.deepEqual(
    Array.from(saprot.ids, (id) => saprot.vocabulary.get(id)),
    ["<cls>", "Md", "Kp", "<eos>"],
  );
});

test("a record that a model refuses costs only itself", async () => {
  const asked = query("protein", `>a\nMKT\n>b\nMJT\n>c\n${"M".repeat(1023)}\n`, "tape", "esm2");
  const [tape, esm] = await survey(asked, () => {});
  assert.deepEqual([...tape.flags], [0, FLAGS.invalid, 0]);
  assert.deepEqual([...esm.flags], [0, FLAGS.lossy, FLAGS.tooLong]);
  assert.deepEqual([...esm.tokens], [5, 5, 1025]);
  const lines = async (what) =>
    (await (await exportRecords(asked, what, () => {})).blob.text())
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  assert.deepEqual(
    (await lines("ids")).map(({ id }) => id),
    ["a", "c"],
  );
  assert.deepEqual(
    (await lines("notices")).map(({ id, start }) => [id, start]),
    [["b", 1]],
  );
});

test("the bars past the limit hold just the records that are too long", () => {
  const tokens = Uint32Array.from({ length: 2000 }, (_, index) => (index === 0 ? 35_000 : index));
  for (const limit of [3, 512, 1000, 1024, 1999, 16_384]) {
    const { counts, barsWithin } = binLengths(tokens, limit);
    const sum = (some) => some.reduce((total, count) => total + count, 0);
    assert.equal(sum(counts), 2000);
    assert.equal(sum(counts.slice(barsWithin)), tokens.filter((count) => count > limit).length, `limit ${limit}`);
  }
  assert.equal(binLengths(Uint32Array.of(5, 9), 131_072).barsWithin, undefined);
  assert.deepEqual(binLengths(Uint32Array.of(0, 0), Infinity).counts, [2]);
});

test("a search goes through whole titles, and Enter prefers a whole word", () => {
  const titles = ["a GN=rpoC2", "b RNA polymerase GN=rpoC", "c other"];
  const matches = findRecords(titles, "RPOC", undefined, []);
  assert.deepEqual(matches, [0, 1]);
  assert.deepEqual([nextMatch(matches, titles, "rpoc"), nextMatch(matches, titles, "rpoc", 1)], [1, 0]);
  assert.deepEqual(findRecords(titles, "rpoc polymerase", undefined, []), [1]);
  const tallies = [
    { choice: preset("esm2"), flags: Uint8Array.of(1, 0, 2) },
    { choice: preset("tape"), flags: Uint8Array.of(0, 1, 0) },
  ];
  assert.deepEqual(findRecords(titles, "", { flag: "lossy" }, tallies), [0, 1]);
  assert.deepEqual(findRecords(titles, "", { flag: "lossy", model: "preset:tape" }, tallies), [1]);
  const steps = [
    [5, 1, 9],
    [6, 1, 9],
    [6, -1, 5],
    [9, 1, 2],
    [2, -1, 9],
    [2, Infinity, 9],
    [9, -10, 2],
  ];
  for (const [from, by, to] of steps) assert.equal(stepAmong([2, 5, 9], from, by), to);
});

test("an edit is the one stretch in which two texts differ", () => {
  assert.deepEqual(editBetween("AAAC", "AAC"), { position: 2, ref: "A", alt: "" });
  assert.deepEqual(editBetween("a🧬b", "a🧪b"), { position: 1, ref: "🧬", alt: "🧪" });
});

test("only the tokens round each change are shown, until others are opened", () => {
  const side = {
    ids: new Int32Array(1000),
    changes: [
      [100, 101],
      [900, 901],
    ],
  };
  const gaps = (...opened) => excerptOf(side, opened).flatMap(({ start, end }) => (end ? end - start : []));
  assert.deepEqual(
    excerptOf(side)
      .filter(({ isChanged }) => isChanged)
      .map(({ index }) => index),
    [100, 900],
  );
  assert.deepEqual(gaps(), [94, 787, 93]);
  assert.deepEqual(gaps({ start: 107, end: 227 }), [94, 667, 93]);
});
