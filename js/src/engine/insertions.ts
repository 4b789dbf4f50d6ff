import { at } from "./protocol.js";

/** No alignment has longer rows, and a genome should not pay for the search. */
const LONGEST_ROW = 2 ** 20;
const PLAIN_BASES = new Set(Array.from("ACGTUNacgtun", (base) => base.charCodeAt(0)));

/**
 * Tells an alignment in A3M format from other FASTA: its rows differ in length, but not once their lower-case letters
 * are left out. Soft-masked DNA could do that by chance, so a gap or another letter than a base must be there too.
 */
export class InsertionFinder {
  #mayBeAlignment = true;
  #hasOtherLetters = false;
  #lengthsDiffer = false;
  #first: { columns: number; length: number } | undefined;
  #row = { columns: 0, length: 0 };
  #withLowerCase = 0;

  add(records: { bytes: Uint8Array; ends: Uint32Array; isOpen: boolean }, lowerCaseCounts: Uint32Array): void {
    const { bytes, ends, isOpen } = records;
    for (let i = 0, start = 0; i < ends.length && this.#mayBeAlignment; start = at(ends, i++)) {
      const letters = bytes.subarray(start, at(ends, i));
      this.#row.length += letters.length;
      this.#row.columns += letters.length - at(lowerCaseCounts, i);
      if (this.#row.length > LONGEST_ROW) this.#mayBeAlignment = false;
      else if (this.#first) this.#hasOtherLetters ||= letters.some((letter) => !PLAIN_BASES.has(letter));
      if (!isOpen || i + 1 < ends.length) this.#endRow();
    }
  }

  /** How many records have insertions; 0 if the file is no such alignment. */
  get records(): number {
    return this.#mayBeAlignment && this.#lengthsDiffer && this.#hasOtherLetters ? this.#withLowerCase : 0;
  }

  #endRow(): void {
    const { columns, length } = this.#row;
    this.#first ??= this.#row;
    this.#row = { columns: 0, length: 0 };
    this.#mayBeAlignment &&= columns > 0 && columns === this.#first.columns;
    this.#lengthsDiffer ||= length !== this.#first.length;
    if (length > columns) this.#withLowerCase++;
  }
}
