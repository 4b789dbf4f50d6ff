// Made-up cells, and made-up dictionaries in the form of each model's. Their ids are no published model's.
import { range } from "../base/spans.js";

const [GENES, CELLS] = [5000, 40];
/** These are abundant in every cell, and so have high medians. */
const HOUSEKEEPING = ["MALAT1", "B2M", "TMSB4X", "EEF1A1", "ACTB", "RPL13"];
/** Each type of cell has its own. */
const MARKERS = { T: ["CD3D", "IL7R", "CD3E"], B: ["MS4A1", "CD79A", "CD19"], monocyte: ["LYZ", "CD14", "S100A8"] };
const NAMED = [...HOUSEKEEPING, ...Object.values(MARKERS).flat()];

const symbolOf = (gene: number): string => NAMED[gene] ?? `GENE${gene}`;
const idOf = (gene: number): string => `ENSG9${String(gene).padStart(10, "0")}`;
/** From 0 to 1, in no order. */
const scattered = (number: number): number => (number * Math.SQRT2) % 1;

export function exampleCells(): File {
  const types = Object.entries(MARKERS);
  function countOf(gene: number, cell: number): number {
    const chance = scattered(gene * gene + 31 * cell * (gene + 1));
    if (gene < HOUSEKEEPING.length) return Math.round(60 + 80 * chance);
    if (gene < NAMED.length)
      return types[cell % types.length]?.[1].includes(symbolOf(gene)) ? Math.round(20 + 20 * chance) : 0;
    const depth = 0.25 + 0.35 * scattered(cell + 2);
    return chance < depth ? Math.min(8, Math.floor(depth / (chance + 0.01)) || 1) : 0;
  }
  const cells = range(0, CELLS);
  const header = [
    "gene_id",
    "gene_name",
    ...cells.map((cell) => `${types[cell % types.length]?.[0]}_cell_${cell + 1}`),
  ];
  const rows = range(0, GENES).map((gene) => [idOf(gene), symbolOf(gene), ...cells.map((cell) => countOf(gene, cell))]);
  return new File([[header, ...rows].map((row) => `${row.join("\t")}\n`).join("")], "made-up cells.tsv");
}

export function exampleDictionaries(): File[] {
  const known = range(0, GENES).filter((gene) => gene < NAMED.length || gene % 25 !== 0);
  const file = (name: string, entries: (string | number)[][]): File =>
    new File([JSON.stringify(Object.fromEntries(entries))], `${name}.json`);
  const numbered = (tokens: string[]): (string | number)[][] => tokens.map((token, id) => [token, id]);
  const medians = known.map((gene) => [idOf(gene), gene < HOUSEKEEPING.length ? 90 : 1 + 2 * scattered(gene)]);
  const mapping = known.map((gene) => [idOf(gene), idOf(gene)]);
  const geneformer = (suffix: string, specials: string[]): File[] => [
    file(`token_dictionary_${suffix}`, numbered([...specials, ...known.map(idOf)])),
    file(`gene_median_dictionary_${suffix}`, medians),
    file(`ensembl_mapping_dict_${suffix}`, mapping),
  ];
  return [
    ...geneformer("gc30M", ["<pad>", "<mask>"]),
    ...geneformer("gc104M", ["<pad>", "<mask>", "<cls>", "<eos>"]),
    file("vocab", numbered(known.map(symbolOf))),
  ];
}
