// What the first records of a FASTA file show about all of them.
import { option, phrase } from "../../base/phrase.js";
import { reject } from "../faults.js";
import { looksLikeKmers } from "./looks.js";

/** HH-suite's rows of secondary structure. */
const ANNOTATION = /^(ss|sa|aa)_(pred|conf|dssp)\b/;

const columnsIn = (row: string): number => row.replace(/[a-z.]/g, "").length;

/** The lines under each title. */
function recordsOf(head: string): string[][] {
  const records = head.replace(/^[#;].*/gm, "").split(/^[ \t]*>/m);
  return records.slice(1).flatMap((record) =>
    ANNOTATION.test(record)
      ? []
      : [
          record
            .split(/[\r\n]+/)
            .slice(1)
            .map((line) => line.trim())
            .filter(Boolean),
        ],
  );
}

const runsIn = (line: string): number => line.replace(/(.)\1+/g, "$1").length;

/** As SignalP and DeepTMHMM write them: a line of labels, in long runs, under a sequence of the same length. */
const isLabelled = ([letters = "", labels = "", ...others]: readonly string[]): boolean =>
  others.length === 0 &&
  labels.length === letters.length &&
  /^[A-Za-z]{8}/.test(labels) &&
  2 * runsIn(labels) < runsIn(letters);

/** Refuses what would pass for sequences once its lines are joined and upper-cased. */
export function checkIsSequences(file: string, head: string): void {
  const records = recordsOf(head);
  const [first = ""] = records[0] ?? [];
  const refuse = (problem: string, advice: string): never =>
    reject({ file }, problem, { advice: phrase`${advice}, or pass ${option("verbatim", true)}` });
  if (looksLikeKmers(first)) refuse("the sequences are cut into overlapping k-mers", "give the sequences whole");
  if (/^([A-Z][a-z]{2}[ -]?){4,}$/.test(first.slice(0, 1200)) && /Ala|Gly|Leu|Met|Ser/.test(first))
    refuse("the proteins are written in three-letter codes", "write one letter for each residue");
  // The last record may be cut.
  const whole = records.slice(0, records.length > 2 ? -1 : 2);
  if (
    whole.some((lines) => lines.length > 1 && lines.at(-1) === "--") &&
    !records.flat().some((line) => line !== "--" && line.includes("-"))
  )
    refuse('there are lines "--" between the records, as grep writes them', "remove them");
  if (whole.length > 0 && whole.every(isLabelled))
    refuse("each sequence has a line of labels under it", "remove those lines");
}

/**
 * The rows of an alignment in A3M or A2M format have the same number of columns once their insertions, which are in
 * lower case, are left out. This is 0 for one with insertions, and its number of columns if it may be one whose
 * insertions come later. Otherwise it is undefined.
 */
export function alignmentColumns(head: string): number | undefined {
  // MMseqs2 puts a NUL between the alignments of several queries.
  const rows = recordsOf(head.split("\0", 1)[0] ?? "").map((lines) => lines.join("").replace(/\s/g, ""));
  const [query = ""] = rows;
  const columns = columnsIn(query);
  // The last row may be cut.
  if (rows.length > 2 && columnsIn(rows.at(-1) ?? "") < columns) rows.pop();
  // The query of an A3M has no insertions. That of an A2M may have a few, and then all rows are of one length.
  const mayBeQuery = !/[a-z]/.test(query) || (2 * columns > query.length && rows[1]?.length === query.length);
  if (rows.length < 2 || !mayBeQuery || !/[A-Z]/.test(query) || rows.some((row) => columnsIn(row) !== columns))
    return undefined;
  const letters = rows.join("\n");
  // Soft-masked DNA may fit by chance, but has only bases.
  if (/[^A-Za-z.*\n-]/.test(letters) || !/[^ACGTUN\n]/i.test(letters)) return undefined;
  if (/\.[^.\n]/.test(letters)) return 0;
  if (!/[a-z]/.test(letters)) return columns;
  // Rows of one length without dots are aligned as they stand, so their lower case is a soft mask.
  return rows.some((row) => row.length !== query.length) ? 0 : undefined;
}
