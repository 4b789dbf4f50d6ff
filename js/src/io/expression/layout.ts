// Tells where the names and the values of an expression table are.
import { option, phrase } from "../../base/phrase.js";
import { listed, type Place, reject } from "../faults.js";
import type { Notes } from "../notes.js";
import { isBedHeader, rejectBed } from "../other-formats.js";
import { fieldNames } from "../text/fields.js";
import type { Text } from "../text/lines.js";
import { looksNumeric } from "../text/numbers.js";
import { type Dialect, rejectQuote, type Row, SPACE } from "../text/rows.js";
import { columnOf, findColumn, isCommentRow, mostly, sampleTables } from "../text/table.js";
import type { ExpressionOptions } from "../types.js";
import { type Column, indexesOf, measureOf, type Role, roleOf, TRAIT, withRole } from "./columns.js";
import { type GeneList, hasEnsemblId } from "./genes.js";
import { findHeader, type Header, holdsValues } from "./header.js";
import { sampleColumns, sampleNameColumns } from "./sample-columns.js";

/** Columns count from 0. */
export interface Layout {
  dialect: Dialect;
  header: Header;
  /** The sampled rows of data. */
  body: Row[];
  samples: "rows" | "columns";
  /** The column that names each row, or -1. */
  label: number;
  /** All columns that may name it. */
  aliases: number[];
  /** All columns of numbers. */
  numbers: number[];
  /** The columns to read. */
  values: number[];
  /** The columns that tell the rows of one gene apart as its transcripts or loci. */
  parts: number[];
  /** The columns that name the genes again, in tables that were pasted side by side. */
  copies: number[];
  /** In a long table, which has a row for each gene and sample: the columns that name the sample. */
  sampleNames: number[];
  lengths?: number | undefined;
}

type GeneTest = (name: string) => boolean;

const NAMING_ROLES: readonly Role[] = ["gene-id", "gene-name", "transcript", "sample", "name", "index"];
const SAMPLE_NAME = /^(s|(sample|patient|tcga|gtex|gsm|ach|[sed]rr)[ _.-]?\w*?)\d/i;

/** Parts the columns of names and notes from those of numbers. */
function sortColumns({ cells: names, stated }: Header, body: readonly Row[], isGene: GeneTest): [Column[], Column[]] {
  const columns = names
    // R reads a saved index back as "X".
    .map((name, index) => ({
      index,
      name,
      role: roleOf(index === 0 && name === "X" ? "" : name),
      cells: columnOf(body, index),
    }))
    .filter(({ name, cells }) => name !== "" || cells.some(Boolean));
  const holdsNames = ({ role }: Column): boolean => role !== undefined && NAMING_ROLES.includes(role);
  const numeric = columns.filter((column) => isGene(column.name) || (!holdsNames(column) && holdsValues(column.cells)));
  const [first = 0, last = 0] = [numeric[0]?.index, numeric.at(-1)?.index];
  // Amid the numbers, "about 2" is a bad number, and must not make its column a note.
  const hasBadNumber = ({ index, role, cells }: Column): boolean =>
    index > first && index < last && !role && cells.some((cell) => /\s[\d.,]+$/.test(cell.slice(-32)));
  const numbers = new Set(
    stated ? columns.filter(({ index }) => index >= stated.annotations) : [...numeric, ...columns.filter(hasBadNumber)],
  );
  return [columns.filter((column) => !numbers.has(column)), columns.filter((column) => numbers.has(column))];
}

/** Samples may be numbered, but not with fractions, nor beside a gene, and a gene does not head a column of genes. */
function isRowOfData(labels: readonly Column[], numbers: readonly Column[], isGene: GeneTest): boolean {
  const names = numbers.map(({ name }) => name);
  if (numbers.some(({ name, cells }) => isGene(name) && cells.some(isGene))) return true;
  if (names.length === 0 || !names.every(looksNumeric)) return false;
  // A header has a word over the names, in which there is seldom a digit or nothing but capitals.
  const isName = ({ name, role }: Column): boolean => !role && /^([A-Z][A-Z-]+$|\w*\d|__)/.test(name);
  return names.some((name) => /[.,]/.test(name)) || labels.some(isName);
}

function orientationOf(
  place: Place,
  labels: Column[],
  numbers: Column[],
  isGene: GeneTest,
  hasList: boolean,
): Layout["samples"] {
  const names = numbers.map(({ name }) => name);
  const genesDown = labels.reduce((most, { cells }) => Math.max(most, cells.filter(isGene).length), 0);
  const genesAcross = names.filter(isGene).length;
  if (genesDown !== genesAcross) return genesDown > genesAcross ? "columns" : "rows";
  if (withRole(labels, "gene-id", "gene-name", "transcript").length > 0) return "columns";
  if (withRole(labels, "sample").length > 0) return "rows";
  const isSample = (name: string): boolean => SAMPLE_NAME.test(name);
  // With a list, the header would have shown its genes, while the sampled rows may not.
  if (hasList || mostly(names, isSample) || names.some(measureOf)) return "columns";
  if (labels.some(({ cells }) => mostly(cells, isSample))) return "rows";
  const advice = phrase`pass ${option("samples", "rows")} or ${option("samples", "columns")}`;
  reject(place, "cannot tell whether the samples are the rows or the columns", { advice });
}

/** Columns with these roles come first, and then an index, unless it only counts the rows. */
function byRole(labels: readonly Column[], ...roles: Role[]): Column[] {
  const isNumbering = ({ role, cells }: Column): boolean =>
    role === "index" && cells.every((cell) => /^\d+$/.test(cell));
  const ranked = [...new Set([...withRole(labels, ...roles, "index"), ...labels])];
  return [...ranked.filter((column) => !isNumbering(column)), ...ranked.filter(isNumbering)];
}

/** Of a column of Ensembl ids and one of symbols, the one that the model's genes are named by. */
function geneColumn(labels: readonly Column[], list: GeneList | undefined): Column | undefined {
  const hits = ({ cells }: Column): number => cells.filter((cell) => list?.has(cell)).length;
  const isOfKind = ({ cells }: Column): number => Number(cells.some(hasEnsemblId) === (list?.hasEnsemblIds ?? true));
  const ranked = list
    ? byRole(labels, "gene-name", "gene-id", "transcript", "name", "annotation")
    : byRole(labels, "transcript", "gene-id", "gene-name", "name", "annotation");
  return ranked.toSorted((a, b) => hits(b) - hits(a) || isOfKind(b) - isOfKind(a))[0];
}

const holdsIds = ({ cells }: Column): boolean => cells.some(hasEnsemblId);

/** pandas and R number a header that comes again. */
const areAlike = (column: Column, first: Column): boolean =>
  column.name.replace(/\.+\d+$/, "") === first.name && holdsIds(column) === holdsIds(first);

/** A gene's transcripts and loci add up. Its probes do not, nor do its exons' counts, each over its own length. */
function partColumns(labels: readonly Column[], numbers: readonly Column[], { unit }: ExpressionOptions): Column[] {
  const loci = unit === "counts" ? [] : withRole([...labels, ...numbers], "location", "bound");
  const parts = new Set([...labels.filter(holdsIds), ...withRole(labels, "gene-id", "transcript"), ...loci]);
  return [...parts].filter(({ name }) => !/probe|id_ref/i.test(name));
}

function headedSample(text: Text): Pick<Layout, "dialect" | "header" | "body"> {
  const [delimited] = sampleTables(text);
  const [table] = delimited.width > 1 || delimited.stop ? [delimited] : sampleTables(text, [SPACE]);
  if (table.stop && table.rows.filter((row) => !isCommentRow(row)).length < 2) rejectQuote(text.file, table.stop);
  // Under a header, BED's three columns may begin a table of expression values.
  const hasChromosomes = table.rows.some(({ cells }) => /^chr(\d+|[XYM])\b/.test(cells[0] ?? ""));
  if (hasChromosomes && !table.rows.some(({ cells }) => isBedHeader(cells))) rejectBed(text, "expression values");
  const header = findHeader(text.file, table);
  const place = { file: text.file, line: header.line };
  const body = table.rows.filter((row) => row.line > header.line && !isCommentRow(row));
  if (body.length === 0) reject(place, "there is a header, but no row of values under it");
  if (header.cells[0] === "N_unmapped") {
    const problem = "this is STAR's ReadsPerGene.out.tab: raw counts for three strand settings, with no header";
    reject(place, problem, { code: "unsupported", advice: "turn one column into TPM, and give it a header" });
  }
  return { dialect: table.dialect, header, body };
}

export function layoutOf(text: Text, options: ExpressionOptions, list: GeneList | undefined, notes: Notes): Layout {
  const table = headedSample(text);
  const { header, body } = table;
  const place = { file: text.file, line: header.line };
  const isGene: GeneTest = (name) => hasEnsemblId(name) || (list?.has(name) ?? false);
  const [labels, allNumbers] = sortColumns(header, body, isGene);
  const copied = fieldNames(options).map((name) => findColumn(place, header.cells, name));
  const numbers = allNumbers.filter(({ index }) => !copied.includes(index));
  if (!header.stated && isRowOfData(labels, numbers, isGene)) {
    const advice = "add one that names the samples; counts, as HTSeq writes them, also need a column of lengths";
    reject(place, "this row holds values, so the table has no header", { advice });
  }
  if (numbers.length === 0 && options.column === undefined) reject(place, "no column holds numbers");

  const isInColumns = header.stated !== undefined || options.column !== undefined;
  const { samples = isInColumns ? "columns" : orientationOf(place, labels, numbers, isGene, list !== undefined) } =
    options;
  const aliases = indexesOf(labels.filter(({ role }) => role !== "location" && role !== "bound"));
  const layout = { ...table, samples, aliases, numbers: indexesOf(numbers), parts: [], copies: [], sampleNames: [] };
  if (samples === "rows") {
    const trait = list || options.verbatim ? undefined : numbers.find(({ name }) => TRAIT.test(name));
    if (trait) {
      const advice = phrase`pass it as ${option("label")} or ${option("keep")}, or pass ${option("genes")}`;
      reject(place, `the column ${listed([trait.name])} describes the samples, and is no gene`, { advice });
    }
    return { ...layout, label: byRole(labels, "sample", "name")[0]?.index ?? -1, values: indexesOf(numbers) };
  }

  if (copied.length > 0)
    reject(place, "the samples are in columns, so no column can be copied into each", { advice: "put them in rows" });
  const genes = geneColumn(labels, list);
  if (!genes) reject(place, "no column names the genes", { advice: 'give that column the header "gene"' });
  const values = sampleColumns(place, header, numbers, options, notes);
  return {
    ...layout,
    label: genes.index,
    values,
    parts: indexesOf(
      partColumns(labels, numbers, options).filter((column) => column !== genes && !values.includes(column.index)),
    ),
    copies: indexesOf(labels.filter((column) => column !== genes && areAlike(column, genes))),
    sampleNames: values.length === 1 ? indexesOf(sampleNameColumns(labels, genes)) : [],
    lengths: withRole(numbers, "effective-length", "length")[0]?.index,
  };
}
