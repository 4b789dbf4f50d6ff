// A chromosome's gap is a run of millions of N, on which a regular expression can overflow the host's stack.
import assert from "node:assert/strict";
import { test } from "node:test";
import { listPresets } from "scitok";
import { translateRegex } from "../../js/dist/engine/regex.js";
import { failure, loadQuietly, loadSuite, suiteNamed } from "../support/fixtures.js";
import { loadPreset } from "../support/presets.js";
import { seeded } from "../support/random.js";
import { tokenizerJson, wordLevel } from "../support/small-models.js";

const GAP = "N".repeat(3e7);
/** Their authors' code fails on an N. */
const WITHOUT_N = ["calm", "utr-lm"];

for (const name of WITHOUT_N) {
  test(`${name} refuses 30 million N at the first`, async () => {
    const tokenizer = await loadPreset(name);
    assert.throws(() => tokenizer.encode(GAP), { ...failure("invalid-input"), offset: 0 });
  });
}

for (const [name, load] of [
  ...listPresets()
    .filter(({ name, kind }) => kind !== "expression" && !WITHOUT_N.includes(name))
    .map(({ name }) => [name, () => loadPreset(name)]),
  ...["bert", "gpt2", "t5"].map((name) => [name, () => loadSuite(suiteNamed(name))]),
]) {
  test(`${name} takes 30 million N`, async () => {
    const tokenizer = await load();
    // A longer run has the same ends, and more of the same between them.
    const encode = (length) => tokenizer.encode(GAP.slice(0, length), { clean: name === "saprot" });
    const [short, twice, long] = [600, 1200, GAP.length].map(encode);
    assert.equal(long.length, short.length + (twice.length - short.length) * (GAP.length / 600 - 1));
    assert.deepEqual([long.slice(0, 9), long.slice(-9)], [short.slice(0, 9), short.slice(-9)]);
    assert.equal(long[long.length >> 1], short[short.length >> 1]);
  });
}

for (const Regex of String.raw`N{10,} N+ (N)\1+ [Nn]{2,} (?:NN){5,} \p{Lu}{10,} (?i)n{3,} N++`.split(" ")) {
  test(`${Regex} takes a run of 30 million`, async () => {
    const normalizer = { type: "Replace", pattern: { Regex }, content: "-" };
    const json = tokenizerJson({ normalizer, model: wordLevel(["λ-λ"]) });
    const tokenizer = await loadQuietly({ "tokenizer.json": json }, { kind: "text", verbatim: true });
    assert.deepEqual([...tokenizer.encode(`λ${GAP}λ`)], [1]);
  });
}

test("loops that go round in blocks match what plain loops do", () => {
  const random = seeded(18);
  const atoms = String.raw`a a b . [ab] \w (a) (?:ab) (?:a|ab) (?:a+b) (?>a|b) (?:a(?=a)) (?<=a+) (.)\1`.split(" ");
  const counts = ["", "", "*", "+", "{2,}", "{0,}", "{2}", "{1,3}", "+?", "*+", "{3,}?", "?"];
  const spans = (regex, text) => Array.from(text.matchAll(regex), (match) => [match.index, match[0]]);
  let compared = 0;
  for (let i = 0; i < 500; i++) {
    const parts = Array.from({ length: 1 + random.below(3) }, () => random.pick(atoms));
    // A part that can match nothing may not repeat, and a reference must be to its own group.
    if (parts.includes("(.)\\1") && parts.includes("(a)")) continue;
    const source = parts.map((atom) => (atom === "(?<=a+)" ? atom : atom + random.pick(counts))).join("");
    const [plain, inBlocks] = [translateRegex(source), translateRegex(source, 2 + random.below(3))];
    compared += plain.source === inBlocks.source ? 0 : 1;
    for (let j = 0; j < 10; j++) {
      const text = random.upTo(["a", "aaaaa", "b", "ab", "ababab", " "], 6);
      assert.deepEqual(spans(inBlocks, text), spans(plain, text), `${source} on ${text}`);
    }
  }
  assert.ok(compared > 150);
});

test("BPE takes the long tokens that training on a run makes, and other models refuse them", async () => {
  const runs = Array.from({ length: 15 }, (_, power) => "A".repeat(2 ** power));
  const vocab = Object.fromEntries(runs.map((run, id) => [run, id]));
  const load = (model) => loadQuietly({ "tokenizer.json": tokenizerJson({ model }) });
  const tokenizer = await load({ type: "BPE", vocab, merges: runs.slice(0, -1).map((run) => [run, run]) });
  assert.deepEqual([...tokenizer.encode("A".repeat(3 * 2 ** 14 + 5))], [14, 14, 14, 2, 0]);
  const scores = runs.map((run) => [run, -1]);
  await assert.rejects(load({ type: "Unigram", unk_id: 0, vocab: scores }), failure("limit", /4096 bytes/));
});
