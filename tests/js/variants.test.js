import assert from "node:assert/strict";
import { test } from "node:test";
import { failure, loadQuietly } from "../support/fixtures.js";
import { seeded } from "../support/random.js";
import { tokenizerJson } from "../support/small-models.js";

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
    ...failure("lossy", /^alt: "J" at position 4/),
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

const PROTEIN = "MKTAYIAKQR";
const BASES = "ACGTTGCAAC";
const letters = await loadQuietly("hyenadna");
const altOf = (tokenizer, ...call) => tokenizer.decode(tokenizer.encodeVariant(...call).alt.ids);

test("HGVS and the common notations give the sequence that they describe", () => {
  for (const [tokenizer, sequence, cases] of [
    [
      esm2,
      PROTEIN,
      {
        k2a: "MATAYIAKQR",
        "K2A, A4G": "MATGYIAKQR",
        "K2A A4G": "MATGYIAKQR",
        Lys2Ala: "MATAYIAKQR",
        "p.Thr3Ala": "MKAAYIAKQR",
        "NP_1.1:p.(Thr3Ala)": "MKAAYIAKQR",
        "p.T3del": "MKAYIAKQR",
        "p.Lys2_Ala4del": "MYIAKQR",
        "p.Lys2_Thr3insGlySer": "MKGSTAYIAKQR",
        "p.Lys2_Thr3dup": "MKTKTAYIAKQR",
        "p.Arg10dup": "MKTAYIAKQRR",
        "p.Met1_Lys2delinsTrp": "WTAYIAKQR",
        "p.[Lys2Ala;Ile6del]": "MATAYAKQR",
        "p.Thr3=": PROTEIN,
        "p.(=)": PROTEIN,
      },
    ],
    [
      letters,
      BASES,
      {
        "g.3G>T": "ACTTTGCAAC",
        "3 g>t": "ACTTTGCAAC",
        "3 G T": "ACTTTGCAAC",
        "3:GT:G": "ACGTGCAAC",
        "3 GT>-": "ACTGCAAC",
        "3 G>del": "ACTTGCAAC",
        "3 ->AA": "ACAAGTTGCAAC",
        "g.10del": "ACGTTGCAA",
        "g.1_3delACG": "TTGCAAC",
        "n.2_3insTT": "ACTTGTTGCAAC",
        "g.2_3dup": "ACGCGTTGCAAC",
        "m.2_4delinsA": "AATGCAAC",
        "g.2delCinsGG": "AGGGTTGCAAC",
        "g.[9A>G;1del]": "CGTTGCAGC",
        "g.2_5=": BASES,
      },
    ],
  ]) {
    for (const [variant, expected] of Object.entries(cases)) {
      assert.equal(altOf(tokenizer, sequence, variant), expected, variant);
      assert.equal(altOf(tokenizer, bytesOf(sequence), variant), expected, variant);
    }
  }
});

test("what a notation cannot say of this sequence is refused by name", () => {
  for (const [tokenizer, variant, code, message] of [
    [letters, "c.1A>G", "unsupported", /needs a transcript/],
    [letters, "NM_1.2(X):c.1A>G", "unsupported", /needs a transcript/],
    [letters, "n.2+1G>A", "unsupported", /needs a transcript/],
    [letters, "p.Thr5Ala", "invalid-input", /is a variant of a protein/],
    [letters, "g.2_5insA", "invalid-input", /not a substitution or an indel/],
    [letters, "g.5_2del", "invalid-input", /not a substitution or an indel/],
    [letters, "g.2_4delCG", "invalid-input", /not a substitution or an indel/],
    [letters, "g.2_4inv", "invalid-input", /not a substitution or an indel/],
    [letters, "3 G>dup", "invalid-input", /not a substitution or an indel/],
    [letters, "g.2_3delCC", "invalid-input", /the sequence has "CG"/],
    [letters, "g.9_11del", "invalid-input", /the sequence ends at 10/],
    [letters, "g.[2_4del;3G>A]", "invalid-input", /position 3 twice/],
    [esm2, "g.2K>A", "invalid-input", /is a variant of bases/],
    [esm2, "p.Lys2_Ala3del", "invalid-input", /"A" at position 3, but the sequence has "T"/],
    [esm2, "p.Lys2ArgfsTer5", "unsupported", /frameshift/],
    [esm2, "p.Ala7Ter", "lossy", /a stop at position 7/],
  ])
    assert.throws(
      () => tokenizer.encodeVariant(tokenizer === esm2 ? PROTEIN : BASES, variant),
      failure(code, message),
      variant,
    );
});

test("a notation counts letters, from firstPosition, whatever lies between them", () => {
  for (const text of ["MKTAY\nAAKQR", "  1 mktay\r\n  6 aakqr\n"]) {
    assert.equal(altOf(esm2, text, "A7G", { clean: true }), "MKTAYAGKQR");
    assert.equal(altOf(esm2, text, "p.Tyr5_Ala6del", { clean: true, flank: 2 }), "TAAK");
    assert.equal(altOf(esm2, text, "A6G", { clean: true, length: 4 }), "AYGA");
  }
  assert.equal(altOf(esm2, "MKT", "K320A", { firstPosition: 319 }), "MAT");
  assert.equal(altOf(esm2, "MKT", "M0A", { firstPosition: 0 }), "AKT");
  assert.throws(() => altOf(esm2, "MKT", "K2A", { firstPosition: 319 }), failure("invalid-input", /starts at 319/));
});

test("a change that the ids would not show is lossy", () => {
  for (const [sequence, variant, options, message] of [
    [PROTEIN, "K8A", { maxLength: 5 }, /cuts off the change at position 8/],
    [PROTEIN, "K2A:K8A", { maxLength: 5 }, /cuts off the change at position 8/],
    [PROTEIN, "K2A", { maxLength: 5, truncationSide: "left" }, /cuts off the change at position 2/],
    [PROTEIN, "M1A:R10A", { length: 4 }, /does not lie within 4 letters/],
    ["MKTAY", "Y5*", { clean: true, flank: 0 }, /a stop/],
  ])
    assert.throws(() => esm2.encodeVariant(sequence, variant, options), failure("lossy", message), variant);
  assert.equal(altOf(esm2, PROTEIN, "T3A", { maxLength: 5 }), "MKA");
});

test("with a length, both alleles are plain slices from one start, at a record's ends too", () => {
  const random = seeded(5);
  for (let i = 0; i < 2000; i++) {
    const sequence = random.text("ACGT", 1 + random.below(30));
    const position = random.below(sequence.length);
    const ref = sequence.slice(position, position + 1 + random.pick([0, 0, 2, 9]));
    const alt = random.text("ACGT", 1 + random.pick([0, 0, 2, 9]));
    const length = 1 + random.below(24);
    const changed = sequence.slice(0, position) + alt + sequence.slice(position + ref.length);
    let start = position - Math.floor(length / 2);
    while (start > 0 && (start + length > sequence.length || start + length > changed.length)) start--;
    start = Math.max(0, start);
    const result = letters.encodeVariant(sequence, { position, ref, alt }, { length });
    assert.deepEqual(
      [result.start, result.end, letters.decode(result.ref.ids), letters.decode(result.alt.ids)],
      [
        start,
        Math.min(sequence.length, start + length),
        ...[sequence, changed].map((all) => all.slice(start, start + length)),
      ],
    );
  }
});

test("a length that does not suit the model is refused, with the nearest that does", async () => {
  const variant = { position: 0, ref: "A", alt: "C" };
  for (const [name, length, nearest] of [
    ["generator", 1001, 1002],
    ["generator", 2, 6],
    ["generator", 200_000, 6 * 16_383],
    ["nucleotide-transformer-v3", 1000, 1024],
    ["enformer", 200_000, 196_608],
    ["esm2", 2000, 1022],
  ]) {
    const tokenizer = await loadQuietly(name);
    assert.throws(
      () => tokenizer.encodeVariant("AAAAAA", variant, { length }),
      failure("invalid-argument", new RegExp(`length: ${nearest}$`)),
    );
    assert.equal(tokenizer.encodeVariant("A".repeat(200_000), variant, { length: nearest }).end, nearest);
  }
  assert.equal(nucel.encodeVariant(BASES, variant, { length: 4 }).end, 4);
  assert.throws(
    () => nucel.encodeVariant(BASES, variant, { length: 4, flank: 1 }),
    failure("invalid-argument", /not both/),
  );
});

test("offsets place each token, and changes leave out the tokens between two far changes", async () => {
  const vocab = Object.fromEntries(["A", "C", "G", "T", "AC", "GT", "ACGT"].map((token, id) => [token, id]));
  const model = { type: "BPE", vocab, merges: ["A C", "G T", "AC GT"] };
  const bpe = await loadQuietly({ "tokenizer.json": tokenizerJson({ model }) }, { kind: "dna" });
  const { ref, alt } = bpe.encodeVariant("ACGT".repeat(6), "g.[6C>A;20del]", { offsets: true, flank: 5 });
  assert.deepEqual([...alt.ids], [6, 0, 0, 5, 6, 6, 4, 2, 6]);
  assert.deepEqual(
    [ref.changes, alt.changes],
    [
      [
        [1, 2],
        [4, 5],
      ],
      [
        [1, 4],
        [6, 8],
      ],
    ],
  );
  assert.deepEqual([...alt.offsets.subarray(12)], [16, 18, 18, 19, 19, 23]);
  const flanked = esm2.encodeVariant(PROTEIN, "Y5A", { offsets: true, flank: 1 });
  assert.deepEqual([...flanked.ref.offsets], [0, 0, 3, 4, 4, 5, 5, 6, 0, 0]);
});
