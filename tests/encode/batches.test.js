// How the input is cut and shared out must not show. The references are the tokenizer, given each record whole, and
// the stream with batches that are larger than the input.
import assert from "node:assert/strict";
import { test } from "node:test";
import { encodeRecords, noticeLine, statsOf, writeJsonLines, writeNpy, writeParquet } from "scitok/io";
import { loadQuietly } from "../support/fixtures.js";
import { seeded } from "../support/random.js";
import { bpe, tokenizerJson } from "../support/small-models.js";
import { collector, fastaOf, fileOf, pretendWorkers, rowsOf } from "./support.js";

const learned = (model, sections) => ({
  "tokenizer.json": tokenizerJson({
    model: bpe([`▁${seeded(8).text("ACGT", 300)}`], 40, { fuse_unk: true, ...model }),
    ...sections,
  }),
});

const MODELS = {
  "single bases": { source: "nucel" },
  "k-mers that do not overlap": { source: "nucel", k: 6 },
  "k-mers that overlap": { source: "dnabert" },
  "one token for a run of unknowns": { source: "nucleotide-transformer-v2" },
  BPE: { source: learned() },
  "BPE that drops what it does not know": { source: learned({ unk_token: null }) },
  "BPE with a prefix": { source: learned({}, { normalizer: { type: "Prepend", prepend: "▁" } }) },
  "a model that refuses what it does not know": { source: learned({ unk_token: "<none>" }), refuses: true },
};

const WRITERS = {
  jsonl: (rows, open) => writeJsonLines(rows, open()),
  parquet: (rows, open) => writeParquet(rows, open()),
  npy: (rows, open) => writeNpy(rows, () => ({ write: open(), rewriteStart: open() })),
  rows: async (rows, open) => open()(Buffer.from(JSON.stringify(await rowsOf(rows)))),
  stats: async (rows, open) => open()(Buffer.from(JSON.stringify(await statsOf(rows)))),
};

const RUNS = [
  ["jsonl", {}],
  ["jsonl", { offsets: true }],
  ["jsonl", { maxLength: 40 }],
  ["jsonl", { windows: true, maxLength: 50, stride: 7, offsets: true, bothStrands: true }],
  ["npy", { windows: true, maxLength: 30, maxN: 0.2 }],
  ["npy", { offsets: true, keepCase: true, clean: true }],
  ["jsonl", { skipLossy: true, windows: true, maxLength: 64 }],
  ["jsonl", { strict: true, windows: true, maxLength: 64 }],
  ["parquet", { skipLossy: true, holdout: { test: 0.3 } }],
  ["jsonl", { windowBases: 700, stepBases: 650, offsets: true, skipLossy: true }],
  ["jsonl", { windowBases: 90, stepBases: 400, bothStrands: true, maxN: 0.5, holdout: { test: ["r3"] } }],
  ["npy", { windows: true, maxLength: 70, holdout: { test: ["r3"] } }],
  ["rows", { keepRefused: true, windows: true, maxLength: 90 }],
  ["rows", { keepRefused: true }],
  ["stats", {}],
];

function recordsFrom(random) {
  const run = () =>
    random.pick([
      () => random.upTo("ACGT", 20),
      () => random.upTo("ACGT", 900),
      () => random.upTo("ACGT", 5000),
      () => random.upTo("acgt", 200),
      () => random.upTo("ACGU", 30),
      () => random.pick(["A", "CA", "CAG"]).repeat(random.below(400)),
      () => (random.below(2) ? "" : random.pick(["N", "J", "-"]).repeat(random.pick([1, 2, 700]))),
    ])();
  return Array.from({ length: 16 }, (_, i) => ({
    id: `r${i}`,
    sequence: Array.from({ length: random.below(5) }, run).join(""),
  }));
}

/** All that a run leaves: its error, or else its files, notices and summary. */
async function outcomeOf(tokenizer, text, writer, options) {
  const [files, notices] = [[], []];
  const onNotice = (notice, record) => void notices.push(noticeLine(notice, record));
  const rows = encodeRecords(tokenizer, fileOf(text), { ...options, onNotice });
  try {
    await WRITERS[writer](rows, () => files[files.push(collector()) - 1].sink);
  } catch (error) {
    if (error.name !== "ScitokError") throw error;
    return { error: error.message, notices };
  }
  return { files: files.map((file) => file.bytes().toString("latin1")), notices, summary: rows.summary };
}

for (const [seed, [name, { source, k, refuses }]] of Object.entries(MODELS).entries()) {
  test(name, async () => {
    const random = seeded(seed);
    const tokenizer = await loadQuietly(source, { kind: "dna", ...(k && { k }) });
    const tiny = () => ({ batchLetters: random.pick([16, 61, 256, 3000]) });

    for (const [i, [writer, options]] of RUNS.entries()) {
      // Each fourth file is broken near its end, which may or may not be its first fault.
      // Windows of bases leave as they fill, with their notices, so there the broken record has none.
      const fault = (seed + i) % 4 === 0 ? `>bad\n${options.windowBases ? "" : "J"}${"A".repeat(5000)}\n\x01\n` : "";
      const text = fastaOf(recordsFrom(random)) + fault;
      const expected = await outcomeOf(tokenizer, text, writer, { ...options, batchLetters: 2 ** 24 });
      if (!refuses && !options.strict) assert.equal(expected.error === undefined, fault === "", expected.error);
      for (const tuning of [tiny(), { ...tiny(), workers: pretendWorkers(tokenizer) }]) {
        const outcome = await outcomeOf(tokenizer, text, writer, { ...options, ...tuning });
        assert.deepEqual(outcome, expected, `${JSON.stringify(options)} in batches of ${tuning.batchLetters}`);
      }
    }
    if (refuses) return;

    const records = recordsFrom(random);
    const stream = (options) => encodeRecords(tokenizer, fileOf(fastaOf(records)), { ...options, ...tiny() });
    assert.deepEqual(
      await rowsOf(stream()),
      await rowsOf(
        records.map(({ id, sequence }) => {
          const { ids, notices } = tokenizer.inspect(sequence.toUpperCase(), { asMeant: true });
          return { id, ids, notices };
        }),
      ),
    );
    const shape = { maxLength: 50, stride: 7 };
    assert.deepEqual(
      (await rowsOf(stream({ windows: true, ...shape }))).map(({ id, start, end, ids }) => [id, start, end, ids]),
      records.flatMap(({ id, sequence }) =>
        Array.from(tokenizer.encodeWindows(sequence, { ...shape, clean: true }), (w) => [
          id,
          w.start,
          w.end,
          [...w.ids],
        ]),
      ),
    );
  });
}
