// Right by default: a call gives the authors' ids, or refuses input that is lost for how it is written.
import assert from "node:assert/strict";
import { test } from "node:test";
import { listPresets, loadTokenizer } from "scitok";
import { failure, loadQuietly } from "../support/fixtures.js";
import { loadPreset } from "../support/presets.js";
import { PROSE, seeded, SMILES_PARTS } from "../support/random.js";
import { tokenizerJson } from "../support/small-models.js";

const CASES = Number(process.env.SCITOK_CASES ?? 200);
const CLEAN = { clean: true };
const TPM = { unit: "tpm" };
const GENES = 19062;

/** TPM that span five orders of magnitude, as a tissue's do. */
function tissue() {
  const random = seeded(3);
  const values = Array.from({ length: GENES }, () => 10 ** (5 * random.fraction() ** 3));
  const sum = values.reduce((total, value) => total + value);
  return values.map((value) => (1e6 * value) / sum);
}
const logarithms = (values) => values.map((value) => Math.log10(1 + value));

function outcome(call) {
  try {
    return { ids: [...call()] };
  } catch (error) {
    if (error.name !== "ScitokError") throw error;
    return { error };
  }
}

const CALLS = {
  encode: (tokenizer, input, options) => tokenizer.encode(input, options),
  encodeBatch: (tokenizer, input, options) => tokenizer.encodeBatch([input], options),
  encodeTensors: (tokenizer, input, options) => tokenizer.encodeTensors([input], options),
};

for (const [name, input, options, cause, fix, meant] of [
  ["esm2", "MKtay", {}, "letter-case", CLEAN, "MKTAY"],
  ["esm2", "mkjay", {}, "letter-case", CLEAN, "MKJAY"],
  ["esm2", "MKTAY*", {}, "stop", CLEAN, "MKTAY"],
  ["esm2", "MKTAY.\n", {}, "stop", CLEAN, "MKTAY"],
  ["tranception", "MKTAY.", {}, "stop", CLEAN, "MKTAY"],
  ["esm2", "1 MKTAY", {}, "digit", CLEAN, "MKTAY"],
  ["esmc", "MK\nJAY", {}, "white-space", CLEAN, "MKJAY"],
  ["protbert", "MKu", {}, "letter-case", CLEAN, "MKU"],
  ["rna-fm", "ACGT", {}, "t-or-u", CLEAN, "ACGU"],
  ["enformer", "ACGU", {}, "t-or-u", CLEAN, "ACGT"],
  ["dnabert", "ACGTACgtnACGTAC", {}, "letter-case", CLEAN, "ACGTACGTNACGTAC"],
  ["generator", "ACGT\nACGTACGT", {}, "white-space", CLEAN, "ACGTACGTACGT"],
  ["nucleotide-transformer-v2", "ACGTACGT\nACGT", {}, "white-space", CLEAN, "ACGTACGTACGT"],
  ["nucleotide-transformer-v2", "ACGTNACGTA CGTACGTACG", {}, "white-space", CLEAN, "ACGTNACGTACGTACGTACG"],
  ["evo2", "ACGT\nACGT", {}, "not-sequence", CLEAN, "ACGTACGT"],
  ["evo2", "ACGTACGTAC11", {}, "digit", CLEAN, "ACGTACGTAC"],
  ["saprot", "MKTAY", {}, "spelling", CLEAN, "M#K#T#A#Y#"],
  ["saprot", "MdK\nvT", {}, "spelling", CLEAN, "MdKvT#"],
  ["saprot", "mktay", {}, "spelling"],
  ["glm2", "<+>mklay", {}, "letter-case"],
  ["esm2", ">insulin\nMALW", {}, "fasta-title"],
  ["esm2", ">insulin\nMALW", CLEAN, "fasta-title"],
  ["esm2", ">insulin MALW", CLEAN, "fasta-title"],
  ["esm2", "\ufeff>insulin\nMALW", CLEAN, "fasta-title"],
  ["nucel", "@read\nACGT\n+\nGGCA", CLEAN, "fasta-title"],
  ["esm2", "MALW\n>B\nMK", CLEAN, "fasta-title"],
  ["evo2", "\n>chr1\nACGT", CLEAN, "fasta-title"],
  ["esm2", "Met Lys Thr", CLEAN, "three-letter-codes"],
  ["esm2", "MET-LYS-THR-ALA", {}, "three-letter-codes"],
  ["esm2", "MetLys", {}, "three-letter-codes"],
  ["esm2", "H-Met-Lys-OH", CLEAN, "three-letter-codes"],
  ["esm2", "Ac-Asx-Glx-Lys-NH2", CLEAN, "three-letter-codes"],
  ["dnabert", "GATTAC ATTACA TTACAG", {}, "already-kmers"],
  ["nucleotide-transformer-v2", "GATTAC ATTACA TTACAG", {}, "already-kmers"],
  ["esm2", "MKTAYIAKQR", { mask: [8], maxLength: 6 }, "mask-cut"],
  ["esm2", "MKTAYIAK<mask>R", { maxLength: 6 }, "mask-cut"],
  ["esm2", "M<mask>TAYIAKQR", { maxLength: 6, truncationSide: "left" }, "mask-cut"],
  ["esm2", "MKTAYIAK<mask>R", { mask: [1], maxLength: 6 }, "mask-cut"],
  ["esm2", "MK", { pair: "TAYIAK<mask>", maxLength: 8 }, "mask-cut"],
  ["esm2", `${"A".repeat(5e6)}<mask>A`, { maxLength: 6 }, "mask-cut"],
  ["esm2", "M K", { mask: [1] }, "mask-uncovered"],
  ["esm2", "M k", { mask: [1] }, "mask-uncovered"],
  ["esm2", "MK[MASK]AY", {}, "mask-as-text"],
  ["rinalmo", "AC<mask>GU", {}, "mask-as-text"],
  ["chemformer", "C<MASK>C", {}, "mask-as-text"],
  ["smiles", "C[MASK]C", {}, "mask-as-text"],
  ["smiles", "[K+].C<Mask>C", {}, "mask-as-text"],
  ["bulkrnabert", [1, 2, 3], {}, "value-count"],
  ["bulkrnabert", tissue(), {}, "above-bins", TPM, logarithms(tissue())],
  ["bulkrnabert", logarithms(tissue()), TPM, "not-tpm"],
  ["bulkrnabert", tissue().map((value) => Math.round(30 * value)), TPM, "not-tpm"],
  ["bulkrnabert", tissue().map((value) => Math.round(30 * value)), {}, "above-bins"],
  ["binned", [0.5, -1.5, -0.2], {}, "below-bins"],
]) {
  test(`${name} refuses ${JSON.stringify(input).slice(0, 24)} with ${JSON.stringify(options)}: ${cause}`, async () => {
    const [tokenizer, verbatim] = [await loadPreset(name), await loadPreset(name, { verbatim: true })];
    const calls = { ...CALLS };
    if (!options.maxLength)
      calls.encodeWindows = (_, text) => tokenizer.encodeWindows(text, { ...options, maxLength: 64 });
    for (const call of Object.values(calls)) {
      const { error } = outcome(() => [call(tokenizer, input, options)]);
      assert.deepEqual([error?.code, error?.notice.cause, error?.fix], ["lossy", cause, fix]);
    }
    if (fix) assert.deepEqual(tokenizer.encode(input, fix), verbatim.encode(meant));

    const { ids, notices } = tokenizer.inspect(input, options);
    assert.deepEqual(ids, verbatim.encode(input, options));
    assert.deepEqual(notices, verbatim.inspect(input, options).notices);
    assert.ok(notices.some((notice) => notice.cause === cause && notice.verdict !== "accept"));
  });
}

for (const [name, input, options] of [
  ["nucel", "acgtNNNacgt"],
  ["esm2", "MKJAY"],
  ["esm2", "MJ<mask>JAY"],
  ["smiles", "C?<mask>?C"],
  ["esm2", "MK J\nAY"],
  ["esm2", "MK*AY"],
  ["esm2", "MK..AY.."],
  ["esm2", "METLYSTHR"],
  ["esm2", "MKT AYI AKQ"],
  ["esm2", "A".repeat(2000)],
  ["esm2", "MKTAYt", { maxLength: 5 }],
  ["protbert", "MKU"],
  ["generator", "ACGTACGT"],
  ["glm2", "<+>MK<->acgtnn"],
  ["saprot", "MdXvK#"],
  ["enformer", "ACGTRRRRACGT"],
  ["nucleotide-transformer-v2", "GATTAC AGGCTT CAGGCT"],
  ["nucleotide-transformer-v2", "GATTACAGGCTT\nCAGG\n"],
  ["evo2", "ACGTacgt"],
  ["evo2", "|D__BACTERIA;S__ESCHERICHIA COLI K12|ACGT"],
  ["esm2", "M<mask>TAYIAKQR", { maxLength: 6 }],
  ["smi-ted", "C[Xe]C"],
  ["bulkrnabert", logarithms(tissue()).with(7, NaN)],
  ["bulkrnabert", logarithms(tissue()).with(7, 5.9)],
  ["bulkrnabert", tissue(), TPM],
  ["binned", [0, 0.5, 1]],
]) {
  test(`${name} takes ${JSON.stringify(input).slice(0, 24)} as Python does`, async () => {
    const [tokenizer, verbatim] = [await loadPreset(name), await loadPreset(name, { verbatim: true })];
    assert.deepEqual(tokenizer.encode(input, options), verbatim.encode(input, options));
    assert.ok(tokenizer.inspect(input, options).notices.every(({ verdict }) => verdict === "accept"));
  });
}

const DIRT = [..."acgtumknTUNJXB*-.1é>", " ", "\n", "\u00a0", "61 ", "*\n", "<mask>", "[MASK]"];
const LETTERS = { dna: "ACGT", rna: "ACGU", protein: "ACDEFGHIKLMNPQRSTVWY" };

function anyInput({ kind, expects }, random) {
  if (kind === "expression") {
    const pool = Array.from({ length: 4 }, () => random.pick([0, 0.2, 0.7, 0.9, NaN, -1, 3, 8, 900, 1e7]));
    return Array.from({ length: random.pick([3, 300, expects.genes?.count ?? 20]) }, () => random.pick(pool));
  }
  if (!LETTERS[kind]) return random.upTo([...PROSE, ...SMILES_PARTS, "<MASK>"], 20);
  const text = random.upTo(
    [...LETTERS[kind].repeat(60 / LETTERS[kind].length), random.pick(DIRT), random.pick(DIRT)],
    36,
  );
  return random.pick([
    text,
    text,
    text,
    text.toLowerCase(),
    `${text}*`,
    text.replace(/.{7}/g, "$&\n"),
    Buffer.from(text),
  ]);
}

for (const { name } of listPresets()) {
  test(`the default is verbatim's ids, or lossy with a fix that works: ${name}`, async () => {
    const [tokenizer, verbatim] = [await loadPreset(name), await loadPreset(name, { verbatim: true })];
    const random = seeded(18);
    let accepted = 0;
    for (let i = 0; i < (tokenizer.kind === "expression" ? CASES / 5 : CASES); i++) {
      const input = i === 0 && name === "bulkrnabert" ? logarithms(tissue()) : anyInput(tokenizer, random);
      const canMask = tokenizer.specialIds.mask !== undefined && input.length > 0;
      const options = random.pick([{}, {}, { maxLength: 12 }, canMask ? { mask: [random.below(input.length)] } : {}]);
      const about = `${JSON.stringify(String(input)).slice(0, 200)} with ${JSON.stringify(options)}`;
      const [python, ours] = [verbatim, tokenizer].map((one) => outcome(() => one.encode(input, options)));
      if (python.error) {
        assert.equal(ours.error?.code, python.error.code, about);
        continue;
      }
      const isRefused = tokenizer.inspect(input, options).notices.some(({ verdict }) => verdict !== "accept");
      assert.equal(ours.error?.code, isRefused ? "lossy" : undefined, about);
      if (ours.ids) assert.deepEqual(ours.ids, python.ids, about);
      accepted += Number(!isRefused);
      const fixed = ours.error?.fix && { ...options, ...ours.error.fix };
      if (fixed) assert.deepEqual(tokenizer.encode(input, fixed), verbatim.encode(input, fixed), about);
    }
    assert.ok(accepted > 0);
  });
}

test("a folder that lower-cases one of its tokens into another is refused", async () => {
  const files = { "vocab.txt": "[PAD] [UNK] [CLS] [SEP] [MASK] C c N n O o ( ) = 1 Cl".replaceAll(" ", "\n") };
  const [tokenizer, verbatim] = [await loadQuietly(files), await loadQuietly(files, { verbatim: true })];
  assert.equal(outcome(() => tokenizer.encode("C ( O )")).error.notice.cause, "lower-cased");
  assert.deepEqual(tokenizer.encode("c ( o )"), verbatim.encode("C ( O )"));
});

test("a refusal names its row, and the second sequence of a pair", async () => {
  const esm2 = await loadQuietly("esm2");
  assert.throws(() => esm2.encodeBatch(["MJK", "MKt"]), {
    ...failure("lossy", /^inputs\[1\]: "t" at position 3/),
    offset: 2,
  });
  assert.throws(() => esm2.encode("MK", { pair: "Ay" }), failure("lossy", /^second sequence: "y" at position 2/));
  assert.throws(() => esm2.encodeVariant("MKtAY", "K2A"), failure("lossy", /"t" at position 3/));
});

test("a fix that leaves the call refused is not offered", async () => {
  const esm2 = await loadQuietly("esm2");
  const { error } = outcome(() => esm2.encodeBatch(["mk", "Met Lys Thr"]));
  assert.deepEqual([error.code, error.fix], ["lossy", undefined]);
  assert.match(error.message, /lower-case.*inputs\[1\]: .*three-letter/);

  const tape = await loadQuietly("tape");
  const refusal = outcome(() => tape.encodeBatch(["mk", "M-K"])).error;
  assert.deepEqual([refusal.code, refusal.fix], ["invalid-input", undefined]);
  assert.match(refusal.message, /^inputs\[0\].*once that is mended, inputs\[1\]/);
});

test("a token that no input could give is refused at load", async () => {
  await assert.rejects(loadQuietly("custom", { tokens: ["C", "Cl", "l"] }), { message: /"Cl" can never come/ });
});

test("a model's own refusal is a notice too", async () => {
  const tape = await loadQuietly("tape");
  const summary = (input) => {
    const { code, fix, notice } = outcome(() => tape.encode(input)).error;
    return [code, fix, notice.code, notice.cause, notice.verdict, notice.start];
  };
  assert.deepEqual(summary("MKt"), ["invalid-input", CLEAN, "refused", "letter-case", "fix", 2]);
  assert.deepEqual(summary("MK 1"), ["invalid-input", CLEAN, "refused", "digit", "refuse", 2]);
  assert.deepEqual(summary("MK-"), ["invalid-input", undefined, "refused", "not-in-vocabulary", "refuse", 2]);
});

test("a long input is refused by the call, wherever its fault lies", async () => {
  const hyena = await loadQuietly("hyenadna");
  const text = `${`${"ACGT".repeat(250)}R`.repeat(4500)}a`;
  const refusal = { code: "lossy", fix: CLEAN, offset: text.length - 2 };
  assert.throws(() => hyena.encode(text), refusal);
  assert.throws(() => hyena.encodeWindows(Buffer.from(text), { maxLength: 1000 }), refusal);
});

test("clean leaves a model's own prompt as it is", async () => {
  const evo2 = await loadQuietly("evo2");
  const lineage = "|D__ANIMALIA;S__PHASCOLARCTOS CINEREUS|";
  for (const [input, options] of [[`${lineage}ACGT`], [`${lineage}ac gt\n`, CLEAN]]) {
    const { ids, notices } = evo2.inspect(input, options);
    assert.deepEqual([[...ids], notices], [[...Buffer.from(`${lineage}ACGT`)], []]);
    assert.deepEqual(evo2.encode(input, options), ids);
  }
  assert.equal(evo2.decode(evo2.encode("|d__Bacteria;s__E coli K12|acgt", CLEAN)), "|d__Bacteria;s__E coli K12|ACGT");

  const vocab = Object.fromEntries([..."ĊĠACDEFGHIKLMNPQRSTVWY"].map((token, id) => [token, id]));
  const pre_tokenizer = { type: "ByteLevel", add_prefix_space: false };
  const lines = await loadQuietly({
    "tokenizer.json": tokenizerJson({ pre_tokenizer, model: { type: "BPE", vocab, merges: [] } }),
  });
  const { tokens, notices } = lines.inspect("\nmk t\r\nAY\n", CLEAN);
  assert.deepEqual([tokens.join(""), notices], ["ĊMKTĊAYĊ", []]);
});

test("a protein model with a token for every byte refuses what is written unlike its proteins", async () => {
  const bytes = Array.from({ length: 94 }, (_, i) => String.fromCharCode(33 + i));
  const pairs = ["MK", ...Array.from("ACDEFGHIKLMNPQRSTVWY", (residue) => `L${residue}`)];
  const vocab = Object.fromEntries([..."ĊĠ", ...bytes, ...pairs].map((token, id) => [token, id]));
  const model = { type: "BPE", vocab, merges: pairs.map((pair) => [...pair].join(" ")) };
  const files = {
    "tokenizer.json": tokenizerJson({ pre_tokenizer: { type: "ByteLevel", add_prefix_space: false }, model }),
  };
  const tokenizer = await loadQuietly(files, { kind: "protein" });
  for (const [input, cause] of Object.entries({ mkla: "letter-case", "MK LA": "white-space", "1MKLA": "digit" })) {
    const { error } = outcome(() => tokenizer.encode(input));
    assert.deepEqual([error?.code, error?.notice.cause, error?.fix], ["lossy", cause, CLEAN]);
  }
  assert.deepEqual([...tokenizer.encode("MK\nLA")], [vocab.MK, vocab.Ċ, vocab.LA]);
});

test("asMeant mends what has one meaning, says so once for each cause, and leaves digits in doubt", async () => {
  const asMeant = { asMeant: true };
  const rna = await loadQuietly("rna-fm");
  const { ids, notices } = rna.inspect("AC\ngT\ntJ", asMeant);
  assert.deepEqual(ids, rna.encode("ACGUUJ"));
  assert.deepEqual(rna.encode("AC\ngT\ntJ", asMeant), ids);
  assert.deepEqual(
    notices.map(({ code, cause, verdict, isLoss, start }) => [code, cause, verdict, isLoss, start]),
    [
      ["mended", "white-space", "accept", false, 2],
      ["mended", "letter-case", "accept", false, 3],
      ["mended", "t-or-u", "accept", false, 4],
      ["unknown", "not-in-vocabulary", "accept", true, 7],
    ],
  );
  assert.deepEqual(rna.encode("acgt", { ...asMeant, strict: true }), rna.encode("ACGU"));
  assert.throws(() => rna.encode("ACGU 60", asMeant), { code: "lossy", fix: CLEAN, offset: 5 });

  const verbatim = await loadTokenizer("rna-fm", { verbatim: true, onWarning() {} });
  assert.deepEqual(verbatim.encode("acgt", asMeant), verbatim.encode("acgt"));
});

test("lost text is what is unknown, dropped or replaced, in characters", async () => {
  const counts = async (name, input) =>
    (await loadQuietly(name)).countLost(input).map(({ code, text, count }) => [code, text, count]);
  assert.deepEqual(await counts("enformer", "ACGTRRRRACGT"), [["replaced", "R", 4]]);
  assert.deepEqual(await counts("codonbert", "AUGGC"), [["dropped", "GC", 2]]);
});
