// Cell Ranger's .h5 files. Their matrix is genes by cells, compressed by cell.
import { childOf, datasetIn, type Group, isGroup, isText, lengthOf, numbersOf, textsOf } from "./hdf5.js";
import { storedByCell } from "./hdf5-matrices.js";
import { broken, checkShape, type Layout } from "./matrix.js";

/** The group "matrix" since version 3, and before it one for each genome. */
export const cellRangerGroups = (root: Group): Group[] =>
  root
    .keys()
    .map((name) => childOf(root, name))
    .filter(isGroup)
    .filter((group) => childOf(group, "barcodes") && childOf(group, "indptr"));

export function readCellRanger(group: Group): Layout {
  const features = childOf(group, "features");
  const [owner, headers] = isGroup(features)
    ? [features, ["id", "name", "feature_type"].filter((name, i) => i === 0 || childOf(features, name))]
    : [group, ["genes", "gene_names"]];
  const barcodes = datasetIn(group, "barcodes");
  const shape = datasetIn(group, "shape");
  const [genes = 0, cells = 0] = lengthOf(shape) === 2 ? numbersOf(shape, 0, 2) : broken(`${shape.path} is no shape`);
  const names = headers.map((header) => {
    const column = datasetIn(owner, header);
    checkShape([cells, genes], lengthOf(barcodes), lengthOf(column));
    if (!isText(column) || !isText(barcodes)) broken("its barcodes or the names of its genes are not text");
    return { header, values: textsOf(column, 0, genes) };
  });
  return {
    count: cells,
    genes: { count: genes, names },
    matrix: storedByCell(group, cells, genes),
    ids: (first, end) => textsOf(barcodes, first, end),
    facts: new Map(),
  };
}
