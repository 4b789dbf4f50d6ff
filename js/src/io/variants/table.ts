// The rows of a table of variants. Its header says how they are written.
import { quoted } from "../../base/wording.js";
import { listed, reject } from "../faults.js";
import { EmptyRows } from "../notes.js";
import { fieldReader } from "../text/fields.js";
import type { Text } from "../text/lines.js";
import { readRows, rejectQuote, type Row } from "../text/rows.js";
import { findColumn, isCommentRow, rejectTotal, sampleTables, type TableSample, widthCheck } from "../text/table.js";
import { MutantPlacer } from "./mutants.js";
import { type Context, type VariantRow, variantsAt } from "./sites.js";

type Role = "mutant" | "mutated" | "chrom" | "pos" | "id" | "ref" | "alt";

/**
 * The headers of each column, the likeliest first and in letters alone. They are those of ProteinGym, MaveDB, ClinVar,
 * gnomAD and `bcftools query`.
 */
const headersFor = (isProtein: boolean): Record<Role, string> => ({
  mutant: `mutant ${isProtein ? "hgvspro hgvsp aasubstitutions" : "hgvsnt hgvsg"} hgvs mutation mutations`,
  mutated: "mutatedsequence",
  chrom: "chrom chr chromosome",
  pos: "positionvcf pos position",
  id: "id rsid rsids",
  ref: "referenceallelevcf ref refallele referenceallele reference",
  alt: "alternateallelevcf alt altallele alternateallele alternate",
});

/** -1 for a column that the table lacks. */
type Columns = Record<Role, number>;

const KNOWN =
  'neither VCF nor a table with a column "mutant" or "mutated_sequence", or with "chrom", "pos", "ref" and "alt"';

const hasSites = ({ chrom, pos, ref, alt }: Columns): boolean => Math.min(chrom, pos, ref, alt) >= 0;
const hasMutants = ({ mutant, mutated }: Columns): boolean => Math.max(mutant, mutated) >= 0;

function columnsOf(file: string, { line, cells }: Row, isProtein: boolean): Columns {
  const plain = cells.map((cell) => cell.toLowerCase().replace(/^\W*\[\d+\]|[\W_]/g, ""));
  const entries = Object.entries(headersFor(isProtein)).map(([role, headers]) => {
    const header = headers.split(" ").find((name) => plain.includes(name));
    return [role, header ? findColumn({ file, line }, cells, cells[plain.indexOf(header)] ?? "") : -1];
  });
  return Object.fromEntries(entries) as Columns;
}

function findHeader(text: Text, isProtein: boolean): [TableSample, header: Row, Columns] {
  const { file } = text;
  const tables = sampleTables(text);
  for (const table of tables) {
    for (const row of table.rows) {
      const columns = columnsOf(file, row, isProtein);
      if ((hasMutants(columns) || hasSites(columns)) && row.cells.length >= table.width) return [table, row, columns];
    }
  }
  const [{ rows, stop }] = tables;
  if (stop) rejectQuote(file, stop);
  const first = rows.find((row) => !isCommentRow(row)) ?? reject({ file }, `the file is empty: it is ${KNOWN}`);
  reject({ file, line: first.line }, `this is ${KNOWN}; the columns are ${listed(first.cells, 20)}`);
}

/** A table that is none of variants is refused at once, before any reference is read. */
export function tableRows(text: Text, context: Context): AsyncGenerator<VariantRow> {
  const { file, options, notes } = context;
  const [{ rows: sample, dialect }, header, columns] = findHeader(text, (options.kind ?? "protein") === "protein");
  const isBySite = hasSites(columns) && !(options.kind === "protein" && hasMutants(columns));
  const main = isBySite ? columns.pos : columns.mutant < 0 ? columns.mutated : columns.mutant;
  const body = sample.filter(({ line }) => line > header.line);
  const fieldsOf = fieldReader(file, header, body, options, notes);
  const checkWidth = widthCheck(header.cells);
  const placer = new MutantPlacer(options);

  function variantsOf({ line, cells }: Row, number: number): VariantRow["variantsIn"] {
    const place = { file, line };
    const cellOf = (column: number): string => cells[column] ?? "";
    const [cell, mutated] = [cellOf(main), cellOf(columns.mutated)];
    checkWidth(place, cells);
    rejectTotal(place, cell);
    // ProteinGym's tables of indels have no notation, though some have its column.
    const isBySequence = !isBySite && mutated !== "" && (cell === mutated || /^(n\/?a|nan|none|)$/i.test(cell));
    if (cell === "" && !isBySequence) {
      const advice = "remove it if it holds units or notes";
      reject(place, `the row has no ${quoted(header.cells[main] ?? "")}`, { advice });
    }
    if (isBySite) {
      const site = [columns.chrom, columns.pos, columns.id, columns.ref, columns.alt].map(cellOf);
      return (reference) =>
        variantsAt({ line, cells: site, fieldsOf: () => fieldsOf(place, cells) }, reference, context);
    }
    const id = isBySequence ? cellOf(columns.id) || String(number) : cell;
    return async (reference) => {
      const placed = isBySequence
        ? placer.bySequence(mutated, reference, place)
        : placer.byNotation(cell, reference, place);
      return [{ id, line, ...(await placed), ...fieldsOf(place, cells) }];
    };
  }

  return (async function* () {
    const emptyRows = new EmptyRows(notes);
    let number = 0;
    for await (const rows of readRows(text, dialect, header.line + 1)) {
      for (const row of rows.filter((row) => !emptyRows.skips(row))) {
        const cell = row.cells[main] ?? "";
        const isComment = isCommentRow(row) && (main === 0 || isBySite || cell === "");
        if (isComment || cell === header.cells[main]) notes.count("skipped-lines", row.line);
        else yield { line: row.line, variantsIn: variantsOf(row, ++number) };
      }
    }
  })();
}
