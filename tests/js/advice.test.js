// The cause of each notice, and remedies that are offered only if they work.
import assert from "node:assert/strict";
import { test } from "node:test";
import { loadTokenizer } from "scitok";
import { failure, loadQuietly } from "../support/fixtures.js";
import { tokenizerJson, wordLevel } from "../support/small-models.js";

const threeMers = (bases) => [...bases].flatMap((a) => [...bases].flatMap((b) => [...bases].map((c) => a + b + c)));
const bertFolder = (tokens, config = { "tokenizer_config.json": '{"do_lower_case": false}' }) => ({
  "vocab.txt": ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ...tokens].join("\n"),
  ...config,
});
const CLEAN = { clean: true };

// The last item is the notice that is left once the fix is applied, if there is one.
for (const [source, input, options, code, cause, fix, message, left] of [
  ["esm2", "MKt", {}, "unknown", "letter-case", CLEAN, /lower-case letters are unknown.*; pass clean: true$/],
  ["esm2", "MKjT", {}, "unknown", "not-in-vocabulary", undefined, /correct or remove it/],
  ["esm2", "mkjt", {}, "unknown", "letter-case", CLEAN, /lower-case letters/, ["unknown", "not-in-vocabulary"]],
  ["esm2", "MKT*\n", {}, "unknown", "stop", CLEAN, /is a stop.*pass clean: true$/],
  ["esm2", "MK*T", {}, "unknown", "not-in-vocabulary", undefined, /"\*"/],
  ["esm2", "61 MKT", {}, "unknown", "digit", CLEAN, /digits/],
  ["esm2", "MK\ud800", {}, "unknown", "invalid-unicode", undefined, /not valid Unicode/],
  ["nucel", "AC\nGT", {}, "unknown", "white-space", CLEAN, /white space/],
  ["gpn", "ACGU", {}, "unknown", "t-or-u", CLEAN, /U is unknown/],
  ["generator", "ACGTACGGTC", {}, "unknown", "short-tail", undefined, /trim 4 bases/],
  ["codonbert", "AUGGC", {}, "dropped", "short-tail", undefined, /trim 2 bases/],
  ["dnabert", "ACG", {}, "dropped", "short-tail", undefined, /dropped by this model$/],
  ["dnabert", "ACGTAC CGTACG GTACGT", CLEAN, "already-split", "already-kmers", undefined, /plain sequence/],
  [
    "nucleotide-transformer-v2",
    "ACGTAC CGTACG GTACGT",
    CLEAN,
    "already-split",
    "already-kmers",
    undefined,
    /already k-mers/,
  ],
  ["evo2", "AC GT", {}, "replaced", "not-sequence", CLEAN, /reads it as a token/],
  ["enformer", "ACRT", {}, "replaced", "substitution", undefined, /something else/],
  ["saprot", "MKTAY", {}, "unknown", "spelling", CLEAN, /clean: true/],
  ["saprot", "mktay", {}, "unknown", "spelling", undefined, /structure letter/],
  [
    bertFolder(threeMers("ATCG")),
    "ACGTAC",
    {},
    "unknown",
    "needs-spaces",
    undefined,
    /as overlapping 3-mers with spaces/,
  ],
  [bertFolder(threeMers("ACGU")), "acg cgt", {}, "unknown", "letter-case", CLEAN, /lower-case letters/],
  [bertFolder(threeMers("ATCG"), {}), "ACG CGT", {}, "unknown", "lower-cased", undefined, /do_lower_case/],
  [bertFolder([..."NACGT"]), "ACGTAC", {}, "unknown", "needs-spaces", undefined, /spaces between its bases/],
  [bertFolder([..."NACGT"]), "A C J J A C", {}, "unknown", "not-in-vocabulary", undefined, /correct or remove it/],
  [
    "esm2",
    "ACDEFGHIKL ".repeat(120),
    {},
    "too-long",
    "length",
    { truncation: true },
    /residues 1 to 1,022;/,
    ["truncated", "length"],
  ],
  ["esm2", "A".repeat(1500), { maxLength: 2000 }, "too-long", "length", undefined, /residues 1 to 1,022$/],
  ["esm2", "MKTAYIAKQR", { mask: [8], maxLength: 6 }, "mask-lost", "mask-cut", undefined, /position 9.*cut off/],
  ["esm2", "M K", { mask: [1] }, "mask-lost", "mask-uncovered", undefined, /no token covers it/],
  ["bulkrnabert", [1, 2, 3], {}, "wrong-length", "value-count", undefined, /19,062 genes/],
  ["binned", [7e5, 7e5], { unit: "tpm" }, "wrong-unit", "not-tpm", undefined, /sum to 1,400,000/],
  ["binned", [0.5, 5], {}, "out-of-range", "above-bins", { unit: "tpm" }, /unit: "tpm"/],
  ["binned", [0.5, 500], {}, "out-of-range", "above-bins", undefined, /<pad>; check the unit/],
  ["binned", [0.5, 5, 500], {}, "out-of-range", "above-bins", undefined, /<pad>; check the unit/],
  ["binned", [0.5, 1], {}, "out-of-range", "outlier", undefined, /<pad>$/],
  ["binned", [NaN], {}, "out-of-range", "missing-value", undefined, /fill in/],
]) {
  test(`${typeof source === "string" ? source : "a folder"} on ${JSON.stringify(input).slice(0, 24)}: ${cause}`, async () => {
    const tokenizer = await loadQuietly(source, { verbatim: true });
    const [notice] = tokenizer.inspect(input, options).notices;
    assert.deepEqual([notice.code, notice.cause, notice.fix], [code, cause, fix]);
    assert.match(notice.message, message);
    assert.ok(notice.message.startsWith(notice.problem));
    assert.deepEqual(JSON.parse(JSON.stringify(notice)), notice);
    assert.throws(
      () => tokenizer.encode(input, { ...options, strict: true }),
      failure("lossy", message.source.endsWith("$") ? /strict/ : message),
    );
    if (!fix) return;
    const { notices } = tokenizer.inspect(input, { ...options, ...fix });
    assert.deepEqual(
      notices.map((other) => [other.code, other.cause]),
      left ? [left] : [],
    );
  });
}

test("blocks of a pasted sequence, repeats and codons are not taken for k-mers", async () => {
  const dnabert = await loadQuietly("dnabert");
  for (const text of ["AAAAAAAAAA AAAAAAAAAA", "ATG TGA GAC", "CAG CAG CAG CAG CAG CAG", "ACGTAC GGTCAT GCATGC"])
    assert.deepEqual(dnabert.inspect(text, CLEAN).notices, [], text);
});

test("a model with no unknown token quotes what it refuses, and advises clean only if that helps", async () => {
  const tape = await loadQuietly("tape");
  assert.throws(() => tape.encode("MKt"), {
    ...failure("invalid-input", /position 3.*"t"; pass clean: true$/),
    offset: 2,
  });
  assert.throws(() => tape.encode("MKtj"), failure("invalid-input", /"tj"$/));
});

test("the warning goes by the share of the input, however few ids stand for it", async () => {
  const warnings = [];
  const load = (source) => loadTokenizer(source, { verbatim: true, onWarning: (notice) => warnings.push(notice) });
  const taken = () => warnings.splice(0).map(({ code, start, end, fix }) => [code, start, end, fix]);
  const nt = await load("nucleotide-transformer-v2");
  for (const times of [10, 100_000]) {
    nt.encode("ACGTAC".repeat(times) + "acgt".repeat(times));
    assert.deepEqual(taken(), [["unknown", 6 * times, 10 * times, CLEAN]]);
  }

  const pre_tokenizer = { type: "Split", pattern: { Regex: "[CNO]" }, behavior: "Removed", invert: true };
  const atoms = await load({ "tokenizer.json": tokenizerJson({ pre_tokenizer, model: wordLevel([..."CNO"]) }) });
  atoms.encode("C C N O O C");
  assert.deepEqual(taken(), []);
  atoms.encode("CMKTN");
  assert.deepEqual(taken(), [["dropped", 1, 4, undefined]]);

  const letters = await load({
    "tokenizer.json": tokenizerJson({ model: { type: "BPE", vocab: { A: 0 }, merges: [] } }),
  });
  letters.encode(`${"A ".repeat(100_000)}J`);
  assert.deepEqual(taken(), []);

  // Only what the model is given counts.
  const nucel = await load("nucel");
  nucel.encode("ACGT".repeat(10) + "N".repeat(100), { maxLength: 20 });
  assert.deepEqual(taken(), []);
  nucel.encode("N".repeat(10) + "ACGT".repeat(100), { maxLength: 20 });
  assert.deepEqual(taken(), [["unknown", 0, 10, undefined]]);
});

test("countLost counts the characters at fault, not the k-mers that they spoil", async () => {
  const dnabert = await loadQuietly("dnabert");
  assert.deepEqual(dnabert.countLost("ACGTACRACGTACGTNNACGTACGT"), [
    { code: "unknown", text: "N", count: 2, start: 15, context: "ACGTACGTNNACGTACG" },
    { code: "unknown", text: "R", count: 1, start: 6, context: "ACGTACRACGTACGT" },
  ]);
  assert.deepEqual(dnabert.countLost("acgtacgt", CLEAN), []);
  assert.deepEqual(
    dnabert.countLost("ACG").map(({ code, text }) => [code, text]),
    [["dropped", "ACG"]],
  );
});
