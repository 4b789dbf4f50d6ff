// What a reader tells of a file besides its records.
import { option, type Phrase, phrase, textOf } from "../base/phrase.js";
import { counted } from "../base/wording.js";
import { isEmpty, type Row } from "./text/rows.js";
import type { CountNote, NoteOptions, ReadingNote } from "./types.js";

export const worded = (problem: string, advice: Phrase = []): Pick<ReadingNote, "problem" | "advice" | "message"> => ({
  problem,
  advice,
  message: advice.length > 0 ? `${problem}; ${textOf(advice)}` : problem,
});

const WORDING: Record<CountNote["code"], (count: number) => [problem: string, advice?: Phrase]> = {
  "empty-rows": (count) => [`skipped ${counted(count, "empty row")}`, phrase`labels that are kept elsewhere may shift`],
  "skipped-lines": (count) => [`skipped ${counted(count, "line")} of titles, comments, units or repeated headers`],
  "skipped-columns": (count) => [
    `skipped ${counted(count, "column")} of numbers that describe the genes`,
    phrase`pass ${option("column")} to read one as a sample`,
  ],
  cxsmiles: (count) => [`left out ${counted(count, "CXSMILES extension")}`],
  "missing-values": (count) => [`read ${counted(count, "missing-value marker")} as empty`],
  "missing-labels": (count) => [`read ${counted(count, "missing-value marker")} among the labels as null`],
  insertions: (count) => [`left out the insertions of ${counted(count, "record")} of the alignment`],
  structures: (count) => [`left out the dot-bracket structure of ${counted(count, "record")}`],
  numbering: (count) => [`left out the numbering of ${counted(count, "record")}`],
  "lower-case": (count) => [`read the lower-case letters of ${counted(count, "record")} as capitals`],
  kmers: (count) => [`joined the overlapping k-mers of ${counted(count, "record")}`],
  "missing-genes": (count) => [`missing, and read as 0: ${counted(count, "gene")}`],
  "repeated-genes": (count) => [`made one value of several rows for ${counted(count, "gene")}`],
  "skipped-alleles": (count) => [
    `skipped ${counted(count, "allele")} with no sequence or no place: symbolic, a breakend, "*", "." or at POS 0`,
  ],
  mismatches: (count) => [`skipped ${counted(count, "variant")} that the reference does not fit`],
  "same-alleles": (count) => [`both alleles have the same letters in ${counted(count, "variant")}`],
  "other-name": (count) => [`found ${counted(count, "record")} of the reference by another name`],
};

/** Counts what happens in one file, and keeps the first example of each. */
export class Notes {
  readonly #onNote: NoteOptions["onNote"];
  readonly #tallies = new Map<CountNote["code"], { count: number; example: string }>();

  constructor({ onNote }: NoteOptions) {
    this.#onNote = onNote;
  }

  tell(note: ReadingNote): void {
    this.#onNote?.(note);
  }

  /** `where` is a line's number, or an example in words. */
  count(code: CountNote["code"], where: number | string, count = 1): void {
    const tally = this.#tallies.get(code);
    if (tally) tally.count += count;
    else if (count > 0)
      this.#tallies.set(code, { count, example: typeof where === "number" ? `first on line ${where}` : where });
  }

  /** Tells the counts. */
  end(): void {
    for (const [code, { count, example }] of this.#tallies) {
      const [problem, advice] = WORDING[code](count);
      this.tell({ code, count, ...worded(example ? `${problem} (${example})` : problem, advice) });
    }
  }
}

/** Counts empty rows. Blank lines count only once a later row shows that they lie inside the table. */
export class EmptyRows {
  readonly #notes: Notes;
  #first = 0;
  #waiting = 0;

  constructor(notes: Notes) {
    this.#notes = notes;
  }

  /** Takes each row in turn, and tells whether it is empty. */
  skips(row: Row): boolean {
    const skips = isEmpty(row);
    if (skips && this.#waiting++ === 0) this.#first = row.line;
    if (this.#waiting > 0 && (!skips || row.cells.length > 1)) {
      this.#notes.count("empty-rows", this.#first, this.#waiting);
      this.#waiting = 0;
    }
    return skips;
  }
}
