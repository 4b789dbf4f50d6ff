// `clean`, and the fixes that notices offer, over every preset and every recorded model.
import assert from "node:assert/strict";
import { test } from "node:test";
import { listPresets, ScitokError } from "scitok";
import { loadQuietly, loadSuite, SUITES } from "../support/fixtures.js";
import { loadPreset } from "../support/presets.js";
import { PROSE, seeded, SMILES_PARTS } from "../support/random.js";
import { tokenizerJson } from "../support/small-models.js";

const CASES = Number(process.env.SCITOK_CASES ?? 60);
const MODELS = [
  ...listPresets().map(({ name }) => [name, () => loadPreset(name, { verbatim: true })]),
  ...SUITES.map((suite) => [`recorded ${suite.name}`, () => loadSuite(suite)]),
];
const DIRT = [..."acgtumknTUNJXB*-.1é", " ", "\n", "61 ", "*\n"];
const isSequence = ({ kind }) => ["dna", "rna", "protein"].includes(kind);

/** The tokens that stand for input. Of a vocabulary of all bytes, only the bases are its alphabet, and a few stray tokens in lower case are none. */
function alphabetOf(tokenizer) {
  const tokens = Array.from({ length: tokenizer.vocabSize }, (_, id) => tokenizer.idToToken(id) ?? "")
    .map((token) => token.replace("▁", ""))
    .filter((token) => /^[!-~]+$/.test(token) && !/^(<.+>|\[.+\])$/.test(token));
  if (tokens.filter(({ length }) => length === 1).length > 90) return [..."ACGTN"];
  const lower = tokens.filter((token) => /[a-z]/.test(token));
  return new Set(lower.join("").match(/[a-z]/g)).size >= 4 ? tokens : tokens.filter((token) => !lower.includes(token));
}

/** Undefined if the model refuses the input, as its reference does. */
function inspected(tokenizer, input, options) {
  try {
    return tokenizer.inspect(input, options);
  } catch (error) {
    if (error instanceof ScitokError && error.code === "invalid-input" && error.offset !== undefined) return undefined;
    throw error;
  }
}

function dirtyInput(tokenizer, alphabet, random) {
  if (tokenizer.kind === "expression")
    return Array.from({ length: 1 + random.below(20) }, () => random.pick([0, NaN, -1, 0.5, 3, 900, 1e7]));
  if (!isSequence(tokenizer)) return random.upTo([...PROSE, ...SMILES_PARTS, "A".repeat(20)], 40);
  const text = random.upTo(
    [...Array.from({ length: 40 }, () => random.pick(alphabet)), random.pick(DIRT), random.pick(DIRT)],
    30,
  );
  return random.pick([text, text, text.toLowerCase(), `${text}*`, text.replace(/.{10}/g, "$& ")]);
}

for (const [name, load] of MODELS) {
  test(`clean keeps a model's own alphabet, and a fix removes its notice: ${name}`, async () => {
    const tokenizer = await load();
    const alphabet = isSequence(tokenizer) ? alphabetOf(tokenizer) : [];
    const random = seeded(7);
    for (let i = 0; isSequence(tokenizer) && i < CASES; i++) {
      const input = random.upTo(alphabet, 30);
      // One dot after a protein's last residue is gffread's stop. Any other is a gap, and stays.
      const meant = tokenizer.kind === "protein" ? input.replace(/(?<=[a-z])\.$/i, "") : input;
      assert.deepEqual([input, tokenizer.encode(input, { clean: true })], [input, tokenizer.encode(meant)]);
    }

    const limit = { padding: "max_length", maxLength: 12, padId: 0 };
    let fixes = 0;
    for (let i = 0; i < 2 * CASES; i++) {
      const input = dirtyInput(tokenizer, alphabet, random);
      const options = i % 2 ? limit : {};
      for (const { code, cause, start, end, fix } of inspected(tokenizer, input, options)?.notices ?? []) {
        if (!fix) continue;
        fixes++;
        const { notices } = tokenizer.inspect(input, { ...options, ...fix });
        // What is left of the run is lost for another cause, such as a J among letters that were in lower case.
        const left = notices.filter(
          (other) => other.code === code && other.cause === cause && other.start < end && start < other.end,
        );
        assert.deepEqual([input, fix, left], [input, fix, []]);
      }
    }
    assert.ok(fixes > 0);
  });
}

test("a character that a preset cannot read never passes in silence", async () => {
  for (const { name, kind } of listPresets().filter(isSequence)) {
    const tokenizer = await loadPreset(name);
    const whole = alphabetOf(tokenizer)[0].repeat(12);
    for (const character of ["é", "🧬", "\x07"]) {
      const seen = inspected(tokenizer, whole + character + whole);
      const isNoticed = seen?.notices.some(({ start, end }) => start <= whole.length && whole.length < end) ?? true;
      assert.ok(isNoticed, `${JSON.stringify(character)} to ${name}, a model of ${kind}`);
    }
  }
});

const characters = (tokens, more) =>
  loadQuietly({
    "tokenizer.json": tokenizerJson({
      model: {
        type: "BPE",
        unk_token: "<unk>",
        vocab: Object.fromEntries(["<unk>", ...tokens].map((token, id) => [token, id])),
        merges: [],
      },
      ...more,
    }),
  });
const cleaned = (tokenizer, input) =>
  tokenizer.inspect(input, { clean: true, addSpecialTokens: false }).tokens.join("");

test("clean keeps direction marks, and drops other digits and a closing stop", async () => {
  const progen = await characters("12ACDEFGHIKLMNPQRSTVWY");
  assert.equal(cleaned(progen, "1mkt 60\n2"), "1MKT2");
  assert.equal(cleaned(progen, "m*k*\n"), "M<unk>K");
  assert.equal(cleaned(await loadPreset("ablang2"), "mk*"), "MK*");
});

test("clean keeps case where case is meaning", async () => {
  const glm2 = await loadPreset("glm2");
  assert.deepEqual([...glm2.encode("<+>acgt", { clean: true })], [33, 29, 31, 32, 30]);
  assert.equal(cleaned(glm2, "MUT 10 un"), "MUTt<unk>");
  assert.equal(cleaned(await loadPreset("saprot"), "Md K#\n"), "MdK#");
});

test("clean reads U as t for a vocabulary in lower case", async () => {
  assert.equal(cleaned(await characters("acgt"), "ACGU u"), "acgtt");
  assert.equal(cleaned(await loadPreset("gpn"), "Uu"), "tt");
});

test("clean upper-cases and drops digits for a vocabulary of all bytes", async () => {
  assert.equal(cleaned(await loadPreset("evo2"), "1 acgt\n"), "ACGT");
});
