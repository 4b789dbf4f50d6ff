// AnnData's .h5ad files, from version 0.7 on.
import { ScitokError } from "../../base/errors.js";
import { option, phrase } from "../../base/phrase.js";
import { counted, grouped, quoted } from "../../base/wording.js";
import { attributeOf, childOf, type Dataset, datasetIn, type Group, isGroup, isText } from "./hdf5.js";
import { lengthOf, numbersOf, textsOf } from "./hdf5.js";
import { storedByCell, storedByGene, storedDensely } from "./hdf5-matrices.js";
import { broken, checkShape, type Column, type Layout, type Matrix, type Value } from "./matrix.js";

interface FrameColumn {
  length: number;
  isText: boolean;
  read: Column;
}

/** The shortest decimal that is this float32, as Python prints it: 0.1, and not 0.10000000149011612. */
function shortest(value: number): number {
  for (let digits = 1; digits < 9; digits++) {
    const rounded = Number(value.toPrecision(digits));
    if (Math.fround(rounded) === value) return rounded;
  }
  return value;
}

function plainColumn(dataset: Dataset): FrameColumn {
  const read: Column = (first, end) => {
    if (isText(dataset)) return textsOf(dataset, first, end);
    const numbers = numbersOf(dataset, first, end);
    const isNarrow = numbers instanceof Float32Array;
    return Array.from(numbers, (value) => (Number.isNaN(value) ? null : isNarrow ? shortest(value) : value));
  };
  return { length: lengthOf(dataset), isText: isText(dataset), read };
}

function categoricalColumn(codes: Dataset, categories: FrameColumn): FrameColumn {
  let values: Value[] | undefined;
  const read: Column = (first, end) =>
    Array.from(numbersOf(codes, first, end), (code) => {
      const value = code === -1 ? null : (values ??= categories.read(0, categories.length))[code];
      return value !== undefined ? value : broken(`${codes.path} has the code ${code}, which no category has`);
    });
  return { length: lengthOf(codes), isText: categories.isText, read };
}

function nullableColumn(group: Group): FrameColumn {
  const [values, mask] = [plainColumn(datasetIn(group, "values")), datasetIn(group, "mask")];
  const read: Column = (first, end) => {
    const isMissing = numbersOf(mask, first, end);
    return values.read(first, end).map((value, i) => (isMissing[i] ? null : value));
  };
  return { ...values, read };
}

function columnIn(frame: Group, name: string): FrameColumn {
  const node = childOf(frame, name) ?? broken(`${frame.path} has no column ${quoted(name, 40)}`);
  if (isGroup(node)) {
    if (!childOf(node, "codes")) return nullableColumn(node);
    const categories = childOf(node, "categories");
    const isNullable = isGroup(categories);
    return categoricalColumn(
      datasetIn(node, "codes"),
      isNullable ? nullableColumn(categories) : plainColumn(datasetIn(node, "categories")),
    );
  }
  // Version 0.7 keeps the categories of all columns in one group.
  const shared = childOf(frame, "__categories");
  const isCategorical = isGroup(shared) && childOf(shared, name);
  return isCategorical ? categoricalColumn(node, plainColumn(datasetIn(shared, name))) : plainColumn(node);
}

/** A data frame's index, and its other columns by name. */
function frameIn(
  parent: Group,
  name: string,
): { index: FrameColumn; headers: string[]; open(header: string): FrameColumn } {
  const frame = childOf(parent, name);
  if (!isGroup(frame)) {
    throw new ScitokError("unsupported", `it has no table ${name} as AnnData writes it since version 0.7`, {
      advice: "read it with anndata, and save it again",
    });
  }
  const indexName = attributeOf(frame, "_index");
  const index = columnIn(frame, typeof indexName === "string" ? indexName : "_index");
  const isColumn = (header: string): boolean => {
    const node = childOf(frame, header);
    return isGroup(node) ? node.keys().some((key) => key === "codes" || key === "mask") : node?.shape?.length === 1;
  };
  return {
    index,
    headers: frame.keys().filter((header) => header !== "_index" && header !== "__categories" && isColumn(header)),
    open(header) {
      const column = columnIn(frame, header);
      if (column.length === index.length) return column;
      return broken(`${name}/${header} has ${counted(column.length, "value")}, and its index ${grouped(index.length)}`);
    },
  };
}

function matrixOf(node: Group | Dataset, cells: number, genes: number): Matrix {
  const shape = isGroup(node) ? (attributeOf(node, "shape") ?? attributeOf(node, "h5sparse_shape")) : node.shape;
  if (!Array.isArray(shape) || shape.length !== 2) broken(`${node.path} is not a matrix`);
  checkShape([Number(shape[0]), Number(shape[1])], cells, genes);
  if (!isGroup(node)) return storedDensely(node, genes);
  const encoding = String(attributeOf(node, "encoding-type") ?? attributeOf(node, "h5sparse_format"));
  if (encoding.startsWith("csr")) return storedByCell(node, cells, genes);
  return encoding.startsWith("csc") ? storedByGene(node, cells, genes) : broken(`${node.path} is neither CSR nor CSC`);
}

export function readAnnData(root: Group, layer = "X"): Layout {
  // Each matrix, with the group that has its table of genes.
  const matrices = new Map<string, [matrix: Group | Dataset | undefined, owner: Group]>();
  const [layers, raw] = [childOf(root, "layers"), childOf(root, "raw")];
  matrices.set("X", [childOf(root, "X"), root]);
  if (isGroup(layers)) for (const name of layers.keys()) matrices.set(name, [childOf(layers, name), root]);
  // A layer may be named raw, too.
  if (isGroup(raw)) matrices.set(matrices.has("raw") ? "raw/X" : "raw", [childOf(raw, "X"), raw]);
  const others = [...matrices].filter(([name, [matrix]]) => matrix && name !== layer).map(([name]) => name);

  const [node, owner = root] = matrices.get(layer) ?? [];
  if (!node) {
    const names = others.map((name) => quoted(name)).join(", ");
    throw new ScitokError("invalid-input", `it has no matrix ${quoted(layer)}`, {
      advice: others.length > 0 ? phrase`pass one of ${names} as ${option("layer")}` : undefined,
    });
  }
  const [cells, genes] = [frameIn(root, "obs"), frameIn(owner, "var")];
  const count = genes.index.length;
  const matrix = matrixOf(node, cells.index.length, count);
  const names = [
    ["index", genes.index] as const,
    ...genes.headers.map((header) => [header, genes.open(header)] as const),
  ]
    .filter(([, column], i) => i === 0 || column.isText)
    .map(([header, column]) => ({ header, values: column.read(0, count).map((value) => String(value ?? "")) }));
  return {
    count: cells.index.length,
    genes: { count, names, layers: others },
    matrix,
    ids: cells.index.read,
    facts: new Map(cells.headers.map((header) => [header, () => cells.open(header).read])),
  };
}
