// Patterns with back-references, against Hugging Face's Rust library on seeded text.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Tokenizer } from "tokenizers";
import { failure, loadQuietly } from "../support/fixtures.js";
import { seeded } from "../support/random.js";
import { bpe, tokenizerJson } from "../support/small-models.js";

// The ids spell the text, and mark where each piece ends.
const splittingBy = (Regex) =>
  tokenizerJson({
    model: bpe([], 0, { byte_fallback: true, suffix: "|" }),
    pre_tokenizer: { type: "Split", pattern: { Regex }, behavior: "Removed", invert: true },
  });

for (const pattern of String.raw`[()]|([!=.])\1* (.)\1 (a|b)+\1 ((a)b)\2\1 (a)(b)\k<2>\k<1> (?<run>\w)\k<run>+ (a*)b\1 (?:(.)\1)+ (?=(a+))\1b (?>(a|é))\1{2} (.)(?!\1). (a)++\1?`.split(
  " ",
)) {
  test(pattern, async () => {
    const json = splittingBy(pattern);
    const [ours, theirs] = [await loadQuietly({ "tokenizer.json": json }), Tokenizer.fromString(json)];
    const random = seeded(pattern.length);
    for (let i = 0; i < 200; i++) {
      const text = random.upTo([..."aaabbé!=.( ", "ab", "ba"], 12);
      assert.deepEqual([text, [...ours.encode(text)]], [text, (await theirs.encode(text)).getIds()]);
    }
  });
}

for (const pattern of String.raw`(a)?\1 (a)|\1 (?:(a)|b)\1 (a\1) \1(a) (?!(a))\1 (?<=(a))\1 (a)(?<=\1) (?i)(a)\1 (a)\2 (a)\1(?<n>b) (?<n>a)(?<n>b)\k<n>`.split(
  " ",
)) {
  test(`refuses ${pattern}, which the two engines read differently`, () =>
    assert.rejects(loadQuietly({ "tokenizer.json": splittingBy(pattern) }), failure("unsupported")));
}
