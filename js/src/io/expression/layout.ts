// Tells where the names and the values of an expression table are.
import { option, phrase } from "../../base/phrase.js";
import { ColumnError, listed, type Place, reject } from "../faults.js";
import type { Notes } from "../notes.js";
import { isBedHeader, rejectBed } from "../other-formats.js";
import { fieldNames, type FieldOptions } from "../text/fields.js";
import type { Text } from "../text/lines.js";
import { type Dialect, rejectQuote, type Row } from "../text/rows.js";
import {
  columnOf,
  DELIMITERS,
  findColumn,
  isCommentRow,
  mostly,
  sampleTable,
  type TableSample,
} from "../text/table.js";
import type { ExpressionOptions } from "../types.js";
import { type GeneList, isEnsembl } from "./genes.js";
import { findHeader, type Header, holdsValues } from "./header.js";
import { isMissing, looksNumeric } from "../text/numbers.js";

export interface Layout {
  dialect: Dialect;
  header: Header;
  /** The sampled rows of data. */
  body: Row[];
  samples: "rows" | "columns";
  /** The column that names each row, or -1. */
  label: number;
  /** All columns of names and notes. */
  labels: number[];
  /** The columns to read. */
  values: number[];
}

interface Column {
  index: number;
  name: string;
  /** The sampled ones. */
  cells: string[];
}

const GENE_ID = /^#?\s*(gene|ensembl|ensembl.?gene|feature|probe|transcript|target)[ _.-]?ids?$|^(id_ref|ensembl)$/i;
const GENE_NAME = /^#?\s*(genes?|(gene|hugo|hgnc)[ _.-]?(name|symbol)s?|symbol|features?|probes?|cpg)$/i;
const SAMPLE_ID = /^#?\s*((sample|patient|case|subject|cell|donor)s?([ _.-]?(id|name|barcode))?|barcode)$/i;
const ANY_ID = /^(identifier|id|name)$/i;
const LABELS = [GENE_ID, GENE_NAME, SAMPLE_ID, ANY_ID];
const SAMPLE_NAME = /^(s|(sample|patient|tcga|gtex|gsm|[sed]rr)[ _.-]?\w*?)\d/i;
/** Numbers that are about a gene, and are no sample. */
const ANNOTATION = /^(entrez.*|#?(chr|chrom|chromosome)|strand|(gene|eff|effective)?[ _.]?length|description)$/i;
const BOUND = /^(start|end)$/i;
const LOCATION = /^#?(chr|chrom|chromosome|contig|seqnames?|strand)/i;
/** The one column to read of a file with several measures of one sample: GDC's STAR counts, RSEM, Salmon, kallisto. */
export const TPM_COLUMN = /^tpm([ _.-]?unstranded)?$/i;

const geneTest =
  (list: GeneList | undefined) =>
  (name: string): boolean =>
    isEnsembl(name) || (list?.has(name) ?? false);

/** The last of the candidates for naming the rows are those that no pattern knows. */
const labelRank = ({ name }: Column, patterns: readonly RegExp[]): number =>
  [...patterns, /^$/, /^/].findIndex((pattern) => pattern.test(name));

/** Parts the columns of names and notes from those of numbers. */
function sortColumns(
  { cells: names, stated }: Header,
  body: readonly Row[],
  list: GeneList | undefined,
): Record<"labels" | "others", Column[]> {
  const isGene = geneTest(list);
  const columns = names
    .map((name, index) => ({ index, name, cells: columnOf(body, index) }))
    .filter(({ name, cells }) => name !== "" || cells.some(Boolean));
  const isNamedAsLabel = ({ name }: Column): boolean => name === "" || LABELS.some((pattern) => pattern.test(name));
  const numeric = columns.filter(
    (column) => isGene(column.name) || (!isNamedAsLabel(column) && holdsValues(column.cells)),
  );
  const [first = 0, last = 0] = [numeric[0]?.index, numeric.at(-1)?.index];
  // Amid the numbers, "about 2" is a bad number, and must not make its column a note.
  const isSpoilt = (column: Column): boolean =>
    column.index > first &&
    column.index < last &&
    !isNamedAsLabel(column) &&
    column.cells.some((cell) => /\s[\d.,]+$/.test(cell.slice(-32)));
  const others = new Set(
    stated ? columns.filter(({ index }) => index >= stated.annotations) : [...numeric, ...columns.filter(isSpoilt)],
  );
  return {
    labels: columns.filter((column) => !others.has(column)),
    others: columns.filter((column) => others.has(column)),
  };
}

/** Samples may be numbered, but not with fractions, nor beside a gene, and a gene does not head a column of genes. */
function isRowOfData(labels: readonly Column[], others: readonly Column[], list: GeneList | undefined): boolean {
  const isGene = geneTest(list);
  const names = others.map(({ name }) => name);
  if (others.some(({ name, cells }) => isGene(name) && cells.some(isGene))) return true;
  if (names.length === 0 || !names.every(looksNumeric)) return false;
  // A header has a word over the names, in which there is seldom a digit or nothing but capitals.
  const isName = ({ name }: Column): boolean =>
    !LABELS.some((pattern) => pattern.test(name)) && /^([A-Z][A-Z-]+$|\w*\d|__)/.test(name);
  return names.some((name) => /[.,]/.test(name)) || labels.some(isName);
}

function orientationOf(
  place: Place,
  labels: Column[],
  others: Column[],
  list: GeneList | undefined,
): Layout["samples"] {
  const isGene = geneTest(list);
  const names = others.map(({ name }) => name);
  const genesDown = labels.reduce((most, { cells }) => Math.max(most, cells.filter(isGene).length), 0);
  const genesAcross = names.filter(isGene).length;
  if (genesDown !== genesAcross) return genesDown > genesAcross ? "columns" : "rows";
  if (labels.some(({ name }) => GENE_ID.test(name) || GENE_NAME.test(name))) return "columns";
  if (labels.some(({ name }) => SAMPLE_ID.test(name))) return "rows";
  const isSample = (name: string): boolean => SAMPLE_NAME.test(name);
  // With a list, the header would have shown its genes, while the sampled rows may not.
  if (list || mostly(names, isSample) || names.some((name) => TPM_COLUMN.test(name))) return "columns";
  if (labels.some(({ cells }) => mostly(cells, isSample))) return "rows";
  const advice = phrase`pass ${option("samples", "rows")} or ${option("samples", "columns")}`;
  reject(place, "cannot tell whether the samples are the rows or the columns", { advice });
}

/** Of a column of Ensembl ids and one of symbols, the one that the model's genes are named by. */
function geneColumn(labels: readonly Column[], list: GeneList | undefined): Column | undefined {
  const hits = ({ cells }: Column): number => cells.filter((cell) => list?.has(cell)).length;
  const isOfKind = ({ cells }: Column): number => Number(cells.some(isEnsembl) === (list?.hasEnsemblIds ?? true));
  const rank = (column: Column): number => labelRank(column, [GENE_ID, GENE_NAME, ANY_ID, /^description$/i]);
  return labels.toSorted((a, b) => hits(b) - hits(a) || isOfKind(b) - isOfKind(a) || rank(a) - rank(b))[0];
}

/** "start" and "end" may be time points. Coordinates are whole, in order, and seldom come without other such columns. */
function annotationsAmong(place: Place, header: Header, others: readonly Column[]): Column[] {
  const named = (pattern: RegExp): Column[] => others.filter(({ name }) => pattern.test(name));
  const bounds = named(BOUND);
  const [start, end] = bounds;
  const areWhole = bounds.every(({ cells }) => cells.every((cell) => /^[\d;]*$/.test(cell) || isMissing(cell)));
  if (!start || !areWhole) return named(ANNOTATION);
  if (header.cells.some((name) => LOCATION.test(name))) return [...named(ANNOTATION), ...bounds];
  const spans = start.cells.map((cell, row) => Number(end?.cells[row]) - Number(cell));
  if (!end || end.index !== start.index + 1 || spans.some((span) => span < 0)) return named(ANNOTATION);
  if (mostly(start.cells, (cell) => Number(cell) > 1000) && !spans.includes(0))
    return [...named(ANNOTATION), ...bounds];
  const problem = `the columns ${listed([start.name, end.name])} may be coordinates or samples`;
  const advice = phrase`remove or rename them, or pass ${option("column")} to read one sample`;
  throw new ColumnError(place, problem, header.cells, advice);
}

function sampleColumns(
  place: Place,
  header: Header,
  others: Column[],
  column: string | undefined,
  notes: Notes,
): Column[] {
  if (column !== undefined) {
    const index = findColumn(place, header.cells, column, phrase`pass another as ${option("column")}`);
    return [{ index, name: column, cells: [] }];
  }
  if (header.stated) return others;
  const tpm = others.filter(({ name }) => TPM_COLUMN.test(name));
  if (tpm.length === 1) return tpm;
  if (others.some(({ name }) => /^stranded.?first$/i.test(name))) {
    const problem = 'these are STAR counts without the column "tpm_unstranded"';
    throw new ColumnError(place, problem, header.cells, phrase`pass ${option("column")} to read another`);
  }
  const annotations = new Set(annotationsAmong(place, header, others));
  notes.count("skipped-columns", listed(Array.from(annotations, ({ name }) => name)), annotations.size);
  return others.filter((other) => !annotations.has(other));
}

export function layoutOf(
  text: Text,
  options: ExpressionOptions & FieldOptions,
  list: GeneList | undefined,
  notes: Notes,
): Layout {
  const table = sampleTable(text, DELIMITERS)[0] as TableSample;
  if (table.stop && table.rows.filter((row) => !isCommentRow(row)).length < 2) rejectQuote(text.file, table.stop);
  // Under a header, BED's three columns may begin a table of expression values.
  if (
    table.rows.some(({ cells }) => /^chr(\d+|[XYM])\b/.test(cells[0] ?? "")) &&
    !table.rows.some(({ cells }) => isBedHeader(cells))
  )
    rejectBed(text, "expression values");
  const header = findHeader(text.file, table);
  const place = { file: text.file, line: header.line };
  const body = table.rows.filter((row) => row.line > header.line && !isCommentRow(row));
  if (body.length === 0) reject(place, "there is a header, but no row of values under it");

  if (header.cells[0] === "N_unmapped") {
    const problem = "this is STAR's ReadsPerGene.out.tab: raw counts for three strand settings, with no header";
    reject(place, problem, { code: "unsupported", advice: "turn one column into TPM, and give it a header" });
  }

  const { labels, others: numeric } = sortColumns(header, body, list);
  const copied = fieldNames(options).map((name) => findColumn(place, header.cells, name));
  const others = numeric.filter(({ index }) => !copied.includes(index));
  if (!header.stated && isRowOfData(labels, others, list))
    reject(place, "this row holds values, so the table has no header", { advice: "add one that names the samples" });

  const {
    samples = header.stated || options.column !== undefined ? "columns" : orientationOf(place, labels, others, list),
  } = options;
  if (samples === "columns" && copied.length > 0)
    reject(place, "the samples are in columns, so no column can be copied into each", { advice: "put them in rows" });
  const rank = (column: Column): number => labelRank(column, [SAMPLE_ID, ANY_ID]);
  const label = samples === "rows" ? labels.toSorted((a, b) => rank(a) - rank(b))[0] : geneColumn(labels, list);
  if (samples === "columns" && !label)
    reject(place, "no column names the genes", { advice: 'give that column the header "gene"' });
  const values = samples === "rows" ? others : sampleColumns(place, header, others, options.column, notes);
  if (values.length === 0) reject(place, "no column holds numbers");
  return {
    dialect: table.dialect,
    header,
    body,
    samples,
    label: label?.index ?? -1,
    labels: labels.map(({ index }) => index),
    values: values.map(({ index }) => index),
  };
}
