// The single-cell models by name. It imports no code, so that listing them costs nothing.
import type { CellModelName, CellPreset } from "./types.js";

const geneformerFiles = (suffix: string): string[] =>
  ["token_dictionary", "gene_median_dictionary", "ensembl_mapping_dict"].map((stem) => `${stem}_${suffix}.pkl`);

const PRESETS: Record<CellModelName, [title: string, summary: string, files: string[]]> = {
  "geneformer-v1": ["Geneformer V1", "a cell's top 2,048 genes, by count over median", geneformerFiles("gc30M")],
  "geneformer-v2": ["Geneformer V2", "a cell's top 4,094 genes, by count over median", geneformerFiles("gc104M")],
  scgpt: ["scGPT", "up to 1,199 of a cell's genes, each with one of 50 bins", ["vocab.json"]],
  cell2sentence: ["Cell2Sentence", "a cell's genes by falling count, as text for a language model", []],
};

/** The models that `loadCellTokenizer` knows. */
export const listCellPresets = (): CellPreset[] =>
  Object.entries(PRESETS).map(([name, [title, summary, files]]) => ({
    name: name as CellModelName,
    title,
    description: `${title}: ${summary}`,
    files: [...files],
  }));
