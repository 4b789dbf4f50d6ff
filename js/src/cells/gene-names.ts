// Tells what the columns of a file's table of genes hold.
import type { GeneTable } from "./types.js";

export type Names = GeneTable["names"][number];

/** Between ENS and G stands the species, or nothing for human. */
const ENSEMBL_ID = /^ENS[A-Z]*G\d{11}/i;
const HUMAN_ID = /^ENSG\d/i;
const SYMBOL_HEADER = /^(feature_name|(gene|hgnc)?[_. ]?(symbol|name|short_name)s?|genes?|features?)$/i;
const TYPE_HEADER = /^feature_(types?|biotype)$/i;
/** As Cell Ranger, muon and CELLxGENE call them. */
const OTHER_FEATURES = /\b(Capture|Peaks|Custom|ADT|ATAC|spike-in|Protein Expression|Negative Control|Codeword)\b/;

function mostAre({ values }: Names, passes: (name: string) => boolean): boolean {
  let count = 0;
  for (const name of values) if (passes(name)) count++;
  return 2 * count > values.length;
}

export const withoutVersion = (name: string): string => name.replace(/^(ENS[A-Z]*G\d{11})\.\d+(_PAR_Y)?$/i, "$1");

export const areEnsemblIds = (names: Names): boolean => mostAre(names, (name) => ENSEMBL_ID.test(name));

/** The index if it holds symbols, or else a column whose header says that it does. */
export const symbolsIn = ({ names }: GeneTable): Names | undefined =>
  names.find(
    (column, i) =>
      (i === 0 || SYMBOL_HEADER.test(column.header)) &&
      mostAre(column, (name) => /[a-z]/i.test(name) && !/^(ENS[A-Z]*G|FBgn|WBGene)\d/i.test(name)),
  );

/** An id or a symbol that shows the genes not to be human, if most do. Human symbols are in capitals. */
export function otherSpeciesIn(table: GeneTable): string | undefined {
  const ids = table.names.filter(areEnsemblIds);
  const [column, isOther] =
    ids.length > 0
      ? [ids.find((names) => mostAre(names, (id) => HUMAN_ID.test(id))) ?? ids[0], (id: string) => !HUMAN_ID.test(id)]
      : [symbolsIn(table), (symbol: string) => /^[A-Z][a-z][^A-Z]*$/.test(symbol)];
  return column && mostAre(column, isOther) ? column.values.find(isOther) : undefined;
}

/** An antibody named CD4 must not be read as the gene. */
export function geneTest({ names }: GeneTable): (column: number) => boolean {
  const types = names.filter(({ header }) => TYPE_HEADER.test(header));
  return (column) => !types.some(({ values }) => OTHER_FEATURES.test(values[column] ?? ""));
}
