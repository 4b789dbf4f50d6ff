// The rows of a table of variants. Its header says how they are written.
import { quoted } from "../../base/wording.js";
import { listed, reject } from "../faults.js";
import { EmptyRows } from "../notes.js";
import { fieldReader } from "../text/fields.js";
import type { Text } from "../text/lines.js";
import { readRows, rejectQuote, type Row } from "../text/rows.js";
import {
  DELIMITERS,
  findColumn,
  isCommentRow,
  isTotal,
  sampleTable,
  type TableSample,
  widthCheck,
} from "../text/table.js";
import { MutantPlacer } from "./mutants.js";
import { type Context, type VariantReader, variantsAt } from "./sites.js";

type Role = "mutant" | "mutated" | "chrom" | "pos" | "id" | "ref" | "alt";

/** The headers of each column, the likeliest first. ProteinGym has the first two, and MaveDB "hgvs_pro" and "hgvs_nt". */
const headersFor = (isProtein: boolean): Record<Role, string[]> => ({
  mutant: ["mutant", ...(isProtein ? ["hgvs_pro", "hgvsp"] : ["hgvs_nt", "hgvsg"]), "hgvs", "mutation"],
  mutated: ["mutated_sequence"],
  chrom: ["chrom", "#chrom", "chr", "#chr", "chromosome"],
  pos: ["pos", "position"],
  id: ["id"],
  ref: ["ref"],
  alt: ["alt"],
});

/** -1 for a column that the table lacks. */
type Columns = Record<Role, number>;

const KNOWN = 'a column "mutant" or "mutated_sequence", or with "chrom", "pos", "ref" and "alt"';

const hasSites = ({ chrom, pos, ref, alt }: Columns): boolean => Math.min(chrom, pos, ref, alt) >= 0;

function findHeader(text: Text, isProtein: boolean): [TableSample, header: Row, Columns] {
  const { file } = text;
  const tables = sampleTable(text, DELIMITERS);
  for (const table of tables) {
    for (const row of table.rows) {
      const cells = row.cells.map((cell) => cell.toLowerCase());
      const entries = Object.entries(headersFor(isProtein)).map(([role, headers]) => {
        const header = headers.find((name) => cells.includes(name));
        return [role, header ? findColumn({ file, line: row.line }, row.cells, header) : -1];
      });
      const columns = Object.fromEntries(entries) as Columns;
      if (columns.mutant >= 0 || columns.mutated >= 0 || hasSites(columns)) return [table, row, columns];
    }
  }
  const { rows, stop } = tables[0] as TableSample;
  if (stop) rejectQuote(file, stop);
  const first = rows.find((row) => !isCommentRow(row));
  if (!first) reject({ file }, `the file is empty: it is neither VCF nor a table with ${KNOWN}`);
  reject(
    { file, line: first.line },
    `this is neither VCF nor a table with ${KNOWN}; the columns are ${listed(first.cells, 20)}`,
  );
}

export function tableReader(text: Text, context: Context): VariantReader {
  const { file, options, notes } = context;
  const isProtein = (options.kind ?? "protein") === "protein";
  const [{ rows: sample, dialect }, header, columns] = findHeader(text, isProtein);
  // A table that has both is read as the model's kind suggests.
  const isBySite =
    hasSites(columns) &&
    (options.kind === "dna" || options.kind === "rna" || Math.max(columns.mutant, columns.mutated) < 0);
  const main = isBySite ? columns.pos : columns.mutant < 0 ? columns.mutated : columns.mutant;
  const fieldsOf = fieldReader(
    file,
    header,
    sample.filter(({ line }) => line > header.line),
    options,
    notes,
  );
  const checkWidth = widthCheck(header.cells);
  const emptyRows = new EmptyRows(notes);
  const placer = new MutantPlacer(options);
  let number = 0;

  return {
    rows: readRows(text, dialect, header.line),
    async variantsOf(row, reference) {
      const { line, cells } = row;
      const cellOf = (column: number): string => cells[column] ?? "";
      const cell = cellOf(main);
      if (line === header.line || emptyRows.skips(row)) return [];
      if ((isCommentRow(row) && (main === 0 || isBySite || cell === "")) || cell === header.cells[main]) {
        notes.count("skipped-lines", line);
        return [];
      }
      const place = { file, line };
      number++;
      checkWidth(place, cells);
      if (isTotal(cell)) reject(place, `the row ${quoted(cell)} sums up the table`, { advice: "remove it" });
      const mutated = cellOf(columns.mutated);
      // ProteinGym's tables of indels have no notation, though some have its column.
      const isBySequence = !isBySite && mutated !== "" && (cell === mutated || /^(n\/?a|nan|none|)$/i.test(cell));
      if (cell === "" && !isBySequence)
        reject(place, `the row has no ${quoted(header.cells[main] ?? "")}`, {
          advice: "remove it if it holds units or notes",
        });

      if (isBySite) {
        const site = [columns.chrom, columns.pos, columns.id, columns.ref, columns.alt].map(cellOf);
        return variantsAt({ line, cells: site, fieldsOf: () => fieldsOf(place, cells) }, reference, context);
      }
      const placed = await (isBySequence
        ? placer.bySequence(mutated, reference, place)
        : placer.byNotation(cell, reference, place));
      const id = isBySequence ? cellOf(columns.id) || String(number) : cell;
      return [{ id, line, ...placed, ...fieldsOf(place, cells) }];
    },
  };
}
