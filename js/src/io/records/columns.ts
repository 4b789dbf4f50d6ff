// From a table's sampled rows and the caller's options to the columns to read.
import { option, phrase } from "../../base/phrase.js";
import type { Kind } from "../../base/types.js";
import { quoted } from "../../base/wording.js";
import { ColumnError, listed } from "../faults.js";
import { worded } from "../notes.js";
import { rejectBed } from "../other-formats.js";
import { type FieldOptions, fieldNames } from "../text/fields.js";
import type { Text } from "../text/lines.js";
import { rejectQuote, type Row } from "../text/rows.js";
import { columnOf, findColumn, isCommentRow, sampleTables, type TableSample } from "../text/table.js";
import type { ColumnsNote, RecordOptions } from "../types.js";
import { appraise, type Candidate, type Column, nameColumn, sequenceColumns } from "./choice.js";
import { endsInSequences, Naming, namingOf } from "./evidence.js";
import { findStart, namesAnything, rowsToJudge } from "./header.js";
import type { LineSample } from "./line-layout.js";

/** With those that only the command has. */
export interface TextOptions extends RecordOptions, FieldOptions {
  pairColumn?: string | undefined;
}

export interface Table {
  sample: TableSample;
  hasHeader: boolean;
  /** Without a header, its cells are empty, and its line is that of the first record. */
  header: Row;
  /** The sampled rows of data. */
  body: Row[];
  columns: Column[];
  /** The columns that may hold the sequences. */
  candidates: Candidate[];
  /** The candidate, if there is just one. */
  sequences: Candidate | undefined;
  names: Column | undefined;
  pairs: Candidate | undefined;
}

export interface TableLayout extends Table {
  format: "table";
  sequences: Candidate;
}

type Parts = Pick<Table, "sample" | "hasHeader" | "header" | "body" | "columns">;

const WANTED: Partial<Record<Kind, string>> = { dna: "DNA", rna: "RNA", protein: "proteins", molecule: "SMILES" };

const labelOf = ({ header, index }: Column): string => (header ? quoted(header, 80) : String(index + 1));

/** The headers that the options ask for. */
const namesIn = (options: TextOptions): string[] =>
  [options.column, options.idColumn, options.pairColumn, ...fieldNames(options)].filter(
    (name) => typeof name === "string",
  );

/** PubChem's and QIIME's rows of types and units under the header, and Markdown's rule. */
export const describesColumns = ({ cells }: Row): boolean =>
  /^(RESULT_[A-Z_]+|#q2:\w+)$/.test(cells[0] ?? "") || /^:?---+:?$/.test(cells[0] || (cells[1] ?? ""));

function partsOf(sample: TableSample, options: TextOptions): Parts | undefined {
  const rows = sample.rows.filter((row) => !describesColumns(row));
  const start = findStart({ ...sample, rows }, options.header, namesIn(options));
  if (!start) return undefined;
  const { row, isHeader: hasHeader } = start;
  const body = rows.filter((below) => below.line >= row.line + Number(hasHeader) && !isCommentRow(below));
  let { cells } = row;
  if (!hasHeader) cells = Array<string>(sample.width).fill("");
  // R leaves out the cell over its row names.
  else if (
    cells.length === sample.width - 1 &&
    body.every((below) => below.cells.length === sample.width && below.cells.at(-1)) &&
    sample.dialect.delimiter === "\t"
  )
    cells = ["", ...cells];
  const judged = rowsToJudge(body, cells.length);
  const columns = cells.map((header, index) => ({ index, header, cells: columnOf(judged, index) }));
  return { sample, hasHeader, header: { line: row.line, cells }, body, columns };
}

function rejectDoubt(file: string, table: Table, kind: Kind | undefined): never {
  const { sample, header, hasHeader, body, columns, candidates } = table;
  // The sample may end inside a quoted cell.
  if (candidates.length === 0 && sample.stop && (!sample.stop.isOpen || body.length < 2))
    rejectQuote(file, sample.stop);
  const place = { file, line: header.line };
  const choose = phrase`pass ${option("column")}`;
  if (candidates.length > 0) {
    const problem = `the columns ${candidates.slice(0, 20).map(labelOf).join(", ")} could each hold the sequences`;
    throw new ColumnError(place, problem, header.cells, phrase`${choose} to choose one`);
  }
  const wanted = (kind && WANTED[kind]) ?? "sequences, SMILES or tagged text";
  const named = header.cells.filter((cell) => namingOf(cell) > Naming.none && endsInSequences(cell));
  if (named.length > 0) {
    const problem = `no column clearly holds ${wanted}: the cells under ${listed(named)} do not look like that`;
    throw new ColumnError(place, problem, header.cells, phrase`check the model, or ${choose} to read one all the same`);
  }
  const advice = hasHeader
    ? phrase`${choose} with one of ${listed(header.cells.filter(Boolean), 20)}, or ${option("header", false)} if that line is a record`
    : phrase`${choose} with a number from 1 to ${columns.length}, or add a header`;
  throw new ColumnError(place, `no column clearly holds ${wanted}`, header.cells, advice);
}

function chooseColumns(file: string, parts: Parts, options: TextOptions): Table {
  const { header, hasHeader, columns } = parts;
  const { kind } = options;
  const given = (name: "column" | "idColumn" | "pairColumn"): Candidate | undefined => {
    const value = options[name];
    if (value === undefined) return undefined;
    const index = findColumn({ file, line: header.line }, header.cells, value, phrase`pass another as ${option(name)}`);
    return appraise(columns[index] as Column, kind);
  };
  const [column, names, pairs] = [given("column"), given("idColumn"), given("pairColumn")];
  const free = columns.filter(({ index }) => index !== pairs?.index);
  const unnamed = free.filter(({ index }) => index !== names?.index);
  let candidates = column ? [column] : sequenceColumns(unnamed, kind, hasHeader);
  // A sequence may be its own name.
  if (candidates.length === 0 && names) candidates = sequenceColumns(free, kind, hasHeader);
  const sequences = candidates.length === 1 ? candidates[0] : undefined;
  const others = free.filter(({ index }) => index !== sequences?.index);
  return {
    ...parts,
    candidates,
    sequences,
    pairs,
    names: names ?? (sequences && nameColumn(others, sequences, hasHeader)),
  };
}

/** The delimiter that splits the rows most evenly wins, unless only another finds a header that names something. */
export function findTable(
  { text, lines }: LineSample,
  delimiters: readonly string[],
  options: TextOptions,
): Table | undefined {
  const all = sampleTables(text, delimiters, lines).flatMap((sample) => partsOf(sample, options) ?? []);
  const parts = all.find(({ header: { cells } }) => cells.length > 1 && cells.some(namesAnything)) ?? all[0];
  return parts && chooseColumns(text.file, parts, options);
}

/** In a BED file, the name of a region may be spelt like a sequence, but is short. */
export const mayHoldRegions = ({ hasHeader, candidates, sequences }: Table): boolean =>
  sequences
    ? !hasHeader && sequences.index >= 3 && sequences.cells.every(({ length }) => length < 8)
    : candidates.length === 0;

/** Refuses a table that leaves its column of sequences in doubt. */
export function tableLayout(text: Text, table: Table, { kind, column }: TextOptions): TableLayout {
  if (column === undefined && mayHoldRegions(table)) rejectBed(text);
  return { ...table, format: "table", sequences: table.sequences ?? rejectDoubt(text.file, table, kind) };
}

export function columnsNote(
  { header, hasHeader, sequences, names, pairs }: TableLayout,
  options: TextOptions,
): ColumnsNote {
  const parts = [
    `sequences from column ${labelOf(sequences)}`,
    pairs && `second sequences from column ${labelOf(pairs)}`,
    names ? `names from column ${labelOf(names)}` : "records numbered from 1",
  ];
  const problem = (hasHeader ? "" : "no header; ") + parts.filter(Boolean).join(", ");
  const isUnknown =
    hasHeader && options.header === undefined && header.cells.every((cell) => namingOf(cell) === Naming.none);
  const advice = isUnknown ? phrase`pass ${option("header", false)} if line ${header.line} is a record` : [];
  const idColumn = names && names.index + 1;
  return {
    code: "columns",
    headers: header.cells,
    hasHeader,
    column: sequences.index + 1,
    idColumn,
    ...worded(problem, advice),
  };
}
