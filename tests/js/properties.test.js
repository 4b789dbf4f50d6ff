// What holds for every tokenizer, on seeded input.
import assert from "node:assert/strict";
import { test } from "node:test";
import { listPresets } from "scitok";
import { loadQuietly, loadSuite, suiteNamed, SUITES } from "../support/fixtures.js";
import { loadPreset } from "../support/presets.js";
import { PROSE, seeded, SMILES_PARTS } from "../support/random.js";
import { addedToken, tokenizerJson } from "../support/small-models.js";

const CASES = Number(process.env.SCITOK_CASES ?? 60);
const NOISE = [..."Nacgtu *-1é", "\n", "🧬", "\ud800", "[MASK]", "<mask>", "<"];
const RESIDUES = "ACDEFGHIKLMNPQRSTVWY";
const ATOMS = SMILES_PARTS.slice(0, 14);

function taggedText(random, prose) {
  const entities = { mol: ATOMS, protein: RESIDUES, dna: "ACGT", rna: "ACGU" };
  const tag = random.pick(Object.keys(entities));
  return `${random.upTo(prose, 6)}<${tag}>${random.upTo(entities[tag], 20)}</${tag}>${random.upTo(prose, 3)}`;
}

function anyInput({ kind }, isTagged, random) {
  const sequence = (letters) => random.upTo([random.text(letters, 70), ...letters.repeat(6), ...NOISE], 30);
  if (kind === "expression")
    return Array.from({ length: random.below(40) }, () =>
      random.pick([0, NaN, -1, 7, random.fraction(), random.fraction()]),
    );
  if (isTagged) return taggedText(random, PROSE) + taggedText(random, PROSE);
  if (kind === "text") return random.upTo([...PROSE, "<mask>", "</s>", "\ud800"], 30);
  return kind === "molecule"
    ? random.upTo(SMILES_PARTS, 40)
    : sequence({ dna: "ACGT", rna: "ACGU", protein: RESIDUES }[kind]);
}

function checkOffsets({ ids, offsets, tokens, notices }, input) {
  assert.deepEqual([offsets.length, tokens.length], [2 * ids.length, ids.length]);
  let [lastStart, lastEnd] = [0, 0];
  for (let i = 0; i < offsets.length; i += 2) {
    const [start, end] = offsets.subarray(i, i + 2);
    assert.ok(start <= end && end <= input.length, "in range");
    if (start === end) continue;
    assert.ok(start >= lastStart && end >= lastEnd, "in order");
    [lastStart, lastEnd] = [start, end];
  }
  for (const { start, end } of notices) assert.ok(start <= end && end <= input.length, "a notice is in range");
}

function checkWindows(tokenizer, input, random) {
  const options = { addSpecialTokens: false };
  const maxLength = 2 + random.below(9);
  const stride = random.below(maxLength);
  const windows = [...tokenizer.encodeWindows(input, { ...options, maxLength, stride })];
  assert.ok(windows.every(({ ids }) => ids.length <= maxLength));
  assert.deepEqual(
    windows.flatMap(({ ids }, i) => [...ids.subarray(i > 0 ? stride : 0)]),
    [...tokenizer.encode(input, options)],
  );
}

for (const suite of [...SUITES, { name: "smiles", preset: "smiles" }, { name: "tagged-text", preset: "tagged-text" }]) {
  test(`the calls agree, offsets are ordered, and windows rebuild the whole: ${suite.name}`, async () => {
    const tokenizer = await loadSuite(suite);
    const random = seeded(5);
    const inputs = Array.from({ length: CASES }, () => anyInput(tokenizer, /naturelm|tagged/.test(suite.name), random));
    for (const options of [undefined, { addSpecialTokens: false }, { maxLength: 9, truncationSide: "left" }]) {
      tokenizer.encodeBatch(inputs, options).forEach((row, i) => {
        const inspected = tokenizer.inspect(inputs[i], options);
        assert.deepEqual([inputs[i], tokenizer.encode(inputs[i], options), inspected.ids], [inputs[i], row, row]);
        assert.doesNotThrow(() => checkOffsets(inspected, inputs[i]), JSON.stringify(inputs[i]));
      });
    }
    for (const input of inputs) checkWindows(tokenizer, input, random);
  });
}

// `inspect` always runs the stages, while `encode` may convert plain letters by a table.
for (const { name } of listPresets().filter(({ kind }) => ["dna", "rna", "protein"].includes(kind))) {
  test(`plain letters get the ids of the stages, alone and in a batch: ${name}`, async () => {
    const tokenizer = await loadPreset(name, { verbatim: true });
    const random = seeded(6);
    const outcome = (call) => {
      try {
        return call();
      } catch (error) {
        return error.code;
      }
    };
    for (const alphabet of ["ACGT", "ACGU", "ACGTNacgtn", RESIDUES, "ACDEJjOUXZ", "MASKmaskCLS"]) {
      const inputs = [3, 15, 18, 48, 51, 3000].map((length) => random.text(alphabet, length));
      for (const options of [undefined, { addSpecialTokens: false }]) {
        for (const rows of [...inputs.map((input) => [input]), inputs, [...inputs, ""], [...inputs, "AC T"]]) {
          assert.deepEqual(
            outcome(() => tokenizer.encodeBatch(rows, options)),
            outcome(() => tokenizer.inspectBatch(rows, options).map(({ ids }) => ids)),
          );
        }
      }
    }
  });
}

for (const { name } of listPresets().filter(({ kind }) => ["dna", "rna", "protein"].includes(kind))) {
  test(`capitals that skip the stages get their ids, cuts and notices: ${name}`, async () => {
    const warnings = [];
    const tokenizer = await loadPreset(name, { onWarning: ({ message }) => warnings.push(message) });
    const random = seeded(7);
    // Offsets are given by the stages alone.
    const outcome = (input, options, offsets) => {
      try {
        const { data } = tokenizer.encodeTensors([input], { ...options, offsets, dtype: "int32" }).input_ids;
        return [data, warnings.splice(0)];
      } catch (error) {
        return error.message;
      }
    };
    for (let round = 0; round < CASES; round++) {
      const alphabet = random.pick(["ACGT", "ACGU", "ACGTN", RESIDUES, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"]);
      const input = random.text(alphabet, random.pick([3 * random.below(8), 1 + random.below(90), 4098]));
      const options = {
        ...random.pick([{}, { strict: true }, { clean: true }, { asMeant: true }]),
        ...random.pick([{}, { maxLength: 4 + random.below(20) }, { addSpecialTokens: false }]),
        tokenTypeIds: false,
      };
      assert.deepEqual(outcome(input, options, false), outcome(input, options, true), input);
    }
  });
}

test("spaces become word marks as they do by a regular expression", async () => {
  const vocab = Object.fromEntries([..."?▁abé", "▁a"].map((token, id) => [token, id]));
  const [quick, plain] = await Promise.all(
    [{ String: " " }, { Regex: "[ ]" }].map((pattern) => {
      const json = tokenizerJson({
        normalizer: { type: "Replace", pattern, content: "▁" },
        pre_tokenizer: { type: "Metaspace", replacement: "▁", prepend_scheme: "first", split: true },
        model: { type: "BPE", vocab, merges: [["▁", "a"]], unk_token: "?" },
        added_tokens: [addedToken("<s>", { id: 6 })],
      });
      return loadQuietly({ "tokenizer.json": json }, { kind: "text" });
    }),
  );
  const random = seeded(8);
  for (let round = 0; round < CASES; round++) {
    const text = random.upTo([..."  abé▁", "<s>", "é".repeat(511), " ".repeat(1025)], 30);
    assert.deepEqual(quick.encode(text), plain.encode(text));
    assert.deepEqual(quick.inspect(text).offsets, plain.inspect(text).offsets);
  }
});

test("ids past 255 and added words of letters survive in plain letters", async () => {
  const fillers = Array.from({ length: 300 }, (_, i) => `<${i}>`);
  const far = await loadPreset("custom", { tokens: ["A", "?", ...fillers, "C"] });
  assert.deepEqual([...far.encode("AC".repeat(10))], Array(10).fill([0, 302]).flat());
  const framed = await loadPreset("custom", { tokens: ["A", "?", ...fillers], prefix: ["<299>"] });
  assert.deepEqual([...framed.encode("AA")], [301, 0, 0]);
  const model = { type: "WordLevel", vocab: { A: 0, C: 1, "?": 2, CA: 3 }, unk_token: "?" };
  const letters = { type: "Split", pattern: { String: "" }, behavior: "Isolated", invert: false };
  const json = tokenizerJson({ model, pre_tokenizer: letters, added_tokens: [addedToken("CA", { id: 3 })] });
  const worded = await loadQuietly({ "tokenizer.json": json }, { kind: "dna" });
  assert.deepEqual([...worded.encode("ACAC")], [0, 3, 1]);
});

const preset = (name, options) => [
  name + JSON.stringify(options ?? ""),
  () => loadQuietly(name, { ...options, verbatim: true }),
];
const recorded = (name) => [name, () => loadSuite(suiteNamed(name))];
const letters = (parts) => (random) => random.upTo(parts, 90);

for (const [[name, load], draw] of [
  [preset("nucel"), letters("ACGT")],
  [preset("nucel", { k: 6 }), letters("ACGT")],
  [preset("nucleotide-transformer-v2"), letters("ACGTACGTN")],
  [preset("dnabert", { k: 4 }), letters("ACGT")],
  [preset("omnigenome"), letters("ACGU(.)")],
  [preset("omnigenome-kmer"), letters("ACGU")],
  [preset("esm2"), letters(`${RESIDUES}XBUZO.-`)],
  [preset("protbert"), letters(`${RESIDUES}X`)],
  [
    preset("smiles"),
    (random) =>
      random.upTo(
        SMILES_PARTS.filter((part) => part !== " "),
        12,
      ),
  ],
  [preset("tagged-text"), (random) => taggedText(random, PROSE)],
  [recorded("gpt2"), letters(PROSE)],
  [
    recorded("llama"),
    (random) =>
      "a" +
      random.upTo(
        PROSE.filter((part) => part !== "▁"),
        30,
      ),
  ],
  [recorded("naturelm-8x7b {}"), (random) => taggedText(random, ["cell", "binds", "."])],
  [recorded("naturelm-1b {}"), (random) => taggedText(random, ["cell", "binds", "."])],
]) {
  test(`input that gets no notice decodes to itself: ${name}`, async () => {
    const tokenizer = await load();
    const random = seeded(6);
    const inputs = Array.from({ length: 3 * CASES }, () => draw(random));
    const unnoticed = inputs.filter((input) => tokenizer.inspect(input).notices.length === 0);
    assert.ok(unnoticed.length > CASES / 2);
    for (const input of unnoticed) assert.equal(tokenizer.decode(tokenizer.encode(input)), input);
  });
}
