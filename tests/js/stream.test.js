// A long input goes through the core in chunks. No id, window, notice or error may depend on their size.
import assert from "node:assert/strict";
import { test } from "node:test";
import { listPresets } from "scitok";
import { ALONE } from "../../js/dist/engine/inputs.js";
import { withFlags } from "../../js/dist/engine/results.js";
import { Stream, streamSizes } from "../../js/dist/engine/stream.js";
import { Flag, RowField, RowNoticeField } from "../support/boundary.js";
import { requestFor, windowRequestFor } from "../../js/dist/tokenizer/request.js";
import { CoreBackedTokenizer } from "../../js/dist/tokenizer/tokenizer.js";
import { failure, loadQuietly } from "../support/fixtures.js";
import { seeded } from "../support/random.js";
import { addedToken, bpe, tokenizerJson } from "../support/small-models.js";

const ROUNDS = 12;
const USUAL_SIZES = { ...streamSizes };

function withSizes(sizes, run) {
  Object.assign(streamSizes, sizes);
  try {
    return run();
  } finally {
    Object.assign(streamSizes, USUAL_SIZES);
  }
}

const tinySizes = (random) => ({ chunk: 1 + random.below(200), part: 1 + random.below(300), longest: 0 });

function outcome(run) {
  try {
    return run();
  } catch (error) {
    if (error.name !== "ScitokError") throw error;
    return { code: error.code, message: error.message, offset: error.offset };
  }
}

function genomeModel(sections, fields) {
  const random = seeded(3);
  const words = Array.from({ length: 300 }, () => random.text(["A", "A", "AAAA", "C", "G", "T", "TG"], 12));
  const model = bpe(words, 120, { alphabet: ["[UNK]", "[MASK]", "-"], ...fields });
  return {
    "tokenizer.json": tokenizerJson({ model, added_tokens: [addedToken("[MASK]", { lstrip: true })], ...sections }),
  };
}

const SUBJECTS = [
  ...listPresets()
    .filter(({ name, kind, needsFiles }) => !needsFiles && name !== "custom" && /^(dna|rna|protein)$/.test(kind))
    .map(({ name }) => [name, name, {}]),
  ["nucel at k = 6", "nucel", { k: 6 }],
  ["k-mers that overlap", "omnigenome-kmer", { k: 4, overlap: 2 }],
  ["BPE over words", genomeModel({ pre_tokenizer: { type: "Whitespace" } }, { unk_token: "[UNK]" }), { kind: "dna" }],
  ["BPE that drops", genomeModel({}, {}), { kind: "dna" }],
  [
    "BPE with gaps",
    genomeModel(
      { normalizer: { type: "Replace", pattern: { Regex: "N{10,}" }, content: "-" } },
      { unk_token: "[UNK]", fuse_unk: true },
    ),
    { kind: "dna" },
  ],
  ["text, which is not cut", "tagged-text", {}],
];

/** Mostly the model's own tokens, and at times what real files and pastes hold. */
function drawText(random, tokenizer) {
  const tokens = Array.from({ length: tokenizer.vocabSize }, (_, id) => tokenizer.idToToken(id) ?? "");
  const own = tokens.filter((token) => /^[a-z]+$/i.test(token));
  const special = Object.values(tokenizer.specialIds).map((id) => tokenizer.idToToken(id));
  const faults = [
    ...special,
    ...["\n", " ", "12 ", "*", "J", ".", "é", "🧬", "\ud83e", "acgt", "U", "<ma", "[MA"],
    ...["N", "n", " ", "A", "j"].map((letter) => letter.repeat(1 + random.below(150))),
  ];
  const rate = random.pick([0, 0.002, 0.02, 0.2]);
  const length = random.below(random.pick([20, 1500, 3000]));
  return Array.from({ length }, () => random.pick(random.fraction() < rate ? faults : own)).join("");
}

const canClean = ({ kind }) => kind !== "text";

/** The results of a call, or of all the parts of a stream, as plain arrays. */
function gather(parts) {
  const all = { ids: [], offsets: [], places: [], rows: 0 };
  for (const { ids, offsets, places = [], rows } of parts) {
    all.ids.push(...ids);
    all.offsets.push(...offsets);
    all.places.push(...places);
    all.rows += rows.length / RowField.size;
  }
  return all;
}

/** The word that holds a notice's code ends in a byte of padding. */
const listed = (notices) =>
  Array.from(notices, (word, at) => (at % RowNoticeField.size === RowNoticeField.code ? word & 0xffffff : word));

/** As a record of a file goes, some of whose parts another thread has tokenized ahead. */
function inParts(handle, request, bytes, random) {
  const stream = new Stream(handle, request);
  function* parts() {
    for (let start = 0, end; start < bytes.length; start = end) {
      end = start + 1 + random.below(random.pick([30, 3000]));
      const withOverlap = bytes.subarray(Math.max(0, start - random.below(random.pick([10, 3000]))), end);
      const ahead = random.below(2) ? handle.encodeAhead(withOverlap, request) : undefined;
      yield* stream.push(bytes.subarray(start, end), ahead);
    }
    yield* stream.finish();
  }
  try {
    return { ...gather(parts()), notices: listed(stream.progress().notices) };
  } finally {
    stream.close();
  }
}

function atOnce(handle, request, bytes) {
  const encoded = handle.encode({ inputs: [bytes] }, request, ALONE);
  return { ...gather([encoded]), notices: listed(encoded.notices) };
}

for (const [seed, [name, source, load]] of SUBJECTS.entries()) {
  test(`${name}: tiny chunks give what the whole input gives`, async () => {
    const tokenizer = await loadQuietly(source, load);
    const { handle, model } = CoreBackedTokenizer.runnerOf(tokenizer);
    assert.equal(model.facts.lookahead !== undefined, canClean(tokenizer), "it is cut, if it reads sequences");
    const random = seeded(seed);
    for (let round = 0; round < ROUNDS; round++) {
      const text = drawText(random, tokenizer);
      const bytes = new TextEncoder().encode(text);
      if (random.below(8) === 0) bytes[random.below(bytes.length)] = 0xff;
      const clean = canClean(tokenizer) && random.below(3) === 0;
      const maxLength = 6 + random.below(random.pick([10, 600]));
      const stride = random.below(4);

      const input = random.pick([text, bytes]);
      const masks = tokenizer.specialIds.mask !== undefined && input.length > 0 && random.below(3) === 0;
      const mask = masks ? Array.from({ length: 20 }, () => random.below(input.length)) : undefined;
      const options = { clean, maxLength, stride, mask, offsets: true, strict: random.below(4) === 0 };
      const windows = () => outcome(() => [...tokenizer.encodeWindows(input, options)]);
      assert.deepEqual(withSizes(tinySizes(random), windows), windows(), `windows, round ${round}`);

      const truncationSide = random.pick(["left", "right"]);
      const cut = random.pick([{}, { maxLength, truncationSide }]);
      const strictly = () => outcome(() => tokenizer.encode(input, { clean, mask, strict: true, ...cut }));
      assert.deepEqual(withSizes(tinySizes(random), strictly), strictly(), `strict mode, round ${round}`);

      const shape = random.pick([
        requestFor(model, { clean }),
        windowRequestFor(model, { clean, maxLength, stride }).request,
        requestFor(model, { clean, maxLength, truncationSide }),
        requestFor(model, { clean, maxLength, truncationSide, truncation: false }),
      ]);
      const request = withFlags(shape, Flag.givesOffsets | Flag.givesNotices);
      assert.deepEqual(
        withSizes(tinySizes(random), () => outcome(() => inParts(handle, request, bytes, random))),
        outcome(() => atOnce(handle, request, bytes)),
        `a record, round ${round}`,
      );
    }
  });
}

test("BPE is not cut where a letter far ahead decides", async () => {
  // Each letter merges with the next, the last pair first, so the last letter decides how all others pair up.
  const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"];
  const merges = letters
    .slice(1)
    .map((letter, index) => [letters[index], letter])
    .reverse();
  const vocab = Object.fromEntries(
    [...letters, ...merges.map((pair) => pair.join(""))].map((token, id) => [token, id]),
  );
  const files = { "tokenizer.json": tokenizerJson({ model: { type: "BPE", vocab, merges } }) };
  const tokenizer = await loadQuietly(files, { kind: "protein" });
  const random = seeded(1);
  const text = Array.from({ length: 200 }, () => letters.slice(0, 51 + random.below(2)).join("")).join("");
  for (let round = 0; round < 20; round++) {
    const windows = withSizes(tinySizes(random), () => [...tokenizer.encodeWindows(text, { maxLength: 100 })]);
    assert.deepEqual(
      windows.flatMap(({ ids }) => [...ids]),
      [...tokenizer.encode(text)],
    );
  }
});

test("streamed windows throw from the call, can be read twice, and outlive their tokenizer and their input", async () => {
  const warnings = [];
  const nucel = await loadQuietly("nucel", { onWarning: ({ start }) => warnings.push(start) });
  const calm = await loadQuietly("calm");
  const bytes = new TextEncoder().encode(`${"ACGT".repeat(2000)}${"N".repeat(1000)}`);
  const expected = [...nucel.encodeWindows(bytes, { maxLength: 50 })];
  withSizes({ chunk: 64, part: 64, longest: 0 }, () => {
    assert.throws(() => nucel.encodeWindows(bytes, { strict: true }), { ...failure("lossy"), offset: 8000 });
    assert.throws(() => calm.encodeWindows(bytes, { maxLength: 50 }), { ...failure("invalid-input"), offset: 7998 });
    const windows = nucel.encodeWindows(bytes, { maxLength: 50 });
    nucel.dispose();
    bytes.fill(0);
    assert.deepEqual([...windows], expected);
    assert.deepEqual([...windows], expected);
  });
  assert.deepEqual(warnings, [8000, 8000]);
});
