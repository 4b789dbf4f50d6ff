// Tells how a text that is no FASTA, FASTQ or GenBank holds its records: one on each line, or in a table's columns.
import { quoted } from "../../base/wording.js";
import { reject } from "../faults.js";
import { fieldNames } from "../text/fields.js";
import type { Text } from "../text/lines.js";
import { rejectQuote, SPACE } from "../text/rows.js";
import { DELIMITERS, mostly, sampleTables } from "../text/table.js";
import { namesRecords } from "./choice.js";
import { findTable, mayHoldRegions, type Table, type TableLayout, tableLayout, type TextOptions } from "./columns.js";
import { cellKindsFor, Fit, fitOfColumn, Naming, namingOf, valuesIn } from "./evidence.js";
import { namesAnything } from "./header.js";
import { type LineLayout, lineLayout, type LineSample, sampleLines } from "./line-layout.js";
import {
  firstWord,
  isListOfNames,
  looksLikeKmers,
  looksLikeMolecule,
  looksSplit,
  looksTagged,
  withoutExtension,
} from "./looks.js";

type Layout = LineLayout | TableLayout;

const hasSpace = (line: string): boolean => /\s/.test(line);

/** Words are columns only if each line has as many, and they are not the blocks of one sequence. */
function spacedTable(sample: LineSample, options: TextOptions): Table | undefined {
  const table = findTable(sample, [SPACE], options);
  if (!table?.sequences || table.sequences.fit === Fit.none) return undefined;
  const { body, columns, sequences, hasHeader } = table;
  if (body.some(({ cells }) => cells.length !== columns.length)) return undefined;
  const goesOn = columns.slice(sequences.index + 1).some(({ cells }) => fitOfColumn(cells, sequences.kind) > Fit.none);
  return hasHeader || (sequences.fit === Fit.sure && !goesOn && !mayHoldRegions(table)) ? table : undefined;
}

/** For a caller who speaks of columns. */
function askedLayout(sample: LineSample, options: TextOptions): Layout {
  const { text, lines } = sample;
  const { format, column } = options;
  const delimiters = format === "tsv" ? ["\t"] : DELIMITERS;
  const [{ width, stop }] = sampleTables(text, delimiters, lines);
  const mayBeSpaced =
    width === 1 && format !== "csv" && format !== "tsv" && lines[0]?.toLowerCase() !== String(column).toLowerCase();
  const isSpaced =
    mayBeSpaced && lines.every(hasSpace) && !mostly(lines, (line) => looksSplit(line) || looksTagged(line));
  const table = findTable(sample, isSpaced ? [SPACE] : delimiters, options);
  if (table) return tableLayout(text, table, options);
  return stop ? rejectQuote(text.file, stop) : { format: "lines", kind: "text" };
}

/** Whether lines that begin with a SMILES are better read as this table. */
function isBetterAsTable(table: Table, { lines, body }: LineSample, { kind }: TextOptions): boolean {
  const { hasHeader, header, columns, sequences } = table;
  if (hasHeader && columns.length === 1)
    return !table.body.some(({ cells }) => hasSpace(withoutExtension(cells.join())));
  if (hasHeader) return header.cells.some(namesAnything) || !looksLikeMolecule(firstWord(lines[0] ?? ""));
  if (!sequences || sequences.index === 0 || sequences.fit !== Fit.sure) return false;
  return !cellKindsFor(kind).includes("molecule") || fitOfColumn(body.map(firstWord), "molecule") !== Fit.sure;
}

/** Prose has commas of its own, so only a plain header makes a table of it. */
function headsTaggedText({ hasHeader, header: { cells } }: Table, lines: string[]): boolean {
  if (!hasHeader || cells.length === 1) return hasHeader && isOneHeader(lines[0] ?? "");
  return !lines.some((line) => line.includes("</")) || cells.some(namesRecords) || !cells.some(hasSpace);
}

/** Such as "sequence". */
const isOneHeader = (line: string): boolean => /^\w+$/.test(line) && namingOf(line) > Naming.none;

/** K-mers, or single letters with spaces between them. */
const isSpacedSequence = (line: string, { kind }: TextOptions): boolean =>
  !/[^A-Za-z ]/.test(line) &&
  (looksLikeKmers(line) || ((kind === "protein" || kind === "dna" || kind === "rna") && /^(\S ){3}/.test(line)));

/** The first that fits: spaced letters, tagged text, a SMILES on each line, a table, or a sequence on each line. */
function detectedLayout(sample: LineSample, options: TextOptions): Layout {
  const { text, lines, body } = sample;
  const [first] = lines;
  if (first === undefined) return { format: "lines", kind: "text" };
  if (isListOfNames(lines)) {
    const problem = `this is a list of names or accessions, such as ${quoted(lines.at(-1) ?? "")}, and holds no sequences`;
    reject({ file: text.file }, problem, { advice: "fetch their sequences first" });
  }
  const header = options.header !== false && isOneHeader(first) ? sample.placeOf(first).line : undefined;
  if (mostly(lines.slice(header ? 1 : 0), (line) => isSpacedSequence(line, options)))
    return { format: "lines", kind: options.kind === "protein" ? "protein" : "dna", header };

  let table = findTable(sample, DELIMITERS, options);
  if (mostly(lines, looksTagged) || mostly(lines.slice(1), looksTagged))
    return table && headsTaggedText(table, lines)
      ? tableLayout(text, table, options)
      : { format: "lines", kind: "text", header };
  if (mostly(valuesIn(body.map(firstWord)), looksLikeMolecule) && !(table && isBetterAsTable(table, sample, options)))
    return lineLayout(sample, "smi", options.kind);
  if (table?.columns.length === 1 && mostly(lines, hasSpace)) table = spacedTable(sample, options) ?? table;
  if (table && (table.hasHeader || table.columns.length > 1)) return tableLayout(text, table, options);
  return lineLayout(sample, "lines", options.kind);
}

export function layoutOf(text: Text, options: TextOptions): Layout {
  const { format, column, idColumn, pairColumn, header } = options;
  const needsColumns = (idColumn ?? pairColumn) !== undefined || fieldNames(options).length > 0;
  if (format === "lines" && !needsColumns) return { format, kind: undefined };
  if (format === "smi" && !needsColumns) return { format, kind: "molecule" };
  const isTable = needsColumns || format !== undefined || column !== undefined || header === true;
  return (isTable ? askedLayout : detectedLayout)(sampleLines(text, header !== false), options);
}
