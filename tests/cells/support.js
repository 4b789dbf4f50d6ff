import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { loadCellTokenizer, readCells } from "scitok/cells";

export const FIXTURES = fileURLToPath(new URL("fixtures", import.meta.url));
export const fixture = (name) => path.join(FIXTURES, name);
/** What record.py worked out in NumPy. */
export const EXPECTED = JSON.parse(readFileSync(fixture("expected.json"), "utf8"));
export const { ids: IDS, symbols: SYMBOLS, barcodes: BARCODES, counts: COUNTS } = EXPECTED;

export const load = (name, options) => loadCellTokenizer(name, { from: FIXTURES, ...options });

export async function all(items) {
  const found = [];
  for await (const item of items) found.push(item);
  return found;
}

export const cellsIn = (source, options) => all(readCells(source, options));

export function dense({ genes, columns, counts }) {
  const values = Array(genes.count).fill(0);
  columns.forEach((column, entry) => (values[column] += counts[entry]));
  return values;
}

/** Row, column and count of each entry of a matrix of genes by cells, from 1. */
export const ENTRIES = COUNTS.flatMap((row, cell) => row.flatMap((n, gene) => (n ? [[gene + 1, cell + 1, n]] : [])));

export const marketText = (entries = ENTRIES, shape = [IDS.length, BARCODES.length], count = entries.length) =>
  `%%MatrixMarket matrix coordinate integer general\n%\n${shape.join(" ")} ${count}\n` +
  entries.map((entry) => `${entry.join(" ")}\n`).join("");

export const FOLDER = {
  "matrix.mtx": marketText(),
  "barcodes.tsv": BARCODES.map((barcode) => `${barcode}\n`).join(""),
  "features.tsv": IDS.map((id, i) => `${id}\t${SYMBOLS[i]}\tGene Expression\n`).join(""),
};

export const asFiles = (files) => Object.entries(files).map(([name, content]) => new File([content], name));

const scratch = mkdtempSync(path.join(tmpdir(), "scitok-cells-"));
after(() => rmSync(scratch, { recursive: true }));
let written = 0;

/** Writes an HDF5 file from nested objects, in which a key that begins with @ is an attribute. Gives its path. */
export async function hdf5File(tree) {
  const { default: h5wasm } = await import("h5wasm/node");
  await h5wasm.ready;
  const fill = (group, entries) => {
    for (const [name, data] of Object.entries(entries)) {
      if (name.startsWith("@")) group.create_attribute(name.slice(1), data);
      else if (data?.constructor === Object) fill(group.create_group(name), data);
      else if (data !== undefined) group.create_dataset({ name, data });
    }
  };
  const file = new h5wasm.File(path.join(scratch, `${written++}.h5ad`), "w");
  fill(file, tree);
  file.close();
  return file.filename;
}

/** An .h5ad file of these rows, in CSR. `X`, `obs` and `var` are laid over its groups. */
export function h5adFile(rows, { X, obs, var: genes } = {}) {
  const entries = rows.map((row) => row.flatMap((count, column) => (count ? [[column, count]] : [])));
  let end = 0;
  return hdf5File({
    X: {
      "@encoding-type": "csr_matrix",
      "@shape": Int32Array.of(rows.length, rows[0].length),
      data: Float32Array.from(entries.flat(), ([, count]) => count),
      indices: Int32Array.from(entries.flat(), ([column]) => column),
      indptr: Int32Array.from([0, ...entries.map((row) => (end += row.length))]),
      ...X,
    },
    obs: { _index: rows.map((_, row) => `cell-${row}`), ...obs },
    var: { _index: IDS.slice(0, rows[0].length), ...genes },
  });
}
