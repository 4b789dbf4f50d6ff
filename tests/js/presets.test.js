// Each preset's limit, notices and errors. An id here is a token's place in the vocabulary that its authors published,
// worked out from that list. Those recorded from Python are in recorded.test.js.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { listPresets } from "scitok";
import { root } from "../../scripts/run.js";
import { loadPreset } from "../support/presets.js";
import { failure, loadQuietly, SUITES } from "../support/fixtures.js";
import { seeded } from "../support/random.js";

/** An id list, or the offset of an error; then the codes of the notices. */
// prettier-ignore
const CASES = {
  "nucleotide-transformer-v1": [4107, 1000, ["AAAAATNA", [3, 5, 4104, 4100]], ["acA", [3, 0, 4100], "unknown"]],
  agront: [4107, 1024, ["GGGGGG<mask>", [3, 4099, 2]]],
  "nucleotide-transformer-v3": [11, Infinity, ["aTcGn<mask>", [6, 7, 8, 9, 10, 2]], ["A U", [6, 0, 0], "unknown"]],
  hyenadna: [12, Infinity, ["ACGTN[MASK]", [7, 8, 9, 10, 11, 3, 1]], ["a[RESERVED]", [...Array(11).fill(6), 1], "unknown"]],
  caduceus: [12, 131072, ["acGT", [7, 8, 9, 10, 1]]],
  evo: [512, Infinity, ["Ac|", [65, 99, 124]], ["A é", [65, 32, 195, 169], "replaced"]],
  evo2: [512, Infinity, ["T\n", [84, 10], "replaced"]],
  generator: [4128, 16384, ["AAAAAT<cds>GGGGGG", [1, 33, 11, 4127]], ["AAANAAAC", [1, 0, 0], "unknown"], ["ac", [1, 0, 0], "unknown"]],
  gpn: [7, Infinity, ["Ac G\nT[MASK]", [3, 4, 5, 6, 1]], ["N", [2], "unknown"]],
  plantcaduceus: [7, Infinity, ["tGca", [6, 5, 4, 3]]],
  glm2: [37, 4096, ["<+>LA<->atcg", [33, 4, 5, 34, 29, 30, 31, 32]], ["n", [3], "unknown"]],
  enformer: [5, 196608, ["acGTn", [0, 1, 2, 3, 4]], ["CRé", [1, 0, 0, 0], "replaced"], ["AC.", 2]],
  genslm: [69, 2048, ["ggcTAG", [5, 68]], ["GCCAT", [6, 0], "unknown"]],
  calm: [69, Infinity, ["AATGGG", [0, 5, 67, 2]], ["AAAC", 3], ["AAAaaa", 3]],
  "rna-fm": [25, Infinity, ["ACGUN-", [0, 4, 5, 6, 7, 18, 19, 2]], ["T<mask>", [0, ...Array(7).fill(3), 2], "unknown"]],
  "mrna-fm": [73, Infinity, ["GAGUAG", [0, 4, 67, 2]], ["GAT", [0, 3, 2], "unknown"], ["GAGU", 3]],
  rinalmo: [22, Infinity, ["acUTI-", [0, 5, 6, 8, 8, 9, 21, 2]]],
  "utr-lm": [10, Infinity, ["AG CT<mask>", [7, 3, 4, 5, 6, 8, 1]], ["ACU", 2]],
  splicebert: [10, 1024, ["na CGU", [2, 5, 6, 7, 8, 9, 3]]],
  codonbert: [69, 1024, ["aatCCC", [2, 6, 68, 3]], ["AAAGC", [2, 5, 3], "dropped"]],
  esm1b: [33, 1024, ["LA G<mask>", [0, 4, 5, 6, 32, 2]]],
  esmc: [33, Infinity, ["L|A", [0, 4, 31, 5, 2]], ["L jA", [0, 4, 3, 3, 5, 2], "unknown"]],
  saprot: [446, Infinity, ["ApCy##", [0, 5, 27, 445, 2]], ["MKT", [0, 3, 2], "unknown"]],
  amplify: [27, 2048, ["|LB", [3, 5, 6, 26, 4]], ["X", [3, 1, 4], "unknown"]],
  tranception: [25, Infinity, ["A CY[MASK]", [1, 5, 6, 24, 4, 2]]],
  tape: [30, Infinity, ["AIKZ", [2, 5, 13, 14, 29, 3]], ["AJ", 1], ["<mask>", 0]],
  proteinbert: [26, Infinity, ["AUY", [23, 0, 17, 21, 24]], ["B", [23, 22, 24], "unknown"]],
  ablang2: [26, Infinity, ["ML*X", [0, 1, 20, 23, 24, 22]], ["MB", 1]],
  antiberty: [25, 512, ["A_ Y", [2, 5, 4, 24, 3]]],
  // These run over the small files of support/presets.js.
  rxnfp: [14, Infinity, ["Cc>>Br%(123)|", [2, 5, 6, 8, 9, 12, 13, 3]], ["NaC", [2, 1, 5, 3], "unknown", "dropped"]],
  rxnmapper: [14, Infinity, ["Cc>>Br", [2, 5, 6, 8, 9, 3]], ["C%(1)|", [2, 5, 10, 1, 11, 3], "dropped", "unknown", "dropped"]],
  chemformer: [9, Infinity, ["<RX_1>CCl", [2, 6, 7, 8, 3]], ["C a", [2, 7, 1, 1, 3], "unknown"]],
  "smi-ted": [7, Infinity, ["C>>c<mask>", [0, 4, 6, 6, 5, 3, 1]], ["[Zz]", [0, 2, 1], "unknown"]],
  galactica: [12, Infinity, ["AC[START_DNA]AC[END_DNA]", [10, 0, 8, 9, 1]], ["[START_DNA]AC", [0, 10]], ["[START_DNA]AC\n[END_DNA]", [0, 10, 11, 1]]],
  prott5: [9, Infinity, ["LAG", [4, 3, 5, 1]], ["A U", [3, 6, 1], "replaced"]],
  custom: [5, Infinity, ["ACGT", [0, 1, 2, 3]], ["N", [4], "unknown"]],
};

for (const [name, [vocabSize, maxLength, ...cases]] of Object.entries(CASES)) {
  test(`${name} follows its authors' rule`, async () => {
    const tokenizer = await loadPreset(name);
    assert.deepEqual([tokenizer.vocabSize, tokenizer.maxLength], [vocabSize, maxLength]);
    for (const [input, expected, ...codes] of cases) {
      if (typeof expected === "number") {
        assert.throws(() => tokenizer.encode(input), { ...failure("invalid-input"), offset: expected });
        continue;
      }
      const { ids, notices } = tokenizer.inspect(input);
      assert.deepEqual([input, [...ids], notices.map(({ code }) => code)], [input, expected, codes]);
    }
  });
}

test("every preset has ids to be held against", () => {
  const covered = [...Object.keys(CASES), ...SUITES.map(({ preset }) => preset), "smiles", "tagged-text"];
  assert.deepEqual(
    listPresets().filter(({ name }) => !covered.includes(name)),
    [],
  );
});

test("a preset takes another limit, or none", async () => {
  assert.equal((await loadQuietly("hyenadna", { maxLength: 1026 })).maxLength, 1026);
  assert.equal((await loadQuietly("caduceus", { maxLength: Infinity })).maxLength, Infinity);
});

test("HyenaDNA and GENERator pad on the left", async () => {
  const options = { padding: "max_length", maxLength: 4 };
  assert.deepEqual([...(await loadPreset("hyenadna")).encode("A", options)], [4, 4, 7, 1]);
  assert.deepEqual([...(await loadPreset("generator")).encode("AAAAAA", options)], [3, 3, 1, 32]);
});

test("protbert finds a special token between residues", async () => {
  assert.deepEqual([...(await loadPreset("protbert")).encode("E V Q [SEP] D I Q")], [2, 9, 8, 18, 3, 14, 11, 18, 3]);
});

test("custom cuts k-mers at any step, and frames them", async () => {
  const tokens = ["<s>", "</s>", "<m>", "NN", "AC", "CG", "GT"];
  const load = (more) =>
    loadQuietly("custom", { tokens, k: 2, prefix: ["<s>"], suffix: ["</s>"], mask: "<m>", ...more });
  const overlapping = await load({ step: 1, upperCase: true });
  assert.deepEqual([...overlapping.encode("acgt")], [0, 4, 5, 6, 1]);
  assert.equal(overlapping.decode([0, 4, 5, 6, 1]), "ACGT");
  assert.throws(() => overlapping.encode("ACC"), { ...failure("invalid-input"), offset: 1 });

  const apart = await load({ unk: "NN" });
  assert.deepEqual([...apart.encode("AC<m>ANNC")], [0, 4, 2, 3, 3, 1]);
  assert.deepEqual(
    apart.inspect("ACG").notices.map(({ code, start }) => [code, start]),
    [["dropped", 2]],
  );
  const { ids, notices } = (await load({ step: 3 })).inspect("ACTGT");
  assert.deepEqual([[...ids], notices.map(({ code, start }) => [code, start])], [[0, 4, 6, 1], [["dropped", 2]]]);
});

test("custom lists the k-mers of an alphabet after the special tokens", async () => {
  const tokenizer = await loadQuietly("custom", { alphabet: "ACGT", k: 2, unk: "<unk>", prefix: ["<s>"] });
  assert.deepEqual([tokenizer.vocabSize, [...tokenizer.encode("AACATTNN")]], [18, [1, 2, 6, 17, 0]]);
});

test("custom tells its kind from its tokens, unless it is given", async () => {
  const kindOf = async (tokens, kind) => (await loadQuietly("custom", { tokens: [...tokens], kind })).kind;
  assert.deepEqual(
    [await kindOf("ACGU"), await kindOf("ACDEFGHIKLMNPQRSTVWY"), await kindOf("HEC", "protein")],
    ["rna", "protein", "protein"],
  );
});

for (const [options, message] of [
  [{}, /needs the option tokens/],
  [{ tokens: "ACGT" }, /tokens must be an array/],
  [{ tokens: ["A", ""] }, /not empty/],
  [{ tokens: ["A", "C", "A"] }, /"A" twice/],
  [{ tokens: ["A"], unk: "?" }, /unk names "\?"/],
  [{ tokens: ["A"], suffix: ["$"] }, /suffix names "\$"/],
  [{ tokens: ["AC", "GT"] }, /no token has one character; pass the k/],
  [{ alphabet: "ACGT", k: 11 }, /over 1,048,576 k-mers/],
  [{ tokens: ["A"], step: 0 }, /step must be/],
]) {
  test(`custom refuses ${JSON.stringify(options)}`, () =>
    assert.rejects(loadQuietly("custom", options), failure("invalid-argument", message)));
}

test("the manual's table follows from the table of presets", () => {
  const { status, stderr } = spawnSync(process.execPath, ["scripts/model-table.js", "--check"], {
    cwd: root,
    encoding: "utf8",
  });
  assert.deepEqual([status, stderr], [0, ""]);
});

test("a long sequence of mixed case gives the ids and offsets of a plain loop", async () => {
  const rinalmo = await loadPreset("rinalmo", { verbatim: true });
  const random = seeded(3);
  for (let round = 0; round < 20; round++) {
    const input = Array.from(
      { length: 8 },
      () => random.upTo("ACGUacgun", 1500) + random.upTo([..."x é", "🧬"], 3),
    ).join("");
    let end = 0;
    const expected = Array.from(input, (character) => [
      rinalmo.tokenToId(character.toUpperCase().replace("U", "T")) ?? rinalmo.specialIds.unk,
      end,
      (end += character.length),
    ]);
    const { ids, offsets } = rinalmo.inspect(input, { addSpecialTokens: false });
    assert.equal(String(Array.from(ids, (id, i) => [id, offsets[2 * i], offsets[2 * i + 1]])), String(expected));
    assert.deepEqual(rinalmo.encode(input, { addSpecialTokens: false }), ids);
  }
});
