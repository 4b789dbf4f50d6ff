// Copies a VCF line's columns and INFO values into the record of each of its alleles.
import { option, phrase } from "../../base/phrase.js";
import { counted, quoted } from "../../base/wording.js";
import { listed, type Place, reject } from "../faults.js";
import { fieldNames, type Fields } from "../text/fields.js";
import { columnsNamed } from "../text/table.js";
import type { Context, SiteRow } from "./sites.js";

export const FIXED_COLUMNS = ["CHROM", "POS", "ID", "REF", "ALT", "QUAL", "FILTER", "INFO"];
const [ALT, INFO] = [4, 7];

export interface VcfHeader {
  /** The Number of each INFO key that is declared: how many values it has. "0" is a flag's. */
  numbers: Map<string, string>;
  /** From version 4.3, a value's special characters are written as "%3B" and so on. */
  isPercentEncoded: boolean;
}

type Value = string | null;

/** Undefined if the key is not there, and "" for a flag. */
function infoValue(info: string, key: string): string | undefined {
  const padded = `;${info};`;
  const at = padded.indexOf(`;${key}=`);
  if (at < 0) return padded.includes(`;${key};`) ? "" : undefined;
  return padded.slice(at + key.length + 2, padded.indexOf(";", at + 1));
}

export class VcfFields {
  readonly #context: Context;
  readonly #header: VcfHeader;
  /** Each has a fixed column, or else an INFO key. */
  readonly #wanted: { name: string; isLabel: boolean; column: number | undefined; key: string }[];
  /** The keys that the header does not declare, and that no line has had. */
  readonly #unseen = new Set<string>();

  constructor(context: Context, header: VcfHeader) {
    this.#context = context;
    this.#header = header;
    const keys = [...header.numbers.keys()];
    this.#wanted = fieldNames(context.options).map((name, i) => {
      const bare = name.replace(/^INFO\//, "");
      const isKey = header.numbers.has(name) && !FIXED_COLUMNS.includes(name);
      const column = isKey ? undefined : /^[1-8]$/.test(name) ? Number(name) - 1 : columnsNamed(FIXED_COLUMNS, name)[0];
      const key = keys[columnsNamed(keys, bare)[0] ?? -1] ?? bare;
      if (column === undefined && !header.numbers.has(key)) this.#unseen.add(key);
      return { name, isLabel: i >= (context.options.keep?.length ?? 0), column, key };
    });
  }

  /** Refuses a key that the header does not declare and that no line has had. */
  checkKeys(): void {
    const [key] = this.#unseen;
    if (key === undefined) return;
    const known = listed([...FIXED_COLUMNS, ...this.#header.numbers.keys()], 40);
    reject({ file: this.#context.file }, `there is no column or INFO key ${quoted(key, 40)}; there are ${known}`);
  }

  /** Takes each line, whether its alleles are kept or not. */
  ofLine(place: Place, cells: readonly string[]): SiteRow["fieldsOf"] {
    const info = cells[INFO] ?? "";
    for (const key of this.#unseen) if (infoValue(info, key) !== undefined) this.#unseen.delete(key);
    // A header that declares keys is believed, so that a slip is told at once.
    if (this.#header.numbers.size > 0) this.checkKeys();
    return (allele, alleles) => {
      const entries = this.#wanted.map(({ name, isLabel, column, key }): [string, Fields[string]] => {
        const value =
          column === undefined
            ? this.#info(place, info, key, allele, alleles.length)
            : ((column === ALT ? alleles[allele] : cells[column]) ?? "");
        return [name, isLabel ? this.#number(place, name, value) : value];
      });
      return entries.length > 0 ? { fields: Object.fromEntries(entries) } : undefined;
    };
  }

  #info(place: Place, info: string, key: string, allele: number, alleles: number): Value {
    const number = this.#header.numbers.get(key);
    let value = infoValue(info, key);
    if (number === "0" || (number === undefined && value === "")) return value === undefined ? "0" : "1";
    if (value && value !== "." && (number === "A" || number === "R")) {
      // With R, the reference's value comes first.
      const [values, extra] = [value.split(","), Number(number === "R")];
      if (values.length !== alleles + extra)
        reject(
          place,
          `${quoted(key, 40)} has ${counted(values.length, "value")}, but Number=${number} asks for ${alleles + extra}`,
        );
      value = values[allele + extra];
    }
    if (!value || value === ".") return null;
    return this.#header.isPercentEncoded ? value.replace(/%(3[ABD]|2[5C]|0[9AD])/gi, decodeURIComponent) : value;
  }

  #number(place: Place, name: string, value: Value): number | null {
    if (value === null || /^(\.?|[-+]?nan|n\/?a)$/i.test(value)) {
      this.#context.notes.count("missing-labels", place.line ?? "");
      return null;
    }
    if (/^[-+]?[\d.][\d.e+-]*$/i.test(value) && Number.isFinite(Number(value))) return Number(value);
    reject(place, `${quoted(value)} in ${quoted(name, 40)} is not a number`, {
      advice: phrase`take it as text, with ${option("keep")}`,
    });
  }
}
