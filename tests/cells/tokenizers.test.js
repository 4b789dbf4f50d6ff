// The four rules against NumPy's results, and what is read as meant or refused.
import assert from "node:assert/strict";
import { test } from "node:test";
import { loadCellTokenizer } from "scitok/cells";
import { seeded } from "../support/random.js";
import { cellsIn, COUNTS, EXPECTED, fixture, IDS, load, SYMBOLS } from "./support.js";

const H5AD = fixture("cells.h5ad");
const [v1, v2, scgpt, sentences] = await Promise.all(
  ["geneformer-v1", "geneformer-v2", "scgpt", "cell2sentence"].map((name) => load(name)),
);
const idsOf = (tokenizer, cell, options) => [...tokenizer.encode(cell, options).ids];
const FIRST = { genes: IDS, counts: COUNTS[0] };
const BY_SYMBOL = { genes: SYMBOLS, counts: COUNTS[0] };

for (const [name, ...source] of [
  ["CSC", H5AD, { layer: "counts" }],
  ["raw, with versions and in another order", H5AD, { layer: "raw" }],
  ["Cell Ranger's file, with an antibody", fixture("cell-ranger.h5")],
]) {
  test(`Geneformer on ${name}`, async () => {
    const cells = await cellsIn(...source);
    for (const tokenizer of [v1, v2])
      assert.deepEqual(
        cells.map((cell) => idsOf(tokenizer, cell)),
        EXPECTED[tokenizer.name],
      );
  });
}

test("Geneformer cuts inside its special tokens, and tallies what it does not see", () => {
  const [ids] = EXPECTED["geneformer-v2"];
  const { all, unknown, cut, genes, seen, unknownGenes, ...rest } = v2.inspect(FIRST, { maxLength: 7 });
  assert.deepEqual([...rest.ids], [...ids.slice(0, 6), 3]);
  const sum = (counts) => counts.reduce((a, b) => a + b, 0);
  const strangers = COUNTS[0].slice(72).filter(Boolean);
  assert.deepEqual(unknown, { genes: strangers.length, counts: sum(strangers) });
  assert.deepEqual(
    unknownGenes.map(({ count }) => count),
    strangers.toSorted((a, b) => b - a),
  );
  assert.equal(all.counts, sum(COUNTS[0]));
  assert.deepEqual([seen, cut.genes], [5, ids.length - 7]);
  assert.equal(cut.counts, all.counts - unknown.counts - sum(genes.slice(0, 5).map(({ count }) => count)));
  const gene = IDS[73 - ids[1]];
  const count = COUNTS[0][IDS.indexOf(gene)];
  assert.deepEqual(genes[0], {
    gene,
    symbol: undefined,
    count,
    rank: 0,
    id: ids[1],
    median: EXPECTED.medians[gene],
    bin: undefined,
  });
  assert.deepEqual(
    v2.decode(BigInt64Array.from(ids, BigInt)),
    ids.slice(1, -1).map((id) => IDS[73 - id]),
  );
  assert.throws(() => v2.decode([74]), /id 74 at index 0/);
  assert.throws(() => v2.encode(FIRST, { maxLength: 2 }), /no room/);
});

test("both Geneformers read symbols and lower case, and sum a gene that stands twice", () => {
  assert.deepEqual(idsOf(v1, BY_SYMBOL), EXPECTED["geneformer-v1"][0]);
  assert.deepEqual(idsOf(v1, { ...FIRST, genes: IDS.map((id) => id.toLowerCase()) }), EXPECTED["geneformer-v1"][0]);
  assert.deepEqual(v2.match(SYMBOLS), { header: "", known: 70, unknown: 20, notGenes: 0, merged: 0 });
  assert.deepEqual(
    v1.inspect({ genes: [IDS[0], IDS[0]], counts: [2, 3] }).genes.map(({ count }) => count),
    [5],
  );
});

test("verbatim loses versions, merges only where a gene has two spellings, and refuses no values", async () => {
  const [one, two] = await Promise.all([v1, v2].map(({ name }) => load(name, { verbatim: true })));
  assert.deepEqual(idsOf(one, { genes: [`${IDS[0]}.7`, IDS[1]], counts: [1, 0.5] }), [70]);
  assert.deepEqual(idsOf(one, { genes: [IDS[0], IDS[0]], counts: [2, 3] }), [71, 71]);
  assert.deepEqual(idsOf(two, { genes: [IDS[0], IDS[0], IDS[1], IDS[71]], counts: [2, 3, 0, 0] }), [2, 73, 3]);
});

test("ranks as a plain sort does, for scores that are near, equal or far apart", async () => {
  const random = seeded(1);
  const genes = Array.from({ length: 3000 }, (_, i) => `ENSG${String(i).padStart(11, "0")}`);
  const medians = genes.map(() => random.pick([1, 1 + random.below(4) * 2 ** -40, 10 ** (9 * random.fraction() - 4)]));
  const json = (valueOf, more) =>
    JSON.stringify({ ...Object.fromEntries(genes.map((g, i) => [g, valueOf(i)])), ...more });
  const from = {
    "token_dictionary_gc30M.json": json((i) => i + 2, { "<pad>": 0, "<mask>": 1 }),
    "gene_median_dictionary_gc30M.json": json((i) => medians[i]),
    "ensembl_mapping_dict_gc30M.json": json((i) => genes[i]),
  };
  const tokenizer = await loadCellTokenizer("geneformer-v1", { from });
  for (const size of [1, 2, 50, 2048, 3000]) {
    const columns = genes
      .map((_, i) => [random.fraction(), i])
      .sort()
      .slice(0, size)
      .map(([, i]) => i);
    const counts = columns.map(() => 1 + random.below(3));
    const scored = columns.map((column, i) => [counts[i] / medians[column], column]);
    const plain = scored.sort((a, b) => b[0] - a[0] || a[1] - b[1]).map(([, column]) => column + 2);
    assert.deepEqual(idsOf(tokenizer, { genes, columns, counts }), plain.slice(0, 2048));
  }
});

const CLS = 81;

test("scGPT's bins lie in NumPy's range, on counts and on their logarithms, and verbatim makes its draws", async () => {
  const verbatim = await load("scgpt", { verbatim: true });
  for (const source of [[H5AD], [H5AD, { layer: "counts" }], [fixture("cell-ranger.h5")]]) {
    for (const cell of await cellsIn(...source)) {
      const { ids, low, high, seed0 } = EXPECTED.scgpt[cell.row];
      const got = scgpt.encode(cell);
      assert.deepEqual([...got.ids, got.values[0]], [CLS, ...ids, -2]);
      assert.ok(got.values.slice(1).every((bin, i) => low[i] <= bin && bin <= high[i]));
      if (source[1]) assert.deepEqual([...verbatim.encode(cell).values], [-2, ...seed0]);
    }
  }
});

test("scGPT's draws follow the seed and the barcode, and are fair", () => {
  const lone = (seed, id) => scgpt.encode({ id, genes: ["GENE20"], counts: [4] }, { seed }).values[1];
  assert.equal(lone(5, "a"), lone(5, "a"));
  for (const draw of [(i) => lone(i, "a"), (i) => lone(0, `cell-${i}`)])
    assert.equal(new Set(Array.from({ length: 1000 }, (_, i) => draw(i))).size, 50);

  const { ids, low, high } = EXPECTED.scgpt[0];
  const kept = new Set();
  for (let seed = 0; seed < 200; seed++) {
    const got = scgpt.encode(BY_SYMBOL, { maxLength: 6, seed });
    assert.deepEqual([got.ids[0], new Set(got.ids).size], [CLS, 6]);
    for (let i = 1; i < 6; i++) {
      const at = ids.indexOf(got.ids[i]);
      assert.ok(low[at] <= got.values[i] && got.values[i] <= high[at]);
      kept.add(at);
    }
  }
  assert.equal(kept.size, ids.length);
});

test("tensors are padded on the right", () => {
  class Tensor {
    constructor(type, data, dims) {
      Object.assign(this, { type, data: Array.from(data, Number), dims });
    }
  }
  const cells = [["GENE11", "GENE12"], ["GENE13"]].map((genes) => ({ genes, counts: genes.map((_, i) => i + 1) }));
  const { input_ids, attention_mask, values } = scgpt.encodeTensors(cells, { Tensor });
  assert.deepEqual([input_ids.type, input_ids.dims, input_ids.data[5]], ["int64", [2, 3], 80]);
  assert.deepEqual(attention_mask.data, [1, 1, 1, 1, 1, 0]);
  assert.deepEqual([values.type, ...values.data.slice(0, 4), values.data[5]], ["float32", -2, 1, 50, -2, -2]);
  assert.deepEqual(Object.keys(v2.encodeTensors([FIRST])), ["input_ids", "attention_mask"]);
  assert.throws(() => v2.encodeTensors([FIRST, { genes: [IDS[0]], counts: [0.5] }]), /cell 2: /);
});

test("Cell2Sentence gives its authors' order under verbatim, and by default one with the same counts", async () => {
  const verbatim = await loadCellTokenizer("cell2sentence", { verbatim: true });
  const cells = await cellsIn(H5AD, { layer: "counts" });
  assert.deepEqual(
    cells.map((cell) => verbatim.encode(cell).text),
    EXPECTED.cell2sentence,
  );
  const countsOf = (text, row) => text.split(" ").map((name) => COUNTS[row][SYMBOLS.indexOf(name)]);
  for (const cell of await cellsIn(fixture("cell-ranger.h5"))) {
    const [got, wanted] = [sentences.encode(cell).text, EXPECTED.cell2sentence[cell.row]];
    assert.deepEqual(got.split(" ").sort(), wanted.split(" ").sort());
    assert.deepEqual(countsOf(got, cell.row), countsOf(wanted, cell.row));
  }
  assert.equal(
    sentences.encode({ genes: ["Actb", "Cd4", "Xist"], counts: [1, 3, 2] }, { maxLength: 2 }).text,
    "CD4 XIST",
  );
  assert.throws(() => sentences.decode([1]), { code: "unsupported" });
});

test("refuses values and genes that cannot be what was meant, with the cause", async () => {
  const [[logged], [scaled]] = await Promise.all([cellsIn(H5AD), cellsIn(H5AD, { layer: "scaled" })]);
  const mouse = { genes: ["Gene11", "Gene12", "Gene13"], counts: [1, 2, 3] };
  for (const [tokenizer, cell, message] of [
    [v2, logged, /normalized or logged, and this model needs raw counts; .* pass layer: "counts"/],
    [v1, scaled, /scaled/],
    [scgpt, scaled, /scaled/],
    [sentences, scaled, /scaled/],
    [v2, mouse, /"Gene11", are not human/],
    [v2, { ...FIRST, genes: IDS.map((id) => id.replace("ENS", "ENSMUS")) }, /"ENSMUSG00000000001", are not human/],
    [scgpt, FIRST, /knows 0 of the 90 genes.*add a column of gene symbols/],
    [sentences, FIRST, /add a column of gene symbols/],
    [v2, { ...FIRST, genes: IDS.map((id, i) => (i < 5 ? id : `probe${i}`)) }, /knows 5 of the 90 genes/],
  ]) {
    assert.throws(() => tokenizer.encode(cell), { code: "lossy", message });
    assert.ok(tokenizer.inspect(cell).all.genes > 0);
  }
  assert.deepEqual(idsOf(v2, FIRST), EXPECTED["geneformer-v2"][0]);
});

test("a cell of the wrong shape is an error, and the tokenizer works on", () => {
  for (const [cell, message] of [
    [null, /a cell must be/],
    [{ genes: IDS, counts: [1] }, /1 count for 90 genes/],
    [{ genes: [1], counts: [1] }, /array of names/],
    [{ genes: IDS, columns: [0.5], counts: [1] }, /whole numbers/],
    [{ genes: IDS, columns: [0, 90], counts: [1, 1] }, /no column 90/],
    [{ genes: IDS, columns: [0, 1], counts: [1, NaN] }, /NaN, which is no count/],
    [{ genes: IDS, columns: [0], counts: ["1"] }, /must be numbers/],
  ]) {
    assert.throws(() => v1.encode(cell), { name: "ScitokError", message });
    assert.deepEqual(idsOf(v1, FIRST), EXPECTED["geneformer-v1"][0]);
  }
});
