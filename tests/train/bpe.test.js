import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { trainTokenizer } from "scitok/train";
import { seeded } from "../support/random.js";
import { fastaOf, learnedBy, SPECIAL_TOKENS, train } from "./support.js";

/** The rule as it is stated: count every pair, merge the best, and begin again. */
function obviousTraining(texts, vocabSize) {
  const letters = [...new Set(texts.join(""))].sort((a, b) => a.codePointAt(0) - b.codePointAt(0));
  const tokens = [...SPECIAL_TOKENS, ...letters];
  const words = texts.map((text) => Array.from(text, (letter) => tokens.indexOf(letter)));
  const merges = [];
  while (tokens.length < vocabSize) {
    const counts = new Map();
    for (const word of words) {
      for (let i = 1; i < word.length; i++) {
        const key = word[i - 1] * vocabSize + word[i];
        counts.set(key, (counts.get(key) ?? 0) + 1);
      }
    }
    const [[key, count] = [0, 0]] = [...counts].sort(([a, m], [b, n]) => n - m || a - b);
    if (count < 2) break;
    const [left, right] = [Math.floor(key / vocabSize), key % vocabSize];
    const text = tokens[left] + tokens[right];
    if (!tokens.includes(text)) tokens.push(text);
    merges.push([tokens[left], tokens[right]]);
    for (const word of words) {
      for (let i = 1; i < word.length; i++)
        if (word[i - 1] === left && word[i] === right) word.splice(i - 1, 2, tokens.indexOf(text));
    }
  }
  return { tokens, merges };
}

test("the trainer learns what a slow, obvious one does", async () => {
  const random = seeded(1);
  const alphabets = ["a", "ab", "aaab", "abc", "abcdefgh", "aé\uffee🧬"].map((letters) => [...letters]);
  for (let round = 0; round < 200; round++) {
    const letters = random.pick(alphabets);
    const repeats = Array.from({ length: 3 }, () => random.upTo(letters, 4).repeat(random.below(9)));
    const parts = round % 2 === 0 ? letters : [...letters, ...repeats];
    // One word in ten is longer than a block of the sample.
    const word = () => letters[0] + random.upTo(parts, round % 20 === 0 ? 3000 : 40);
    const texts = Array.from({ length: 1 + random.below(6) }, word);
    if (round % 3 === 0) texts.push(texts[0]);
    const vocabSize = 13 + random.below(120);
    const tokenizer = await train(texts, { vocabSize, kind: "text" });
    assert.deepEqual(learnedBy(tokenizer), obviousTraining(texts, vocabSize), `round ${round}`);
    tokenizer.dispose();
  }
});

const recorded = readFileSync(new URL("merges.jsonl", import.meta.url), "utf8").trim();

for (const { name, kind, vocabSize, sequences, tokens, merges, rows } of recorded.split("\n").map(JSON.parse)) {
  test(`merges and ids are those of Python's BpeTrainer: ${name}`, async () => {
    const file = kind === "molecule" ? sequences.join("\n") : fastaOf(sequences);
    const tokenizer = await trainTokenizer(new Blob([file]), { vocabSize });
    assert.equal(tokenizer.kind, kind);
    assert.deepEqual(learnedBy(tokenizer), { tokens, merges });
    for (const [text, ids] of rows) assert.deepEqual([...tokenizer.inspect(text).ids], ids, text);
  });
}

test("a special token in a record ends a word, and is not learned again", async () => {
  const { tokens } = learnedBy(await train(["ab[MASK]ab[MASK]ab"], { vocabSize: 50, kind: "text" }));
  assert.deepEqual(tokens, [...SPECIAL_TOKENS, "a", "b", "ab"]);
});

test("a long run becomes a few long tokens", async () => {
  const tokenizer = await train(["A".repeat(40_000)], { vocabSize: 100 });
  assert.equal(learnedBy(tokenizer).tokens.at(-1), "A".repeat(16_384));
});
