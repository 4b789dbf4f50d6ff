// A long record is inspected in pieces, which are made small here. It must give what the library gives for the whole.
import assert from "node:assert/strict";
import { test } from "node:test";
import { encodeLong } from "../../js/dist/cli/long-record.js";
import { loadQuietly } from "../support/fixtures.js";
import { seeded } from "../support/random.js";
import { bpe, tokenizerJson } from "../support/small-models.js";
import { scitok } from "./support.js";

const random = seeded(8);
const bases = (length) => random.text("ACGT", length);
const PIECE = 4096;
// One run of unknown letters lies across the end of the first piece, and one is longer than a piece.
const SEQUENCE = `${bases(100)}J${bases(3800)}${"J".repeat(301)}${bases(5003)}${"J".repeat(9000)}${bases(20_000)}J${bases(77)}`;

const learned = (sections) => [
  { "tokenizer.json": tokenizerJson({ model: bpe([`▁${bases(300)}`], 40, { fuse_unk: true }), ...sections }) },
  { kind: "dna" },
];

const MODELS = {
  "k-mers that do not overlap": ["nucel", { k: 6 }],
  "k-mers that overlap": ["dnabert", {}],
  "one token for a run of unknowns": ["nucleotide-transformer-v2", {}],
  BPE: learned({}),
  "BPE with a prefix, which no piece can reproduce": learned({ normalizer: { type: "Prepend", prepend: "▁" } }),
};

function run(tokenizer, settings) {
  const notices = [];
  const parts = [
    ...encodeLong(tokenizer, SEQUENCE, { common: {}, ...settings }, (notice) => notices.push(notice), PIECE),
  ];
  return { parts, notices };
}

function unknownIn(notices) {
  const isUnknown = new Uint8Array(SEQUENCE.length);
  for (const { code, start, end } of notices) if (code === "unknown") isUnknown.fill(1, start, end);
  return Buffer.from(isUnknown);
}

for (const [name, [source, options]] of Object.entries(MODELS)) {
  test(name, async () => {
    const tokenizer = await loadQuietly(source, options);
    const whole = tokenizer.inspect(SEQUENCE);
    const plain = run(tokenizer, {});
    assert.deepEqual(plain.parts, [{ ids: whole.ids }]);
    assert.ok(unknownIn(plain.notices).equals(unknownIn(whole.notices)));
    const lastUnknown = ({ notices }) => notices.findLast(({ code }) => code === "unknown");
    assert.deepEqual(lastUnknown(plain), lastUnknown(whole));
    assert.equal(plain.notices.at(-1).code, whole.notices.at(-1).code);

    const windows = [...tokenizer.encodeWindows(SEQUENCE, { maxLength: 500, stride: 71 })];
    assert.deepEqual(run(tokenizer, { maxLength: 500, windows: { stride: 71 } }).parts, windows);

    const cut = run(tokenizer, { maxLength: 500 });
    const expected = tokenizer.inspect(SEQUENCE, { maxLength: 500 });
    const places = ({ notices }) => notices.map(({ code, start, end }) => [code, start, end]);
    assert.deepEqual([cut.parts, places(cut)], [[{ ids: expected.ids }], places(expected)]);
  });
}

test("the command names a loss far into a long record by its place in the whole", async () => {
  const { status, stderr } = await scitok("encode -m nucel --set k=6 --windows --strict", {
    input: `>chr\n${bases(1000).repeat(2200)}J\n`,
  });
  assert.equal(status, 1);
  assert.match(stderr, /record 1 \("chr"\): "J" at position 2,200,001:/);
});
