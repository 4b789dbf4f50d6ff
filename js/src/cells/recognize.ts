import { FEATURES_NAME, BARCODES_NAME, MATRIX_NAME } from "./read/names.js";
import type { CellModelName } from "./types.js";

const DICTIONARIES: readonly (readonly [CellModelName, RegExp])[] = [
  ["geneformer-v1", /_gc30M\.(pkl|json)$/],
  ["geneformer-v2", /_gc(104|95)M\.(pkl|json)$/],
  ["scgpt", /(^|\/)(args|default_census_vocab)\.json$/],
];

/**
 * Sorts the names of files that came together, as in a drop: those that hold cells, and the models whose dictionaries
 * are among them. A `vocab.json` is taken for scGPT's only beside cells, since other models have one too.
 */
export function cellFilesAmong(names: readonly string[]): { cells: string[]; models: CellModelName[] } {
  const has = (pattern: RegExp): boolean => names.some((name) => pattern.test(name));
  const patterns = [
    /\.(h5ad|h5|h5mu|loom)$/i,
    MATRIX_NAME,
    BARCODES_NAME,
    ...(has(MATRIX_NAME) ? [FEATURES_NAME] : []),
  ];
  const cells = names.filter((name) => patterns.some((pattern) => pattern.test(name)));
  const hasVocabulary = cells.length > 0 && has(/(^|\/)vocab\.json$/);
  const found = DICTIONARIES.filter(([model, pattern]) => has(pattern) || (model === "scgpt" && hasVocabulary));
  return { cells, models: found.map(([model]) => model) };
}
