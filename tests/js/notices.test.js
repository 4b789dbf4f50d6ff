// No silent loss: notices, strict mode and warnings.
import assert from "node:assert/strict";
import { test } from "node:test";
import { loadTokenizer } from "scitok";
import { failure, loadQuietly, loadSuite, suiteNamed } from "../support/fixtures.js";
import { tokenizerJson } from "../support/small-models.js";

/** These values, and 0 for the rest of BulkRNABert's genes. */
const sample = (...values) => Array.from({ length: 19062 }, (_, gene) => values[gene] ?? 0);
const bertFolder = (tokens) => ({
  "vocab.txt": ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ...tokens].join("\n"),
  "tokenizer_config.json": '{"do_lower_case": false}',
});
// Like ChemBERTa-2: BPE without merges or an unknown token, so it drops the "l" of "Cl".
const lettersOnly = {
  "tokenizer.json": tokenizerJson({ model: { type: "BPE", vocab: { C: 0, n: 1, Cl: 2 }, merges: [] } }),
};
const gaps = {
  "tokenizer.json": tokenizerJson({
    normalizer: { type: "Replace", pattern: { Regex: "N{10,}" }, content: "-" },
    model: { type: "BPE", vocab: { A: 0, N: 1, "-": 2 }, merges: [] },
  }),
};

for (const [source, load, input, options, expected, message] of [
  ["esm2", {}, "mehq", {}, [["unknown", 0, 4]], /"mehq" at positions 1 to 4: lower-case letters.*clean: true/],
  [
    "esm2",
    {},
    "MJKJJ",
    {},
    [
      ["unknown", 1, 2],
      ["unknown", 3, 5],
    ],
    /"J" at position 2/,
  ],
  ["esm2", {}, "M K\nT", {}, []],
  ["esm2", {}, "MJK", { mask: [1] }, []],
  ["esm2", {}, "MKTJ", { maxLength: 4 }, [["truncated", 2, 4]], /6 of 4 tokens.*residues 1 to 2/],
  ["protbert", {}, "MUZK", {}, [["replaced", 1, 3]], /"UZ"/],
  ["nucel", {}, "acgt", {}, []],
  ["nucel", {}, "ACNNNG", {}, [["unknown", 2, 5]]],
  ["nucel", {}, "ACG[MASK]TTT", {}, [["extra-special", 9, 9]], /mask option/],
  [
    "nucel",
    { k: 6 },
    "A".repeat(6000),
    { maxLength: 1000, truncation: false },
    [["too-long", 5994, 6000]],
    /1,001 of 1,000 tokens; the model sees bases 1 to 5,994/,
  ],
  ["omnigenome-kmer", {}, "ACTAC", {}, [["unknown", 3, 5]], /too few bases/],
  ["omnigenome-kmer", { t2u: false }, "ACTTTT", {}, [["unknown", 0, 6]], /T is unknown.*clean: true/],
  ["bulkrnabert", {}, sample(0, 2, 80, 900, 1), {}, [["out-of-range", 2, 4]], /80 .*<pad>.*unit: "tpm"/],
  ["bulkrnabert", {}, sample(0, 2, 80, 900, 1), { unit: "tpm" }, []],
  [
    "binned",
    {},
    [NaN, 0.5, -1],
    {},
    [
      ["out-of-range", 0, 1],
      ["out-of-range", 2, 3],
    ],
    /NaN/,
  ],
  [
    lettersOnly,
    {},
    "CCl[Zn]",
    {},
    [
      ["dropped", 2, 5],
      ["dropped", 6, 7],
    ],
    /dropped/,
  ],
  [gaps, {}, `A${"N".repeat(12)}A`, {}, [["replaced", 1, 13]]],
  [bertFolder([..."LAGVESIKRDTPNQFYMHCWXUBZO"]), {}, "IISACL", {}, [["unknown", 0, 6]], /spaces between its residues/],
]) {
  test(`${typeof source === "string" ? source : "a folder"} on ${String(input).slice(0, 20)} ${JSON.stringify(options)}`, async () => {
    const tokenizer = await loadQuietly(source, { ...load, verbatim: typeof source !== "string" });
    const { ids, notices } = tokenizer.inspect(input, options);
    assert.deepEqual(
      notices.map(({ code, start, end }) => [code, start, end]),
      expected,
    );
    if (message) assert.match(notices[0].message, message);

    const strictly = () => tokenizer.encode(input, { ...options, strict: true });
    if (expected.every(([code]) => code === "truncated")) assert.deepEqual(strictly(), ids);
    else assert.throws(strictly, { ...failure("lossy", message), offset: expected[0][1] });
  });
}

test("NatureLM's SMILES pattern drops the a of NaCl", async () => {
  for (const name of ["naturelm-8x7b {}", "naturelm-1b {}"]) {
    const { notices } = (await loadSuite(suiteNamed(name))).inspect("é <mol>NaCl</mol>");
    assert.deepEqual(
      notices.filter(({ code }) => code === "dropped").map(({ start, end }) => [start, end]),
      [[8, 9]],
    );
  }
});

test("strict mode names the row of a batch", async () => {
  const esm2 = await loadQuietly("esm2");
  assert.throws(
    () => esm2.encodeBatch(["MK", "MJK"], { strict: true }),
    failure("lossy", /^inputs\[1\]: "J" at position 2/),
  );
});

test("plain encode warns when over a tenth of the input is lost", async () => {
  const warnings = [];
  const esm2 = await loadTokenizer("esm2", { onWarning: (notice) => warnings.push(notice) });
  esm2.encode("MKTAYIAKQJ");
  assert.deepEqual(warnings, []);
  esm2.encodeBatch(["MK", "MKTAYIJ"]);
  assert.deepEqual(
    warnings.map(({ code, start }) => [code, start]),
    [["unknown", 6]],
  );
  assert.match(warnings[0].message, /^inputs\[1\]: 1 of 7 characters are unknown.*"J" at position 7/);
});

test("a warning about a long input gives the start of its first loss, and inspect all of it", async () => {
  const warnings = [];
  const esm2 = await loadTokenizer("esm2", { verbatim: true, onWarning: (notice) => warnings.push(notice) });
  const summary = ({ code, cause, start, fix }) => ({ code, cause, start, fix });
  for (const [start, run, cause, fix] of [
    [2, "k", "letter-case", { clean: true }],
    [2, "J", "not-in-vocabulary", undefined],
    [9000, "k", "letter-case", { clean: true }],
  ]) {
    const input = "M".repeat(start) + run.repeat(100_000);
    const expected = { code: "unknown", cause, start, fix };
    esm2.encode(input);
    const lost = esm2.inspect(input).notices.find(({ code }) => code === "unknown");
    assert.deepEqual([summary(lost), lost.end], [expected, input.length]);
    assert.deepEqual(warnings.splice(0).map(summary), [expected, expected]);
  }
});

test("by default a tokenizer warns on the console, once", async (t) => {
  const warn = t.mock.method(console, "warn", () => {});
  const bulk = await loadTokenizer("binned");
  bulk.encode([NaN, 0.5]);
  bulk.encode([NaN, 0.5]);
  assert.equal(warn.mock.callCount(), 1);
  assert.match(warn.mock.calls[0].arguments[0], /1 of 2 ids are out of range/);
});

test("a callback that throws, encodes again or disposes corrupts nothing", async () => {
  let callback;
  const esm2 = await loadTokenizer("esm2", { onWarning: () => callback() });
  const encodeLossy = () => esm2.encodeBatch(["Lj", "Aj"]).map((row) => [...row]);
  const expected = [
    [0, 4, 3, 2],
    [0, 5, 3, 2],
  ];

  callback = () => assert.fail("the user's own");
  assert.throws(encodeLossy, /the user's own/);
  callback = () => assert.equal(esm2.encode("G".repeat(3e6)).length, 3e6 + 2);
  assert.deepEqual(encodeLossy(), expected);
  callback = () => esm2.dispose();
  assert.deepEqual([...esm2.inspect("Lj").ids], expected[0]);
});

test("a callback may dispose of the tokenizer in the middle of a batch", async () => {
  const esm2 = await loadTokenizer("esm2", { onWarning: () => esm2.dispose() });
  assert.deepEqual(
    esm2.encodeBatch(["Lj", "Aj"]).map((row) => [...row]),
    [
      [0, 4, 3, 2],
      [0, 5, 3, 2],
    ],
  );
});
