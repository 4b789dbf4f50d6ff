// Tells an alignment in A3M or A2M format from other FASTA. Its rows have the same number of columns once their
// insertions, which are in lower case, are left out.

/** HH-suite's rows of secondary structure. */
const ANNOTATION = /^(ss|sa|aa)_(pred|conf|dssp)\b/;

const columnsIn = (row: string): number => row.replace(/[a-z.]/g, "").length;

function rowsOf(text: string): string[] {
  const records = text.replace(/^[#;].*/gm, "").split(/^[ \t]*>/m);
  return records.slice(1).flatMap((record) => (ANNOTATION.test(record) ? [] : record.replace(/^.*|\s/g, "")));
}

/**
 * From a file's start: 0 if it is an alignment with insertions, and its number of columns if it may be one whose
 * insertions come later. Otherwise undefined.
 */
export function alignmentColumns(head: string): number | undefined {
  // MMseqs2 puts a NUL between the alignments of several queries.
  const rows = rowsOf(head.split("\0", 1)[0] ?? "");
  const [query = ""] = rows;
  const columns = columnsIn(query);
  // The last row may be cut.
  if (rows.length > 2 && columnsIn(rows.at(-1) ?? "") < columns) rows.pop();
  if (rows.length < 2 || !/[A-Z]/.test(query) || rows.some((row) => columnsIn(row) !== columns)) return undefined;
  const letters = rows.join("\n");
  // Soft-masked DNA may fit by chance, but has only bases.
  if (/[^A-Za-z.*\n-]/.test(letters) || !/[^ACGTUN\n]/i.test(letters)) return undefined;
  if (/\.[^.\n]/.test(letters)) return 0;
  if (!/[a-z]/.test(letters)) return columns;
  // Rows of one length without dots are aligned as they stand, so their lower case is a soft mask.
  return rows.some((row) => row.length !== query.length) ? 0 : undefined;
}
