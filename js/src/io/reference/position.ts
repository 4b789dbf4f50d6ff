import { quoted } from "../../base/wording.js";
import { type Place, reject } from "../faults.js";

/**
 * A position in a cell. pandas may write "100.0". R writes "1.2e+07" where that is exact and no longer than the
 * digits; the longer "1.23457e+07" of awk and the "1.2E+07" of a spreadsheet may have lost some.
 */
export function positionIn(cell: string, place: Place, rule: string): number {
  const value = Number(cell);
  if (/^\d{1,15}(\.0+)?$/.test(cell)) return value;
  const isExact = /^\d(\.\d+)?e\+\d\d$/.test(cell) && Number.isSafeInteger(value);
  if (isExact && (cell.length <= String(value).length || !cell.includes("."))) return value;
  reject(place, `${rule}, not ${quoted(cell)}`, value > 0 && /e/i.test(cell) ? { advice: "write all its digits" } : {});
}
