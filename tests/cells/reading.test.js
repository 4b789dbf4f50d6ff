// Each layout gives the matrix that was put into it, and each kind of damage a clear error.
import assert from "node:assert/strict";
import { createReadStream, readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { cellFilesAmong, openCells } from "scitok/cells";
import { band } from "../../js/dist/cells/read/regroup.js";
import { folderWith } from "../cli/support.js";
import { seeded } from "../support/random.js";
import { all, asFiles, BARCODES, cellsIn, COUNTS, dense, ENTRIES, fixture, FOLDER } from "./support.js";
import { h5adFile, hdf5File, IDS, marketText, SYMBOLS } from "./support.js";

const H5AD = fixture("cells.h5ad");
const byGene = ENTRIES.toSorted((a, b) => a[0] - b[0]);
const folder = (changes) => asFiles({ ...FOLDER, ...changes });
const table = (rows, separator) => new Blob([rows.map((row) => `${row.join(separator)}\n`)].flat());
const transposed = marketText(
  ENTRIES.map(([gene, cell, count]) => [cell, gene, count]),
  [BARCODES.length, IDS.length],
);
const respelled = marketText(
  ENTRIES.map(([gene, cell, count]) => [` ${gene}\t`, cell, `${count.toExponential(4)}\r`]),
).replace("integer", "real");

const LAYOUTS = {
  CSC: () => [H5AD, { layer: "counts" }],
  dense: () => [H5AD, { layer: "dense" }],
  CSR: async () => [await h5adFile(COUNTS)],
  "a Blob": () => [new Blob([readFileSync(H5AD)]), { layer: "counts" }],
  "a stream": () => [createReadStream(H5AD), { layer: "counts" }],
  "a 10x folder": (t) => [folderWith(t, FOLDER)],
  "one sample of several, gzipped": (t) => {
    const own = Object.entries(FOLDER).map(([name, text]) => [`GSM1_${name}.gz`, gzipSync(text)]);
    const others = Object.keys(FOLDER).map((name) => [`GSM2_${name}.gz`, ""]);
    return [path.join(folderWith(t, Object.fromEntries([...own, ...others])), "GSM1_matrix.mtx.gz")];
  },
  "a 10x folder that R and a spreadsheet have saved": () => [
    folder({
      "barcodes.tsv": BARCODES.map((barcode) => `"${barcode}"\r`).join(""),
      "features.tsv": `${IDS.map((id, i) => `"${id}";"${SYMBOLS[i]}";Gene Expression\r\n`).join("")};;\r\n`,
    }),
  ],
  "Matrix Market in the genes' order": () => [folder({ "matrix.mtx": marketText(byGene) })],
  "Matrix Market with cells in rows": () => [folder({ "matrix.mtx": transposed })],
  "Matrix Market with exponents and other blanks": () => [folder({ "matrix.mtx": respelled.trimEnd() })],
  "a table with cells in rows": () => [
    table([["barcode", ...IDS], ...COUNTS.map((row, i) => [BARCODES[i], ...row])], ","),
  ],
  "a table with cells in columns": () => [
    table([["gene_id", ...BARCODES], ...IDS.map((id, gene) => [id, ...COUNTS.map((row) => row[gene])])], "\t"),
  ],
};

for (const [name, make] of Object.entries(LAYOUTS)) {
  test(`reads ${name}`, async (t) => {
    const cells = await cellsIn(...(await make(t)));
    assert.deepEqual(cells.map(dense), COUNTS);
    assert.deepEqual(
      cells.map(({ id, row }) => [id, row]),
      BARCODES.map((id, row) => [id, row]),
    );
  });
}

test("raw has genes of its own, and Cell Ranger's file a feature that is no gene", async () => {
  const raw = await cellsIn(H5AD, { layer: "raw" });
  assert.deepEqual(
    raw.map((cell) => dense(cell).reverse()),
    COUNTS,
  );
  assert.deepEqual(raw[0].genes.names[1], { header: "feature_name", values: SYMBOLS.toReversed() });
  assert.deepEqual(
    (await cellsIn(fixture("cell-ranger.h5"))).map(dense),
    COUNTS.map((row) => [...row, 999]),
  );
});

test("any range of cells is the same in bands of any size", async (t) => {
  const { entries } = band;
  t.after(() => (band.entries = entries));
  const sources = [[H5AD, { layer: "counts" }], [H5AD, { layer: "dense" }], [await h5adFile(COUNTS)], [folder()]];
  for (const source of [...sources, [folder({ "matrix.mtx": marketText(byGene) })]]) {
    const file = await openCells(...source);
    for (band.entries of [1, 60, 200])
      for (const [first, end] of [
        [0, 12],
        [3, 4],
        [2, 9],
        [12, 12],
      ])
        assert.deepEqual((await all(file.read(first, end))).map(dense), COUNTS.slice(first, end));
    await assert.rejects(all(file.read(5, 13)), { code: "invalid-argument" });
    file.close();
    await assert.rejects(all(file.read()), /it is closed/);
  }
});

test("gives categories, nullable columns and float32 from obs", async () => {
  const cells = await cellsIn(H5AD, { keep: ["cell_type", "donor"], label: ["age", "Score"] });
  assert.deepEqual(
    cells.slice(0, 3).map(({ fields }) => fields),
    [
      { cell_type: "B", donor: "Zoë", age: 30, Score: 0.1 },
      { cell_type: "T", donor: "", age: null, Score: null },
      { cell_type: "", donor: "d3", age: 52, Score: 2.5 },
    ],
  );
});

test("reads the categories of AnnData 0.7, and the groups of Cell Ranger 2", async () => {
  const obs = { kind: Int8Array.of(1, 0), __categories: { kind: ["B", "T"] } };
  const old = await cellsIn(await h5adFile([[1], [2]], { obs }), { keep: ["kind"] });
  assert.deepEqual(
    old.map(({ fields }) => fields.kind),
    ["T", "B"],
  );
  const matrix = { data: Int32Array.of(5), indices: Int32Array.of(1), indptr: Int32Array.of(0, 1) };
  const names = { barcodes: ["AAC-1"], genes: IDS.slice(0, 2), gene_names: SYMBOLS.slice(0, 2) };
  const file = await hdf5File({ GRCh38: { ...matrix, ...names, shape: Int32Array.of(2, 1) } });
  assert.deepEqual((await cellsIn(file)).map(dense), [[0, 5]]);
});

const ROWS = [
  [1, 0, 2],
  [0, 3, 0],
];
const damaged = (changes) => async () => [await h5adFile(ROWS, changes)];
const market = (text) => () => [folder({ "matrix.mtx": text })];

for (const [name, make, message] of [
  ["a cut file", () => [readFileSync(H5AD).subarray(0, 50_000)], /cut or damaged \(truncated file/],
  ["a foreign HDF5 file", async () => [await hdf5File({ weights: { a: [1] } })], /neither AnnData nor Cell Ranger/],
  ["a loom file", async () => [await hdf5File({ matrix: [1], row_attrs: {} })], /a loom file; save it as .h5ad/],
  ["LZF", () => [fixture("lzf.h5ad")], /lzf.h5ad: .* is packed with lzf.*compression="gzip"/],
  ["an index past the genes", damaged({ X: { indices: Int32Array.of(0, 3, 1) } }), /indices has 3 at entry 2/],
  ["a negative index", damaged({ X: { indices: Int32Array.of(0, 2, -1) } }), /indices has -1 at entry 3/],
  ["an index over 32 bits", damaged({ X: { indices: BigInt64Array.of(0n, 2n ** 32n, 1n) } }), /has 4294967296/],
  ["pointers past the end", damaged({ X: { indptr: Int32Array.of(0, 4, 3) } }), /indptr falls or leaves/],
  ["too few entries", damaged({ X: { data: Float32Array.of(1, 2) } }), /disagree on the number of entries/],
  ["too few barcodes", damaged({ obs: { _index: ["a"] } }), /2 cells, and there is 1 barcode|2 cells.* 1 barcode/],
  ["too few genes", damaged({ var: { _index: ["a"] } }), /3 genes, and their table has 1/],
  ["a missing layer", () => [H5AD, { layer: "count" }], /no matrix "count"; pass one of "X", "counts"/],
  ["a missing column", () => [H5AD, { keep: ["type"] }], /no column "type"; they have .*"cell_type"/],
  ["text as a label", () => [H5AD, { label: ["cell_type"] }], /"B" in the column "cell_type" is not a number/],
  ["a layer of a folder", () => [folder(), { layer: "raw" }], /layer is for .h5ad files/],
  ["a cut matrix", market(marketText(ENTRIES.slice(0, 9), undefined, 20)), /matrix.mtx: it has 9 counts.* states 20/],
  ["an entry outside", market(marketText([[91, 1, 1]])), /matrix.mtx: line 4: row 91, column 1 is outside/],
  ["a broken entry", market(marketText([[1, 1, "x"]])), /line 4: "1 1 x" is not a row, a column and a count/],
  ["a symmetric matrix", market(marketText().replace("general", "symmetric")), /line 1: this is not/],
  ["other barcodes", () => [folder({ "barcodes.tsv": "a\nb\n" })], /12 cells, and there are 2 barcodes/],
  ["no features", () => [folder().slice(0, 2)], /there is no features.tsv/],
  ["no such path", () => [fixture("none.h5ad")], /none.h5ad: cannot be read/],
]) {
  test(`refuses ${name}`, async () => assert.rejects(cellsIn(...(await make())), { name: "ScitokError", message }));
}

test("a damaged Matrix Market file gives its stated entries or our own error", async () => {
  const random = seeded(3);
  let refusals = 0;
  for (let round = 0; round < 400; round++) {
    const text = [...marketText(ENTRIES.slice(0, 12))];
    for (let edits = 1 + random.below(3); edits > 0; edits--)
      text.splice(30 + random.below(text.length - 30), random.below(2), random.pick([..."019 \n\r\t-.e%é", ""]));
    const cells = await cellsIn(folder({ "matrix.mtx": text.join("") })).catch((error) => {
      assert.equal(error.name, "ScitokError", `${error.stack}\n${text.join("")}`);
      refusals++;
    });
    if (!cells) continue;
    const lines = text.join("").split("\n").slice(1);
    const stated = lines.filter((line) => !/^(%|\s*$)/.test(line)).map((line) => line.trim().split(/\s+/).map(Number));
    const found = cells.flatMap(({ row, columns, counts }) =>
      Array.from(columns, (at, i) => [at + 1, row + 1, counts[i]]),
    );
    assert.deepEqual(found.sort(), stated.slice(1).sort());
  }
  assert.ok(refusals > 50 && refusals < 390, `${refusals} refusals`);
});

test("tells cells and dictionaries by their names", () => {
  assert.deepEqual(cellFilesAmong(["a.h5ad", "vocab.json", "token_dictionary_gc95M.pkl", "genes.txt"]), {
    cells: ["a.h5ad"],
    models: ["geneformer-v2", "scgpt"],
  });
  assert.deepEqual(cellFilesAmong(["vocab.json", "merges.txt"]), { cells: [], models: [] });
});
