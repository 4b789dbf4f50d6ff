// Tells how a text that is no FASTA, FASTQ or GenBank holds its records: one on each line, or in a table's columns.
import { option, phrase } from "../../base/phrase.js";
import { quoted } from "../../base/wording.js";
import { type Place, reject } from "../faults.js";
import { rejectBed } from "../other-formats.js";
import { fieldNames } from "../text/fields.js";
import { isBlankOrComment, type Text } from "../text/lines.js";
import { rejectQuote, SPACE } from "../text/rows.js";
import { DELIMITERS, mostly, sampleTables } from "../text/table.js";
import { appraise, namesRecords } from "./choice.js";
import { chooseColumns, rejectDoubt, type Table, type TableLayout, tableOf, type TextOptions } from "./columns.js";
import { cellKindsFor, Fit, fitOfColumn, Naming, namesSequences, namingOf, valuesIn } from "./evidence.js";
import { namesAnything } from "./header.js";
import { holdsSeveralMolecules, type LineLayout, rejectSplit } from "./line-records.js";
import {
  firstWord,
  isDotBracket,
  isListOfNames,
  isNumber,
  looksLikeKmers,
  looksLikeMolecule,
  looksSplit,
  looksTagged,
  withoutExtension,
} from "./looks.js";

export type Layout = LineLayout | TableLayout;

const isTitle = (line: string): boolean =>
  namesSequences(firstWord(line)) || (/\s|^[A-Z][a-z]+:?$/.test(line) && !looksLikeMolecule(firstWord(line)));

/** The sample's lines: trimmed, and without blank ones, comments and CXSMILES extensions. */
interface LineSample {
  lines: string[];
  /** Without a first line that is a title or a header. */
  body: string[];
  placeOf(line: string): Place;
}

function sampleLines({ file, sample }: Text, { header }: TextOptions): LineSample {
  const all = sample.map((line) => withoutExtension(line.trim()));
  const lines = all.filter((line) => !isBlankOrComment(line) && !isDotBracket(line));
  const hasTitle =
    header !== false && lines.length > 1 && isTitle(lines[0] ?? "") && valuesIn([firstWord(lines[0] ?? "")]).length > 0;
  return { lines, body: hasTitle ? lines.slice(1) : lines, placeOf: (line) => ({ file, line: all.indexOf(line) + 1 }) };
}

function rejectTitle(sample: LineSample, format: LineLayout["format"]): never {
  const [title = ""] = sample.lines;
  const advice = phrase`remove it, begin it with "#", or pass ${option("format", format)}`;
  reject(sample.placeOf(title), `${quoted(title)} looks like a title`, { advice });
}

/** A table as one delimiter splits it, with its columns or else those that are in doubt. */
interface Attempt {
  table: Table;
  choice: ReturnType<typeof chooseColumns>;
}

/** The delimiter that splits the rows most evenly wins, unless only another finds a header that names something. */
function bestAttempt(
  text: Text,
  delimiters: readonly string[],
  lines: string[],
  options: TextOptions,
): Attempt | undefined {
  const tables = sampleTables(text, delimiters, lines).flatMap((sample) => tableOf(sample, options) ?? []);
  const isNamed = ({ header }: Table): boolean => header.cells.length > 1 && header.cells.some(namesAnything);
  const table = tables.find(isNamed) ?? tables[0];
  return table && { table, choice: chooseColumns(text.file, table, options) };
}

/** The name of a region may be spelt like a sequence, but is short. */
const mayBeNames = ({ hasHeader, sequences }: TableLayout): boolean =>
  !hasHeader && sequences.index >= 3 && sequences.cells.every((cell) => cell.length < 8);

function settle(text: Text, { table, choice }: Attempt, { kind, column }: TextOptions): TableLayout {
  if (Array.isArray(choice) ? choice.length === 0 : column === undefined && mayBeNames(choice)) rejectBed(text);
  return Array.isArray(choice) ? rejectDoubt(text.file, table, choice, kind) : choice;
}

/** Words are columns only if each line has as many, and they are not the blocks of one sequence. */
function spacedTable(text: Text, lines: string[], options: TextOptions): TableLayout | undefined {
  const { choice } = bestAttempt(text, [SPACE], lines, options) ?? {};
  if (!choice || Array.isArray(choice)) return undefined;
  const { body, columns, sequences, hasHeader } = choice;
  if (body.some(({ cells }) => cells.length !== columns.length) || sequences.fit === Fit.none) return undefined;
  const goesOn = columns.some(
    (column) => column.index > sequences.index && fitOfColumn(column.cells, sequences.kind) > Fit.none,
  );
  return hasHeader || (sequences.fit === Fit.sure && !goesOn && !mayBeNames(choice)) ? choice : undefined;
}

/** For a caller who speaks of columns. */
function askedTable(text: Text, { lines }: LineSample, options: TextOptions): Layout {
  const { format, column } = options;
  const delimiters = format === "tsv" ? ["\t"] : DELIMITERS;
  const [{ width, stop }] = sampleTables(text, delimiters, lines);
  const mayBeSpaced =
    width === 1 && format !== "csv" && format !== "tsv" && lines[0]?.toLowerCase() !== String(column).toLowerCase();
  const isSpaced =
    mayBeSpaced &&
    lines.every((line) => /\s/.test(line)) &&
    !mostly(lines, (line) => looksSplit(line) || looksTagged(line));
  const attempt = bestAttempt(text, isSpaced ? [SPACE] : delimiters, lines, options);
  if (attempt) return settle(text, attempt, options);
  return stop ? rejectQuote(text.file, stop) : { format: "lines", kind: "text" };
}

/** Whether lines that begin with a SMILES are better read as this table. */
function isBetterAsTable({ table, choice }: Attempt, { lines, body }: LineSample, { kind }: TextOptions): boolean {
  if (table.hasHeader && table.columns.length === 1)
    return !table.body.some(({ cells }) => /\s/.test(withoutExtension(cells.join())));
  if (table.hasHeader) return table.header.cells.some(namesAnything) || !looksLikeMolecule(firstWord(lines[0] ?? ""));
  if (Array.isArray(choice) || choice.sequences.index === 0 || choice.sequences.fit !== Fit.sure) return false;
  return !cellKindsFor(kind).includes("molecule") || fitOfColumn(body.map(firstWord), "molecule") !== Fit.sure;
}

/** Prose has commas of its own, so only a plain header makes a table of it. */
function taggedLayout(text: Text, attempt: Attempt | undefined, sample: LineSample, options: TextOptions): Layout {
  const headers = attempt?.table.hasHeader ? attempt.table.header.cells : [];
  const isProse = sample.lines.some((line) => line.includes("</"));
  const isPlain = !isProse || headers.some(namesRecords) || headers.every((cell) => !/\s/.test(cell));
  if (attempt && headers.length > 1 && isPlain) return settle(text, attempt, options);
  const header = options.header === false ? undefined : headerLine(sample);
  if (attempt && header && headers.length === 1) return settle(text, attempt, options);
  return { format: "lines", kind: "text", header };
}

function smiLayout(sample: LineSample, options: TextOptions): LineLayout {
  const { lines, body } = sample;
  const [first = ""] = lines;
  // Without names, the lines may as well be peptides.
  const { kind } = appraise({ index: 0, header: "", cells: body.map(firstWord) }, options.kind);
  if (body.length === lines.length) return { format: "smi", kind };
  if (namingOf(firstWord(first)) <= Naming.none && !namesSequences(firstWord(first))) rejectTitle(sample, "smi");
  return { format: "smi", kind, header: sample.placeOf(first).line };
}

/** A sequence on each line, if nothing else fits. */
function plainLayout(text: Text, sample: LineSample, { kind }: TextOptions): LineLayout {
  const { lines, body } = sample;
  const stop = sampleTables(text, DELIMITERS, lines)[0].stop;
  if (stop) rejectQuote(text.file, stop);
  const spaced = body.find((line) => /\s/.test(line));
  if (spaced !== undefined) {
    rejectBed(text);
    const advice = phrase`pass ${option("format", "lines")} to read each line as it stands, or ${option("format", "smi")} for its first word`;
    reject(sample.placeOf(spaced), "this is not FASTA, FASTQ, GenBank, SMILES or a table", { advice });
  }
  if (body.length < lines.length) rejectTitle(sample, "lines");
  if (kind !== undefined && kind !== "text" && mostly(lines.slice(lines.length > 1 ? 1 : 0), isNumber)) {
    const advice = phrase`pass ${option("format", "lines")} to read them all the same`;
    reject(sample.placeOf(lines.find(isNumber) ?? ""), "the lines are numbers, not sequences", { advice });
  }
  return { format: "lines", kind: appraise({ index: 0, header: "", cells: body }, kind).kind };
}

/** K-mers, or single letters with spaces between them. */
const isSpacedSequence = (line: string, { kind }: TextOptions): boolean =>
  !/[^A-Za-z ]/.test(line) &&
  (looksLikeKmers(line) || ((kind === "protein" || kind === "dna" || kind === "rna") && /^(\S ){3}/.test(line)));

/** The line of a header such as "sequence" over one column. */
function headerLine(sample: LineSample): number | undefined {
  const [first = ""] = sample.lines;
  return /^\w+$/.test(first) && namingOf(first) > Naming.none ? sample.placeOf(first).line : undefined;
}

function detectedLayout(text: Text, sample: LineSample, options: TextOptions): Layout {
  const { lines, body } = sample;
  if (lines.length === 0) return { format: "lines", kind: "text" };
  if (isListOfNames(lines)) {
    const problem = `this is a list of names or accessions, such as ${quoted(lines.at(-1) ?? "")}, and holds no sequences`;
    reject({ file: text.file }, problem, { advice: "fetch their sequences first" });
  }
  const header = headerLine(sample);
  if (mostly(lines.slice(header ? 1 : 0), (line) => isSpacedSequence(line, options)))
    return { format: "lines", kind: options.kind === "protein" ? "protein" : "dna", header };
  const attempt = bestAttempt(text, DELIMITERS, lines, options);
  if (mostly(lines, looksTagged) || mostly(lines.slice(1), looksTagged))
    return taggedLayout(text, attempt, sample, options);

  const beginsWithSmiles = mostly(valuesIn(body.map(firstWord)), looksLikeMolecule);
  const isSmi = beginsWithSmiles && !(attempt && isBetterAsTable(attempt, sample, options));
  if (attempt && !isSmi) {
    const { hasHeader, columns } = attempt.table;
    const spaced =
      columns.length === 1 && mostly(lines, (line) => /\s/.test(line)) && spacedTable(text, lines, options);
    if (spaced) return spaced;
    if (hasHeader || columns.length > 1) return settle(text, attempt, options);
  }
  const isSplit = (line: string): boolean => looksSplit(line) || holdsSeveralMolecules(line);
  const split = mostly(lines, isSplit) ? lines.find(isSplit) : undefined;
  if (split !== undefined) rejectSplit(sample.placeOf(split), split);
  return isSmi ? smiLayout(sample, options) : plainLayout(text, sample, options);
}

export function layoutOf(text: Text, options: TextOptions): Layout {
  const { format, column, idColumn, pairColumn, header } = options;
  const needsColumns = (idColumn ?? pairColumn) !== undefined || fieldNames(options).length > 0;
  if (format === "lines" && !needsColumns) return { format, kind: undefined };
  if (format === "smi" && !needsColumns) return { format, kind: "molecule" };
  const isTable = needsColumns || format !== undefined || column !== undefined || header === true;
  return (isTable ? askedTable : detectedLayout)(text, sampleLines(text, options), options);
}
