// Matches a file's genes with a model's.
import { ScitokError } from "../base/errors.js";
import { counted, grouped, quoted } from "../base/wording.js";
import { NOT_A_GENE, UNKNOWN } from "./core.js";
import { areEnsemblIds, geneTest, type Names, otherSpeciesIn, symbolsIn, withoutVersion } from "./gene-names.js";
import type { CellModel } from "./models/model.js";
import type { GeneMatch, GeneTable } from "./types.js";

export interface GeneMap {
  match: GeneMatch;
  /** The file's names that were used. */
  names: readonly string[];
  /** An index of `genes`, UNKNOWN or NOT_A_GENE. */
  geneOfColumn: Int32Array;
  /** The model's names, in the order of the columns, and the first column of each. */
  genes: string[];
  columnOfGene: number[];
  /** Why the ids could not be what the user meant, if they could not. */
  doubt: ScitokError | undefined;
}

/** Real files have a third or more, even those that list every pseudogene. */
const LEAST_KNOWN_SHARE = 0.1;

function mapWith(
  { header, values }: Names,
  geneAt: (name: string, column: number) => string | typeof UNKNOWN | typeof NOT_A_GENE,
  merges: boolean,
): GeneMap {
  const match = { header, known: 0, unknown: 0, notGenes: 0, merged: 0 };
  const [genes, columnOfGene, indices] = [[] as string[], [] as number[], new Map<string, number>()];
  const geneOfColumn = Int32Array.from(values, (name, column) => {
    const gene = geneAt(name, column);
    match[gene === UNKNOWN ? "unknown" : gene === NOT_A_GENE ? "notGenes" : "known"]++;
    if (typeof gene === "number") return gene;
    if (merges && indices.has(gene)) return indices.get(gene) as number;
    if (merges) indices.set(gene, genes.length);
    columnOfGene.push(column);
    return genes.push(gene) - 1;
  });
  match.merged = match.known - genes.length;
  return { match, names: values, geneOfColumn, genes, columnOfGene, doubt: undefined };
}

const NO_NAMES: Names = { header: "", values: [] };

/** As the authors' code has it: a fixed column, each name as it is written, and no check. */
export function mapVerbatim(model: CellModel, table: GeneTable): GeneMap {
  const [index = NO_NAMES] = table.names;
  const header = model.reads === "ensembl-ids" ? "ensembl_id" : model.vocabulary ? "feature_name" : undefined;
  const fallback = (model.reads === "ensembl-ids" ? table.names.find(areEnsemblIds) : symbolsIn(table)) ?? index;
  const names = table.names.find((column) => column.header === header) ?? fallback;
  // Geneformer sums the columns of a gene only if some gene is spelled in two ways.
  const spellings = [...new Set(names.values)].flatMap((name) => model.geneOf(name) ?? []);
  const merges = model.merges && new Set(spellings).size < spellings.length;
  return mapWith(names, (name) => model.geneOf(name) ?? UNKNOWN, merges);
}

function doubtAbout(model: CellModel, table: GeneTable, { match, names }: GeneMap): ScitokError | undefined {
  const foreign = model.isHuman ? otherSpeciesIn(table) : undefined;
  if (foreign !== undefined) {
    return new ScitokError("lossy", `the genes, such as ${quoted(foreign)}, are not human, and this model's are`, {
      advice: "give each gene the id or the symbol of its human orthologue",
    });
  }
  const genes = match.known + match.unknown;
  if (match.known > 0 && match.known >= LEAST_KNOWN_SHARE * genes) return undefined;
  const examples = names.length > 0 ? `, which have names such as ${quoted(names[0] ?? "")}` : "";
  return new ScitokError(
    "lossy",
    `this model knows ${grouped(match.known)} of the ${counted(genes, "gene")}${examples}`,
    { advice: `add a column of ${model.reads === "symbols" ? "gene symbols" : "Ensembl ids"} to the table of genes` },
  );
}

/** Uses whichever column holds the names that the model needs. */
export function mapGenes(model: CellModel, table: GeneTable): GeneMap {
  const isGene = geneTest(table);
  const mapOf = (names: Names, geneOf = model.geneOf.bind(model)): GeneMap =>
    mapWith(
      names,
      (name, at) => (isGene(at) ? (geneOf(withoutVersion(name.trim())) ?? UNKNOWN) : NOT_A_GENE),
      model.merges,
    );
  const best = (columns: readonly Names[]): GeneMap =>
    columns
      .map((names) => mapOf(names))
      .reduce(
        (most, next) => (next.match.known > most.match.known ? next : most),
        mapOf(table.names[0] ?? NO_NAMES, () => undefined),
      );

  // Without a vocabulary any name would pass. And a symbol may stand for several genes, so ids win where they serve.
  const symbols = symbolsIn(table);
  const ids = model.reads === "ensembl-ids" ? table.names.filter(areEnsemblIds) : [];
  const map = best(!model.vocabulary ? (symbols ? [symbols] : []) : ids.length > 0 ? ids : table.names);
  return { ...map, doubt: doubtAbout(model, table, map) };
}
