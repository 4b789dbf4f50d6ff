// What the headers of expression tables mean, as the common tools write them.
import type { Unit } from "../types.js";

/** The first that fits a header is its role. Spaces and punctuation in a header count as "_". */
const ROLES = [
  [
    "gene-id",
    /^((gene|ensembl|ensembl_?gene|entrez(_?gene)?|feature|probe|target)(_stable)?_?ids?|id_ref|ensembl|entrez.*)$/,
  ],
  ["gene-name", /^(genes?|(external_)?(gene|hugo|hgnc)_?(short_)?(name|symbol)s?|symbol|features?|probes?|cpg)$/],
  // RSEM, nf-core, Ballgown and Cufflinks.
  ["transcript", /^(transcript(_stable)?_?(ids?|name)?|isoform(_id)?|tx|t_name|tracking_id)$/],
  ["sample", /^((sample|patient|case|subject|cell|donor|model)s?(_?(id|name|barcode))?|barcode)$/],
  // The Human Protein Atlas, and tables that were melted.
  ["group", /^(tissue|cell_(line|type)|(immune|blood)_cell|brain_region|cluster|condition|variable|run)$/],
  ["name", /^(identifier|id|name)$/],
  // pandas, readr and R's merge, when a table is saved with its row numbers.
  ["index", /^(|unnamed__\d+(_\d+)?|_+\d+|index|level_0|row_?(names?|number)?|no_?)$/],
  // RSEM, Salmon, kallisto and sleuth.
  ["effective-length", /^eff(ective)?_?len(gth)?$/],
  ["length", /^((gene|exon|exonic|transcript)_?)?len(gth)?(_?bp)?$/],
  ["location", /^((gene_)?(chr|strand)|chrom|chromosome(_name)?|contig|seqnames?|reference|locus)$/],
  ["location", /^(gene_(start|end)|(gene_)?(start|end)_(position|bp))$/],
  ["bound", /^(start|end)$/],
  // Cufflinks, StringTie, Ballgown, RSEM, HOMER and BioMart.
  [
    "annotation",
    /^(description|width|cov(erage)?|num_exons|isopct.*|pme_.*|posterior_.*|copies|transcript_count|version)$/,
  ],
  ["annotation", /^gc$|(gc_content|conf_(lo|hi)|_ci_(lower|upper)_bound|quartile_variation|_status|_id)$/],
  // Spreadsheets.
  ["annotation", /^(total|sum|mean|average|median|sd|stdev|variance|rank)$/],
  // DESeq2, edgeR, limma, Cuffdiff, Seurat and microarrays. The name of a contrast may stand at either end.
  ["statistic", /(^|_)(basemean|log2?_?fc|(log2?)?_?fold_?change|lfcse|aveexpr|fdr|padj|[pq]_?val(ue)?)(_|$)/],
  ["statistic", /^((test_)?stat|logcpm|pct_[12])$/],
] as const;

export type Role = (typeof ROLES)[number][0];

export interface Column {
  index: number;
  name: string;
  role: Role | undefined;
  /** The sampled ones. */
  cells: string[];
}

export const withRole = (columns: readonly Column[], ...roles: readonly Role[]): Column[] =>
  roles.flatMap((role) => columns.filter((column) => column.role === role));

export const indexesOf = (columns: readonly Column[]): number[] => columns.map(({ index }) => index);

const plain = (header: string): string =>
  header
    .slice(0, 200)
    .toLowerCase()
    .replace(/^#\s*|\)$/g, "")
    .replace(/ ?\(|[ .:)-]/g, "_");

export function roleOf(header: string): Role | undefined {
  const name = plain(header);
  return ROLES.find(([, pattern]) => pattern.test(name))?.[0];
}

/** In a table with samples in rows, these columns describe the samples. */
export const TRAIT = /^(age|sex|gender|label|class|target|batch|stage|grade|time|event|status|survival)$/i;

/** These are statistics only beside others: alone, they are as likely to be samples. */
export const SHORT_STATISTIC = /^(t|B|F|LR)$/;

/** Headers that name a measure and no sample: GDC, RSEM, Salmon, kallisto, StringTie, Cufflinks, the Protein Atlas. */
const MEASURES: readonly (readonly [Unit, RegExp])[] = [
  ["tpm", /^[np]?tpm(_?unstranded)?$/],
  ["fpkm", /^[fr]pkm(_uq)?(_?unstranded)?$/],
  ["counts", /^((raw|read|est|expected)_?)?counts?$|^(cpm|numreads|unstranded|stranded_(first|second))$/],
];

export const measureOf = (header: string): Unit | undefined =>
  MEASURES.find(([, pattern]) => pattern.test(plain(header)))?.[0];

/** The unit that a header states, alone or at either end of a sample's name, as in "liver_FPKM". */
export function unitInHeader(header: string): Unit | undefined {
  const words = plain(header).split("_").filter(Boolean);
  if (words.some((word) => /^log\d*$/.test(word))) return undefined;
  return measureOf(header) ?? measureOf(words.at(-1) ?? "") ?? measureOf(words[0] ?? "");
}
