import assert from "node:assert/strict";
import { test } from "node:test";
import { listPresets } from "scitok";
import { failure, loadQuietly, loadSuite, suiteNamed, SUITES } from "../support/fixtures.js";
import { loadPreset } from "../support/presets.js";
import { seeded } from "../support/random.js";
import { tokenizerJson, wordLevel } from "../support/small-models.js";

/** What each id gives, and last what `end` does. */
const textsOf = (stream, ids) => [...Array.from(ids, (id) => stream.step(id)), stream.end()];

/** Ids as a model may give them: stretches of real rows, between special tokens and any others. */
function drawIds(tokenizer, rows, random) {
  const anyId = () => random.below(tokenizer.vocabSize);
  const parts = Array.from({ length: random.below(12) }, () => {
    const row = random.pick(rows);
    const start = random.below(row.length);
    return random.pick([row, row.slice(start, start + 8), anyId(), anyId(), anyId()]);
  });
  return parts.flat().filter((id) => tokenizer.idToToken(id) !== undefined);
}

function checkAgainstDecode(tokenizer, realRows = []) {
  const random = seeded(20);
  const rows = [...Object.values(tokenizer.specialIds).map((id) => [id]), [0], ...realRows];
  for (const options of [undefined, { keepSpecialTokens: true }]) {
    // One stream takes all the texts, so nothing of one may reach the next.
    const stream = tokenizer.decodeStream(options);
    for (let i = 0; i < 25; i++) {
      const ids = drawIds(tokenizer, rows, random);
      const texts = textsOf(stream, ids);
      assert.deepEqual([ids, texts.join("")], [ids, tokenizer.decode(ids, options)]);
    }
  }
}

for (const suite of SUITES) {
  test(`a stream gives the text of decode: ${suite.name}`, async () => {
    const rows = suite.cases.flatMap(([, , ids]) => (Array.isArray(ids) ? [ids.slice(0, 40)] : []));
    checkAgainstDecode(await loadSuite(suite), rows);
  });
}

for (const { name } of listPresets()) {
  test(`a stream gives the text of decode: the preset ${name}`, async () => checkAgainstDecode(await loadPreset(name)));
}

test("a stream gives the text of decode for any sequence of tokenizer.json's decoders", async () => {
  const model = wordLevel("a do n't . ##b c</w> ▁d ▁ <pad> | Ġf Ã © <0x41> <0xC3> <0xA9> _ __ _x_".split(" "));
  const steps = [
    { type: "ByteLevel" },
    { type: "ByteFallback" },
    { type: "Fuse" },
    { type: "BPEDecoder", suffix: "</w>" },
    { type: "Metaspace", replacement: "▁" },
    { type: "Replace", pattern: { Regex: "[▁_]+" }, content: " " },
    { type: "Strip", content: "_", start: 2, stop: 3 },
    { type: "WordPiece", prefix: "##", cleanup: true },
    { type: "CTC", pad_token: "<pad>", word_delimiter_token: "|", cleanup: true },
  ];
  for (const decoders of steps.flatMap((first) => steps.map((second) => [first, second]))) {
    const json = tokenizerJson({ model, decoder: { type: "Sequence", decoders } });
    checkAgainstDecode(await loadQuietly({ "tokenizer.json": json }, { kind: "text" }));
  }
});

for (const [name, load, text] of [
  ["leading spaces and fallback bytes", () => loadSuite(suiteNamed("naturelm-8x7b {}")), "Design a drug 🧬 cell"],
  ["bytes that are spelled out", () => loadSuite(suiteNamed("gpt2")), "the 蛋白 binds 🧬 a cell"],
  ["tags", () => loadSuite(suiteNamed("naturelm-1b {}")), "<mol>CCO</mol><protein>MKT</protein>"],
  ["overlapping k-mers", () => loadQuietly("dnabert"), "ACGTACGGTCATTG"],
]) {
  test(`text comes as soon as it is final: ${name}`, async () => {
    const tokenizer = await load();
    const ids = tokenizer.encode(text);
    const texts = textsOf(tokenizer.decodeStream(), ids);
    assert.deepEqual([texts.join(""), texts.at(-1)], [text, ""]);
    assert.ok(texts.filter(Boolean).length > ids.length / 3);
  });
}

test("a stream takes a bigint, and goes on after an id that it refuses", async () => {
  const esm2 = await loadQuietly("esm2");
  const { step, end } = esm2.decodeStream();
  assert.equal(step(4n), "L");
  for (const id of [33, -1, 1.5, 2 ** 32 + 4, "4", undefined])
    assert.throws(() => step(id), failure("invalid-argument", /not in the vocabulary/));
  assert.deepEqual([step(5), end(), end()], ["A", "", ""]);
  step(4);
  esm2.dispose();
  assert.throws(() => step(4), failure("disposed"));
});
