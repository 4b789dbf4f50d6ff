import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { encodeRecords, readRecords, statsOf } from "scitok/io";
import { loadQuietly } from "../support/fixtures.js";
import { seeded } from "../support/random.js";
import { tokenizerJson } from "../support/small-models.js";
import { fastaOf, fileOf, idsOf, reverseComplement, rowsOf } from "./support.js";

// NucEL with k = 1: [PAD] is 0, [UNK] 1 and [CLS] 2, and A, C, G and T are 11 to 14.
const nucel = await loadQuietly("nucel");
const esm2 = await loadQuietly("esm2");
const evo2 = await loadQuietly("evo2");
const bytesOf = (text) => [...Buffer.from(text)];

const PROTEIN = "MKTAYIAKQRQISFVKSHFSRQLEERLGLIEVQ";
const GENE = "ATGAAAACCGCCTACATCGCCAAGCAGCGCCAG";

describe("encodeRecords", () => {
  test("takes a file, several files, a stream of bytes, or records", async () => {
    const text = ">a\nAC\n>b\nGJ\n";
    const expected = [
      { id: "a", ids: [2, 11, 12] },
      { id: "b", ids: [2, 13, 1], notices: [["unknown", 1, 2]] },
    ];
    async function* chunks() {
      yield* [">a\nA", "C\n>b\nGJ\n"];
    }
    const records = [
      { id: "a", sequence: "AC" },
      { id: "b", sequence: "GJ" },
    ];
    const files = [fileOf(">a\nAC\n"), fileOf(">b\nGJ\n")];
    for (const source of [
      fileOf(text),
      fileOf(text).stream(),
      Buffer.from(text),
      files,
      chunks(),
      records,
      readRecords(fileOf(text)),
    ])
      assert.deepEqual(await rowsOf(encodeRecords(nucel, source)), expected);
    assert.deepEqual(await rowsOf(encodeRecords(nucel, [])), []);
  });

  test("sums up what it has given", async () => {
    const rows = encodeRecords(nucel, fileOf(">a\nAJJ\n>e\n>b\nACGT\n>c\nJ\n"), { skipLossy: true });
    assert.deepEqual(await idsOf(rows), [[], [2, 11, 12, 13, 14]]);
    const { records, tokens, skipped, empty, notices } = rows.summary;
    assert.deepEqual([records, tokens, skipped, empty.first.id], [2, 5, 2, "e"]);
    assert.deepEqual(
      notices.map(({ code, records, places, first }) => [code, records, places, first.record]),
      [["unknown", 2, 3, { file: "in.fa", number: 1, id: "a" }]],
    );
    await assert.rejects(rowsOf(rows), /read already/);
  });

  test("a window has the notices that touch it, placed in the record", async () => {
    for (const options of [{ windows: true, maxLength: 3 }, { windowBases: 2 }]) {
      const rows = await rowsOf(encodeRecords(nucel, fileOf(">a\nACGJAC\n"), options));
      assert.deepEqual(
        rows.map(({ start, notices }) => [start, notices]),
        [
          [0, undefined],
          [2, [["unknown", 3, 4]]],
          [4, undefined],
        ],
      );
    }
  });

  test("a long record's letters are at hand for its notices and its other strand", async () => {
    const random = seeded(5);
    const bases = `${random.text("ACGT", 49_151)}J${random.text("ACGT", 30_000)}`;
    const options = { windows: true, maxLength: 1002, bothStrands: true, batchLetters: 5000 };
    const rows = await rowsOf(encodeRecords(evo2, fileOf(`>a\n${bases.replace("J", "N")}\n`), options));
    for (const { start, end, ids } of rows.filter(({ strand }) => strand === "-"))
      assert.deepEqual(ids, bytesOf(reverseComplement(bases.slice(start, end).replace("J", "N"))));
    assert.equal(rows.length, 2 * 79);
    const { losses } = await statsOf(encodeRecords(nucel, fileOf(`>a\n${bases}\n`), { batchLetters: 5000 }));
    assert.equal(losses[0].context, bases.slice(49_143, 49_160));
  });

  test("options that cannot work are refused before anything is read", () => {
    for (const [tokenizer, options, message] of [
      [nucel, { window: true }, /nearest is "windows"/],
      [nucel, { stride: 2 }, /stride is for windows/],
      [nucel, { strict: true, skipLossy: true }, /cannot be used with/],
      [nucel, { pad: true }, /pass maxLength/],
      [nucel, { holdout: { a: 0.7, b: 0.7 } }, /more than 1/],
      [nucel, { holdout: { a: ["x"], b: ["x"] } }, /two splits/],
      [nucel, { holdout: { a: 0.1 }, keep: ["split"] }, /collide/],
      [esm2, { bothStrands: true }, /not for a model of the kind "protein"/],
    ])
      assert.throws(() => encodeRecords(tokenizer, "none.fa", options), { code: "invalid-argument", message });
  });

  test("stops reading when its reader stops, or its signal says so", async () => {
    let isClosed = false;
    async function* endless() {
      try {
        for (;;) yield ">a\nACGT\n".repeat(10_000);
      } finally {
        isClosed = true;
      }
    }
    for await (const { id } of encodeRecords(nucel, endless())) if (id) break;
    assert.ok(isClosed);
    const controller = new AbortController();
    const rows = encodeRecords(nucel, endless(), { signal: controller.signal, onProgress: () => controller.abort() });
    await assert.rejects(rowsOf(rows), { name: "AbortError" });
  });
});

describe("a file is read as it is meant", () => {
  for (const [model, written, meant, cause] of [
    ["esm2", "id,sequence\na,MKtay\n", "MKTAY", "letter-case"],
    ["esm2", "id,sequence\na,MKT AYIA KQ\n", "MKTAYIAKQ", "white-space"],
    ["esm2", ">a\nMKTAY*\n", "MKTAY", "stop"],
    ["rna-fm", ">a\nACGT\n", "ACGU", "t-or-u"],
    ["nucel", ">a\nACGU\n", "ACGT", "t-or-u"],
    ["saprot", ">a\nMKT\n", "M#K#T#", "spelling"],
  ]) {
    test(`${JSON.stringify(written)} to ${model}, even with strict`, async () => {
      const tokenizer = await loadQuietly(model);
      const rows = encodeRecords(tokenizer, fileOf(written), { strict: true });
      assert.deepEqual(await idsOf(rows), [[...tokenizer.encode(meant)]]);
      assert.deepEqual(
        rows.summary.notices.map(({ code, first }) => [code, first.notice.cause]),
        [["mended", cause]],
      );
    });
  }

  test("gLM2 gets bases in lower case, and residues as they are", async () => {
    const glm2 = await loadQuietly("glm2");
    const mixed = `<+>MKLE<+>${GENE.toLowerCase().repeat(4)}`;
    const written = [GENE, "ACG", mixed, PROTEIN, "GATA"];
    const rows = encodeRecords(
      glm2,
      written.map((sequence, i) => ({ id: String(i), sequence })),
    );
    const meant = [GENE.toLowerCase(), "acg", mixed, PROTEIN, "GATA"];
    assert.deepEqual(
      await idsOf(rows),
      meant.map((text) => [...glm2.encode(text)]),
    );
    assert.match(rows.summary.notes[0].problem, /2 records in lower case/);
  });

  test("digits are refused with the option that settles them", async () => {
    const records = [{ id: "a", sequence: "MKT10AY" }];
    await assert.rejects(rowsOf(encodeRecords(esm2, records)), {
      code: "lossy",
      fix: { clean: true },
      message: /record 1 \("a"\)/,
    });
    assert.deepEqual(await idsOf(encodeRecords(esm2, records, { clean: true })), [[...esm2.encode("MKTAY")]]);
  });

  test("another kind of sequence is refused: a record, or a file of short ones", async () => {
    const refusal = { code: "lossy", message: /protein, and the model reads DNA.*verbatim/ };
    await assert.rejects(rowsOf(encodeRecords(evo2, fileOf(`>p\n${PROTEIN}\n`))), refusal);
    const mixed = fileOf(`>p\n${PROTEIN.repeat(3)}\n>d\n${GENE}\n>peptide\nGATA\n`);
    await assert.rejects(rowsOf(encodeRecords(esm2, mixed)), /record 2 \("d"\): this is DNA/);
    assert.deepEqual(
      (await rowsOf(encodeRecords(esm2, mixed, { skipLossy: true }))).map(({ id }) => id),
      ["p", "peptide"],
    );
    const kept = await rowsOf(encodeRecords(esm2, mixed, { keepRefused: true }));
    assert.deepEqual(kept[1], { id: "d", ids: [], notices: [["refused", 0, 0]] });
    const random = seeded(1);
    const barcodes = fastaOf(Array.from({ length: 50 }, (_, i) => ({ id: `b${i}`, sequence: random.text("ACGT", 8) })));
    await assert.rejects(rowsOf(encodeRecords(esm2, fileOf(barcodes))), /in.fa: this file holds DNA/);
  });

  test("SMILES are refused by a model that reads SELFIES", async () => {
    const vocab = { "[UNK]": 0, "[C]": 1, "[O]": 2, "[Ring1]": 3 };
    const pre_tokenizer = { type: "Split", pattern: { String: "]" }, behavior: "MergedWithPrevious", invert: false };
    const json = tokenizerJson({ model: { type: "WordLevel", vocab, unk_token: "[UNK]" }, pre_tokenizer });
    const model = await loadQuietly({ "tokenizer.json": json }, { kind: "molecule" });
    for (const smiles of ["CC(=O)O", "CO", "[NH3+][C@@H](C)C([O-])=O"]) {
      const file = () => fileOf(`[C][O]\n${smiles}\n[C].[O]\n`);
      await assert.rejects(rowsOf(encodeRecords(model, file())), /2.*this is SMILES, and the model reads SELFIES/);
      const told = [];
      const options = {
        keepRefused: true,
        onNotice: ({ code, cause }) => void (code === "refused" && told.push(cause)),
      };
      assert.deepEqual((await idsOf(encodeRecords(model, file(), options))).slice(0, 2), [[1, 2], []]);
      assert.deepEqual(told, ["other-kind"]);
    }
    assert.deepEqual(await idsOf(encodeRecords(model, fileOf("[C][C][O]\n"))), [[1, 1, 2]]);
    const long = [{ id: "long", sequence: "[C][Ring1][O]".repeat(1001) }];
    assert.equal((await idsOf(encodeRecords(model, long)))[0].length, 3003);
  });

  test("a record that the model refuses has a notice, though it is skipped", async () => {
    const told = [];
    const onNotice = ({ code }, { id }) => void told.push([id, code]);
    const rows = encodeRecords(await loadQuietly("calm"), fileOf(">a\nAUGAAAC\n>b\nAUGAAA\n"), {
      skipLossy: true,
      onNotice,
    });
    assert.equal((await idsOf(rows)).length, 1);
    assert.deepEqual(told, [["a", "refused"]]);
  });

  test("a record is refused just when a call that reads it as meant is", async () => {
    const random = seeded(6);
    const oddities = ["", "N", "J", "7", " ", "*", "u", "<mask>", ">x", "-", "é"];
    for (const name of ["nucel", "dnabert", "esm2", "protbert", "saprot", "evo2", "rna-fm", "calm"]) {
      const tokenizer = await loadQuietly(name);
      const part = () => random.upTo("ACG", 3) + random.pick(oddities);
      const records = Array.from({ length: 300 }, (_, i) => ({ id: String(i), sequence: part() + part() }));
      const expected = records.flatMap(({ id, sequence }) => {
        try {
          return [[id, [...tokenizer.encode(sequence, { asMeant: true })]]];
        } catch (error) {
          if (error.name !== "ScitokError") throw error;
          return [];
        }
      });
      const given = [];
      for await (const { id, ids, notices } of encodeRecords(tokenizer, records, { keepRefused: true }))
        if (notices.every(({ code, verdict }) => code !== "refused" && verdict === "accept"))
          given.push([id, [...ids]]);
      assert.deepEqual(given, expected, name);
    }
  });

  test("a verbatim tokenizer mends and refuses nothing", async () => {
    const verbatim = await loadQuietly("esm2", { verbatim: true });
    const records = [GENE, "MKtay*", "MK1"].map((sequence) => ({ id: "a", sequence }));
    assert.deepEqual(
      await idsOf(encodeRecords(verbatim, records)),
      records.map(({ sequence }) => [...verbatim.encode(sequence)]),
    );
  });
});

describe("a data set", () => {
  test("maxN leaves out windows of tokens, and not their record", async () => {
    const rows = encodeRecords(evo2, fileOf(">a\nACGTACGTACGTACGTNNNN\n"), { windows: true, maxLength: 4, maxN: 0.1 });
    assert.deepEqual(await idsOf(rows), Array(4).fill(bytesOf("ACGT")));
    assert.match(rows.summary.notes[0].problem, /left out 1 window/);
  });

  test("each row is followed by that of its reverse complement", async () => {
    const bases = "AACGTTNGAC";
    for (const [options, spans] of [
      [{}, [[0, 10]]],
      [
        { windowBases: 4 },
        [
          [0, 4],
          [4, 8],
          [8, 10],
        ],
      ],
      [
        { windows: true, maxLength: 6, stride: 2 },
        [
          [0, 6],
          [4, 10],
        ],
      ],
    ]) {
      const rows = await rowsOf(
        encodeRecords(evo2, fileOf(`>a\n${bases}\n`), { ...options, bothStrands: true, offsets: true }),
      );
      assert.deepEqual(
        rows.map(({ strand, ids, offsets }) => [strand, ids, offsets.slice(0, 2)]),
        spans.flatMap(([start, end]) => [
          ["+", bytesOf(bases.slice(start, end)), [start, start + 1]],
          ["-", bytesOf(reverseComplement(bases.slice(start, end))), [end - 1, end]],
        ]),
      );
    }
  });

  test("the other strand of RNA has U, and both strands are skipped together", async () => {
    const rnaFm = await loadQuietly("rna-fm");
    const rows = encodeRecords(rnaFm, fileOf(">a\nAAC\n>b\nAJ\n"), { bothStrands: true, skipLossy: true });
    assert.deepEqual(
      await idsOf(rows),
      ["AAC", "GUU"].map((bases) => [...rnaFm.encode(bases)]),
    );
    assert.deepEqual(
      rows.summary.notices.map(({ code, places }) => [code, places]),
      [["unknown", 1]],
    );
  });

  test("pad makes a rectangle, with a mask", async () => {
    const rows = await rowsOf(encodeRecords(nucel, fileOf(">a\nA\n>b\nACGT\n"), { pad: true, maxLength: 4 }));
    assert.deepEqual(
      rows.map(({ ids, attentionMask }) => [ids, attentionMask]),
      [
        [
          [2, 11, 0, 0],
          [1, 1, 0, 0],
        ],
        [
          [2, 11, 12, 13],
          [1, 1, 1, 1],
        ],
      ],
    );
  });

  test("a share goes by the sequence and the seed, on either strand and in any case", async () => {
    const random = seeded(2);
    const sequences = Array.from({ length: 2000 }, () => random.text("ACGT", 30));
    async function splitsOf(texts, options) {
      const records = texts.map((sequence, i) => ({ id: String(i), sequence }));
      const rows = await rowsOf(encodeRecords(nucel, records, { holdout: { test: 0.1, valid: 0.2 }, ...options }));
      return rows.map(({ split }) => split);
    }
    const splits = await splitsOf(sequences);
    // Each count is within four standard deviations of its share.
    for (const [name, mean, spread] of [
      ["test", 200, 54],
      ["valid", 400, 72],
      ["train", 1400, 82],
    ])
      assert.ok(Math.abs(splits.filter((split) => split === name).length - mean) < spread, name);
    assert.deepEqual(
      await splitsOf(sequences.map((bases) => reverseComplement(bases).toLowerCase()).reverse()),
      splits.toReversed(),
    );
    assert.deepEqual(
      await splitsOf(sequences, { windowBases: 15, bothStrands: true }),
      splits.flatMap((split) => Array(4).fill(split)),
    );
    assert.notDeepEqual(await splitsOf(sequences, { seed: 1 }), splits);
  });

  test("names hold out records and the regions in them, and a name that is not there is an error", async () => {
    const genome = fileOf(">chr1\nACGT\n>chr8\nGGCC\n");
    const holdout = { test: ["chr8"] };
    for (const options of [{ holdout }, { holdout, regions: fileOf("chr1\t0\t2\tx\nchr8\t1\t3\ty\n", "in.bed") }])
      assert.deepEqual(
        (await rowsOf(encodeRecords(nucel, genome, options))).map(({ split }) => split),
        ["train", "test"],
      );
    await assert.rejects(
      rowsOf(encodeRecords(nucel, genome, { holdout: { test: ["8"] } })),
      /"8", which the input lacks.*"chr1", "chr8"/,
    );
  });

  test("a variant is two rows, which are not cut", async () => {
    const options = { variants: fileOf("mutant\nT3A\n", "scan.csv"), flank: 1 };
    const protein = fileOf(">p\nMKTAY\n");
    assert.deepEqual(await rowsOf(encodeRecords(esm2, protein, options)), [
      { id: "T3A", start: 1, end: 4, allele: "ref", changed: [2, 3], ids: [...esm2.encode("KTA")] },
      { id: "T3A", start: 1, end: 4, allele: "alt", changed: [2, 3], ids: [...esm2.encode("KAA")] },
    ]);
    await assert.rejects(rowsOf(encodeRecords(esm2, protein, { ...options, maxLength: 3 })), { code: "lossy" });
  });
});

test("statsOf counts lengths, what is replaced, and the vocabulary in use", async () => {
  const enformer = await loadQuietly("enformer");
  const stats = await statsOf(encodeRecords(enformer, fileOf(">a\nACGTRRRRACGT\n>b\nAC\n")), { maxLength: 10 });
  const { records, tokens, lost, lengths, overLimit } = stats;
  assert.deepEqual(
    { records, tokens, lost, lengths, overLimit },
    {
      records: 2,
      tokens: 14,
      lost: 4,
      lengths: [
        [2, 1],
        [12, 1],
      ],
      overLimit: 1,
    },
  );
  const { vocabulary } = await statsOf(encodeRecords(nucel, fileOf(`>a\n${"A".repeat(1000)}C\n`)));
  assert.deepEqual([vocabulary.used, vocabulary.rare], [2, 1]);
});
