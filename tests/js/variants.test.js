import assert from "node:assert/strict";
import { test } from "node:test";
import { failure, loadQuietly } from "../support/fixtures.js";

const esm2 = await loadQuietly("esm2");
const nucel = await loadQuietly("nucel", { k: 3 });
const bytesOf = (text) => new TextEncoder().encode(text);

for (const [name, tokenizer, sequence, variant, options, [start, end], alt, changed] of [
  [
    "a substitution",
    esm2,
    "MKTAY",
    "K2A",
    {},
    [0, 5],
    "MATAY",
    [
      [2, 3],
      [2, 3],
    ],
  ],
  [
    "two, in any order",
    esm2,
    "MKTAYIA",
    "A4G:K2A",
    { flank: 1 },
    [0, 5],
    "MATGY",
    [
      [2, 5],
      [2, 5],
    ],
  ],
  [
    "one that changes nothing",
    esm2,
    "MKT",
    "K2K",
    {},
    [0, 3],
    "MKT",
    [
      [5, 5],
      [5, 5],
    ],
  ],
  [
    "a flank past the end",
    nucel,
    "AAACCCGGG",
    { position: 7, ref: "G", alt: "T" },
    { flank: 4 },
    [3, 9],
    "CCCGTG",
    [
      [2, 3],
      [2, 3],
    ],
  ],
  [
    "a deletion that shifts k-mers",
    nucel,
    "AAACGTACGTTT",
    { position: 3, ref: "CG", alt: "C" },
    {},
    [0, 12],
    "AAACTACGTTT",
    [
      [2, 5],
      [2, 6],
    ],
  ],
  [
    "an insertion in a repeat",
    nucel,
    "AAAAAA",
    { position: 3, ref: "", alt: "AAA" },
    {},
    [0, 6],
    "AAAAAAAAA",
    [
      [3, 3],
      [3, 4],
    ],
  ],
  [
    "a soft-masked reference",
    nucel,
    "aaaccc",
    { position: 3, ref: "C", alt: "T" },
    { flank: 0 },
    [3, 4],
    "T",
    [
      [1, 2],
      [1, 2],
    ],
  ],
]) {
  test(`encodeVariant: ${name}`, () => {
    const expected = {
      start,
      end,
      ref: { ids: tokenizer.encode(sequence.slice(start, end)), changed: changed[0] },
      alt: { ids: tokenizer.encode(alt), changed: changed[1] },
    };
    assert.deepEqual(tokenizer.encodeVariant(sequence, variant, options), expected);
    assert.deepEqual(tokenizer.encodeVariant(bytesOf(sequence), variant, options), expected);
  });
}

test("it takes the encode options, and a mask counts from the start of the sequence", () => {
  const options = { flank: 2, mask: [4, 6], addSpecialTokens: false };
  const { ref, alt } = esm2.encodeVariant("MKTAYIAK", { position: 4, ref: "Y", alt: "GG" }, options);
  assert.deepEqual(ref.ids, esm2.encode("TA<mask>I<mask>", { addSpecialTokens: false }));
  assert.deepEqual(alt.ids, esm2.encode("TA<mask><mask>I<mask>", { addSpecialTokens: false }));
  assert.throws(() => esm2.encodeVariant("MKTAY", "A4J", { flank: 1, strict: true }), {
    ...failure("lossy", /^alt, counting from position 3: "J" at position 2/),
    offset: 3,
  });
});

test("a variant that does not fit its sequence is refused", () => {
  for (const [variant, code, message] of [
    ["T2A", "invalid-input", /"T" at position 2, but the sequence has "K"/],
    ["K9A", "invalid-input", /the sequence ends at 3/],
    ["K2A:K2G", "invalid-input", /twice/],
    ["K0A", "invalid-input", /not a substitution/],
    ["", "invalid-input", /not a substitution/],
    [{ position: -1, ref: "M", alt: "A" }, "invalid-argument", /position/],
    [{ position: 0, ref: "M" }, "invalid-argument", /all three/],
    [undefined, "invalid-argument", /the variant must be/],
  ])
    assert.throws(() => esm2.encodeVariant("MKT", variant), failure(code, message));
  assert.throws(
    () => esm2.encodeVariant("MKT", "K2A", { flank: 0, mask: [0] }),
    failure("invalid-argument", /outside the stretch/),
  );
});
