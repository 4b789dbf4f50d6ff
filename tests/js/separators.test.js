// Galactica's preparation writes a separator between the letters of a sequence, for the pipeline to cut at. Where
// that gives the same result, the core cuts there without writing it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { loadQuietly } from "../support/fixtures.js";
import { PROSE, seeded } from "../support/random.js";
import { addedToken, bpe, BYTE_CHARACTERS, spellBytes, tokenizerJson } from "../support/small-models.js";

const SEPARATOR = "SPL1T-TH1S-Pl3A5E";
const TAGS = ["DNA", "SMILES", "I_SMILES", "AMINO"].flatMap((name) => [`[START_${name}]`, `[END_${name}]`]);
const LETTERS = [..."ACGTACGTEac(=1 ", "ACGTTGCAACGTTGCAACGT"];

test("cutting at a separator gives the ids, offsets and notices of writing it", async () => {
  const random = seeded(25);
  const words = Array.from({ length: 200 }, () => spellBytes(random.text([...LETTERS, ...PROSE], 3)));
  const sections = {
    normalizer: { type: "NFKC" },
    pre_tokenizer: {
      type: "Sequence",
      pretokenizers: [
        { type: "Split", pattern: { String: SEPARATOR }, behavior: "Removed", invert: false },
        { type: "Digits", individual_digits: true },
        { type: "ByteLevel", add_prefix_space: false },
      ],
    },
    model: bpe(words, 80, { alphabet: [...BYTE_CHARACTERS.filter((letter) => letter !== "c"), ...TAGS] }),
  };
  const load = (tokens) => {
    const json = tokenizerJson({ ...sections, added_tokens: tokens.map((token) => addedToken(token)) });
    return loadQuietly("galactica", { from: { "tokenizer.json": json }, verbatim: true });
  };
  // This token never occurs, but as it could overlap a separator, each must be written.
  const [cutting, writing] = [await load(TAGS), await load([...TAGS, "E~~"])];

  const inner = () => random.upTo(random.pick([LETTERS, LETTERS, [...LETTERS, "\u0301", "é", "\n", SEPARATOR]]), 12);
  const sequence = (tag = 2 * random.below(4)) => TAGS[tag] + inner() + TAGS[tag + 1];
  for (let i = 0; i < 500; i++) {
    const text = random.upTo([sequence(), sequence(), random.upTo(PROSE, 4), random.pick(TAGS), "SPL1T-"], 5);
    const [cut, written] = [cutting, writing].map((tokenizer) => {
      const { offsets, notices } = tokenizer.inspect(text);
      return { text, ids: tokenizer.encode(text), offsets, notices };
    });
    assert.deepEqual(cut, written);
  }
});
