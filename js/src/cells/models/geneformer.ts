import { quoted } from "../../base/wording.js";
import type { Folder } from "../../loading/source.js";
import { asVocabulary, badModel, findDictionary, needDictionary, withValues } from "./dictionaries.js";
import type { CellModel } from "./model.js";

export interface GeneformerVersion {
  /** How its files' names end: today's way first. */
  suffixes: readonly string[];
  /** Where they lie in the authors' Python package. */
  folder: string;
  maxLength: number;
  isFramed: boolean;
}

const GENEFORMER_FILES = ["token_dictionary", "gene_median_dictionary", "ensembl_mapping_dict"] as const;

const isString = (value: unknown): value is string => typeof value === "string";

export async function loadGeneformer(
  folder: Folder,
  version: GeneformerVersion,
  isVerbatim: boolean,
): Promise<CellModel> {
  const places = [...new Set([`geneformer/${version.folder}`, version.folder, ""])];
  const [tokensStem, mediansStem, mappingStem] = GENEFORMER_FILES;
  const endings = [".pkl", ".json"].flatMap((type) => version.suffixes.map((suffix) => `_${suffix}${type}`));
  const tokens = await needDictionary(
    folder,
    endings.flatMap((ending) => places.map((place) => place + tokensStem + ending)),
  );
  const beside = (stem: string): string[] => [tokens.name.replace(tokensStem, stem)];
  const mediansFile = await needDictionary(folder, beside(mediansStem));
  const mapping = withValues(await needDictionary(folder, beside(mappingStem)), "a gene's id", isString);

  // V1's mapping knows no symbols, but its authors publish them in a dictionary of their own.
  const knowsSymbols = mapping.size > tokens.entries.size;
  const symbolsFile =
    isVerbatim || knowsSymbols ? undefined : await findDictionary(folder, beside("gene_name_id_dict"));
  for (const [symbol, gene] of symbolsFile ? withValues(symbolsFile, "a gene's id", isString) : [])
    if (!mapping.has(symbol.toUpperCase())) mapping.set(symbol.toUpperCase(), gene);

  const vocabulary = asVocabulary(tokens);
  for (const gene of vocabulary.keys()) {
    const median = mediansFile.entries.get(gene);
    if (!gene.startsWith("<") && !(typeof median === "number" && median > 0 && median < Infinity))
      badModel(mediansFile.file, `${quoted(gene)} has a token, but no positive median`);
  }
  const idOf = (token: string): number => vocabulary.get(token) ?? badModel(tokens.file, `there is no token ${token}`);
  const frame = version.isFramed ? { cls: idOf("<cls>"), eos: idOf("<eos>") } : undefined;
  return {
    rule: { ranks: true, shufflesTies: false, keepsZeros: false, binCount: 0 },
    vocabulary,
    specialIds: { pad: idOf("<pad>"), mask: idOf("<mask>"), ...frame },
    opening: frame ? [frame.cls] : [],
    closing: frame ? [frame.eos] : [],
    maxLength: version.maxLength,
    reads: "ensembl-ids",
    geneOf(name) {
      const gene = mapping.get(name.toUpperCase());
      return gene !== undefined && !gene.startsWith("<") && vocabulary.has(gene) ? gene : undefined;
    },
    merges: true,
    medians: mediansFile.entries as Map<string, number>,
    isHuman: true,
    needsRawCounts: true,
    obeysFilterPass: true,
  };
}
