import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { exportTokenizer, trainTokenizer } from "scitok/train";
import { failure } from "../support/fixtures.js";
import { seeded } from "../support/random.js";
import { fastaOf, learnedBy, recordsOf, SPECIAL_TOKENS, train } from "./support.js";

const random = seeded(2);
const GENOME = random.text("ACGT", 200_000);
const PROTEIN = "MALWMRLLPLLALLALWGPDPAAAFVNQHLCGSHLVEALYLVCGERGFFYTPKT";
const tokensOf = (tokenizer, text) => tokenizer.inspect(text).tokens.join(" ");

test("every form of one input gives the same files", async () => {
  const reads = [GENOME.slice(0, 900), GENOME.slice(900, 3000)];
  async function* streamOf(items) {
    yield* items;
  }
  const sources = [
    new Blob([fastaOf(reads)]),
    gzipSync(fastaOf(reads.map((read) => `NN${read.toLowerCase()}--`))),
    reads.map((read) => new Blob([`@r\n${read}\n+\n${"I".repeat(read.length)}\n`])),
    new Blob([`id,sequence\na,${reads[0].toLowerCase()}\nb,${reads[1]}\n`]),
    new Blob([fastaOf([reads.join("N")])]).stream(),
    streamOf([fastaOf(reads)]),
    streamOf(recordsOf(reads)),
  ];
  const expected = exportTokenizer(await train(reads, { vocabSize: 64 }));
  for (const [index, source] of sources.entries())
    assert.deepEqual(exportTokenizer(await trainTokenizer(source, { vocabSize: 64 })), expected, `source ${index}`);
});

test("kmers has every k-mer, and single letters for what is left", async () => {
  const dna = await train([GENOME.slice(0, 30)], { method: "kmers", k: 3 });
  assert.equal(dna.vocabSize, 5 + 4 + 64);
  assert.equal(tokensOf(dna, "AAANCGTTT[MASK]G"), "[CLS] AAA [UNK] CGT T T [MASK] G [SEP]");
  const protein = await train([PROTEIN], { method: "kmers", k: 2 });
  assert.equal(tokensOf(protein, "WWM"), "[CLS] WW M [SEP]");
  assert.equal((await train(["ACGU"], { method: "kmers", k: 1 })).vocabSize, 9);
});

test("atoms are ordered by use, and a size leaves out the rarest bracket atoms", async () => {
  const molecules = ["CCCl", "C[NH3+].[Cl-]", "CC[NH3+]"];
  const all = await train(molecules, { method: "atoms" });
  assert.deepEqual(learnedBy(all).tokens, [...SPECIAL_TOKENS, "C", "[NH3+]", ".", "Cl", "[Cl-]"]);
  const few = await train(molecules, { method: "atoms", vocabSize: 9 });
  assert.equal(tokensOf(few, "Cl.[Cl-]x"), "[CLS] Cl . [UNK] [UNK] [SEP]");
});

test("past maxLetters the sample is even, and depends on the seed alone", async () => {
  const options = { vocabSize: 300, maxLetters: 20_000, kind: "dna" };
  // Only one fifth of the record has bases, so the letters learned from are its share of the sample: 10 blocks of 400.
  for (let fifth = 0; fifth < 5; fifth++) {
    const record = ("N".repeat(40_000 * fifth) + GENOME.slice(0, 40_000)).padEnd(200_000, "N");
    const { trainedLetters } = (await train([record], options)).training;
    assert.ok(Math.abs(trainedLetters - 4000) <= 400, `fifth ${fifth} has ${trainedLetters}`);
  }

  const [first, again, other] = await Promise.all([1, 1, 2].map((seed) => train([GENOME], { ...options, seed })));
  const { sampled, letters, trainedLetters } = first.training;
  assert.deepEqual([sampled, letters, trainedLetters], [true, 200_000, 20_000]);
  assert.deepEqual(exportTokenizer(first), exportTokenizer(again));
  assert.notDeepEqual(learnedBy(first), learnedBy(other));
  assert.equal((await train([GENOME], { ...options, maxLetters: 200_000 })).training.sampled, false);
});

test("the curve foretells letters per token on new input", async () => {
  const fresh = random.text("ACGT", 50_000);
  const { curve, heldOutLetters } = (await train([GENOME], { vocabSize: 3000 })).training;
  assert.equal(heldOutLetters, 20_000);
  assert.deepEqual(
    curve.map(({ vocabSize }) => vocabSize),
    [16, 32, 64, 128, 256, 512, 1024, 2048, 3000],
  );
  for (const { vocabSize, lettersPerToken, rareShare } of [curve[2], curve.at(-1)]) {
    const tokenizer = await train([GENOME], { vocabSize });
    assert.ok(Math.abs(fresh.length / (tokenizer.encode(fresh).length - 2) / lettersPerToken - 1) < 0.02);
    assert.equal(tokenizer.training.rareShare, rareShare);
  }
});

test("a token that later merges swallow is counted as rare", async () => {
  const { training } = await train(Array(10).fill("abc"), { vocabSize: 20, kind: "text" });
  assert.deepEqual(training.curve, [{ vocabSize: 10, lettersPerToken: 3, rareShare: 4 / 5 }]);
  assert.equal(training.heldOutLetters, 0);
});

test("progress rises, and an abort from another task ends the training", async () => {
  const seen = [];
  await train([GENOME], { vocabSize: 500, onProgress: (progress) => seen.push(progress) });
  assert.deepEqual([...new Set(seen.map(({ phase }) => phase))], ["reading", "merging", "measuring"]);
  const rates = seen.filter(({ phase }) => phase === "merging").map(({ lettersPerToken }) => lettersPerToken);
  assert.ok(rates.length > 10 && rates.every((rate, i) => rate >= (rates[i - 1] ?? 1)));
  assert.deepEqual([seen.at(-1).letters, seen.at(-1).vocabSize], [200_000, 500]);

  function* endless() {
    for (;;) yield { sequence: GENOME };
  }
  const controller = new AbortController();
  setTimeout(() => controller.abort());
  await assert.rejects(trainTokenizer(endless(), { vocabSize: 500, signal: controller.signal }), {
    name: "AbortError",
  });

  const merging = new AbortController();
  const onProgress = ({ phase }) => phase === "merging" && merging.abort();
  await assert.rejects(train([GENOME], { vocabSize: 500, signal: merging.signal, onProgress }), { name: "AbortError" });
});

test("mixed kinds are refused with the record, unless a kind is chosen", async () => {
  const mixed = () => new File([fastaOf([PROTEIN, "GATA", GENOME.slice(0, 99), PROTEIN])], "chains.fa");
  await assert.rejects(
    trainTokenizer(mixed(), { vocabSize: 50 }),
    failure("invalid-input", /^chains.fa: record "r3" is DNA/),
  );
  const { training } = await trainTokenizer(mixed(), { vocabSize: 50, kind: "protein" });
  assert.deepEqual([training.records, training.skipped], [4, 1]);
  const rna = GENOME.slice(0, 99).replaceAll("T", "U");
  await assert.rejects(train([GENOME, rna], { vocabSize: 50 }), failure("invalid-input", /record 2 is RNA/));
  assert.deepEqual(learnedBy(await train([GENOME, rna], { vocabSize: 9, kind: "rna" })).tokens.slice(5), [..."ACGU"]);
  await assert.rejects(train([PROTEIN], { vocabSize: 50, kind: "dna" }), failure("invalid-input", /cannot be DNA/));
  await assert.rejects(train([PROTEIN], { method: "atoms" }), failure("invalid-input", /cannot be a SMILES/));
});

test("other bad input is refused with its cause", async () => {
  const cases = [
    [[], { vocabSize: 50 }, "invalid-input", /no sequence/],
    [["NNNNNNNN"], { vocabSize: 50 }, "invalid-input", /no bases/],
    [[GENOME], { vocabSize: 8 }, "invalid-argument", /4 letters and the special tokens need a vocabulary of 9/],
    [[GENOME], {}, "invalid-argument", /needs vocabSize/],
    [[GENOME], { vocabSize: 50, k: 3 }, "invalid-argument", /go together/],
    [[GENOME], { method: "kmers", k: 6, vocabSize: 4096 }, "invalid-argument", /vocabulary of 4,105/],
    [[PROTEIN], { method: "kmers", k: 6 }, "limit", /over the limit/],
    [["A".repeat(2 ** 22)], { vocabSize: 50 }, "limit", /pass vocabSize: 26 or less/],
    [[GENOME], { vocab_size: 50 }, "invalid-argument", /nearest is "vocabSize"/],
  ];
  for (const [sequences, options, code, message] of cases)
    await assert.rejects(train(sequences, options), failure(code, message));
  await assert.rejects(trainTokenizer(new Blob([]), { vocabSize: 50 }), failure("invalid-input"));
  await assert.rejects(trainTokenizer(7, { vocabSize: 50 }), failure("invalid-argument"));
  await assert.rejects(trainTokenizer([{ text: "ACGT" }], { vocabSize: 50 }), failure("invalid-argument"));
});
