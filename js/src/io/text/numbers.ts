// The numbers in a table's cells.
import { quoted } from "../../base/wording.js";
import { type Place, reject } from "../faults.js";

const PLAIN = /^[-+]?(\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d+)?$/i;
const MAY_BE_THOUSANDS = /^[-+]?[1-9]\d{0,2}[.,]\d{3}$/;

export const isMissing = (cell: string): boolean => /^(#?n\/?a|nan|null|)$/i.test(cell);

/** A number, or a try at one: "1,234.5", "12 %", "<0.1" or "#DIV/0!", but not "1007_s_at". */
export const looksNumeric = (cell: string): boolean =>
  PLAIN.test(cell) ||
  /^[-+−<>~(]?\s*[.,]?\p{Nd}[\p{Nd}.,'\s]*(\s\S{1,6}|[-%)])?$|^#[A-Z]+\S*[!?]$|^-?inf(inity)?$/iu.test(
    cell.slice(0, 64),
  );

const markIn = (cell: string): string | undefined => (cell.includes(".") ? "." : cell.includes(",") ? "," : undefined);

/** The value of up to 15 digits with at most one point, or else NaN. A double holds both operands exactly. */
function shortDecimal(cell: string, allowsPoint: boolean): number {
  if (cell.length > 15 || cell === "" || cell === ".") return NaN;
  let digits = 0;
  let divisor = 0;
  for (let i = 0; i < cell.length; i++) {
    const digit = cell.charCodeAt(i) - 48;
    if (digit >= 0 && digit <= 9) {
      digits = 10 * digits + digit;
      divisor *= 10;
    } else if (cell[i] === "." && allowsPoint && divisor === 0) divisor = 1;
    else return NaN;
  }
  return digits / (divisor || 1);
}

/** Reads the numbers of one table, which has either decimal points or decimal commas. */
export class NumberReader {
  readonly #areCounts: boolean;
  #mark: string | undefined;

  /** The first of the sampled cells that can be read in only one way settles the decimal mark. */
  constructor(sampled: Iterable<string>, areCounts = false) {
    this.#areCounts = areCounts;
    for (const cell of sampled) {
      if (PLAIN.test(cell) && !MAY_BE_THOUSANDS.test(cell)) this.#mark = markIn(cell);
      if (this.#mark) break;
    }
  }

  /** The value, or what is wrong with the cell. */
  read(cell: string): number | string {
    const short = shortDecimal(cell, this.#mark === ".");
    if (!Number.isNaN(short)) return short;
    if (!PLAIN.test(cell)) {
      if (isMissing(cell)) return NaN;
      return /^\d{1,3}([.,'\s]\d{3})+([.,]\d+)?$/.test(cell.slice(0, 64))
        ? "has a thousands separator; save the numbers without one"
        : "is not a number; correct it, or remove its row if that holds units or notes";
    }
    const mark = markIn(cell);
    if (mark !== undefined && mark !== this.#mark) {
      if (MAY_BE_THOUSANDS.test(cell) && (mark === "," || this.#mark || this.#areCounts))
        return "may have a thousands separator or a decimal mark; save the numbers with a decimal point alone";
      if (this.#mark) return `has the decimal mark "${mark}", but other cells have "${this.#mark}"`;
      this.#mark = mark;
    }
    const value = Number(mark === "," ? cell.replace(",", ".") : cell);
    return Number.isFinite(value) ? value : "is too large";
  }
}

/**
 * A position in a cell. pandas may write "100.0". R writes "1.2e+07" where that is exact and no longer than the
 * digits; the longer "1.23457e+07" of awk and the "1.2E+07" of a spreadsheet may have lost some.
 */
export function positionIn(cell: string, place: Place, name: string, least = 0): number {
  const value = Number(cell);
  if (/^\d{1,15}(\.0+)?$/.test(cell)) return value;
  const isExact = /^\d(\.\d+)?e\+\d\d$/.test(cell) && Number.isSafeInteger(value);
  if (isExact && (cell.length <= String(value).length || !cell.includes("."))) return value;
  const problem = `${name} must be a whole number from ${least}, not ${quoted(cell)}`;
  reject(place, problem, value > 0 && /e/i.test(cell) ? { advice: "write all its digits" } : {});
}
