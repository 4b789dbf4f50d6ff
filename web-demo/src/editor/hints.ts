import { type Failure, mentionedOptions } from "../base/failure.js";
import type { Hints } from "../work/work.js";

/** From the form's fields. A column is given by its number, or by its header. */
export function hintsFrom(field: (name: string) => string): Hints {
  const values: Record<string, (typed: string) => unknown> = {
    format: String,
    samples: String,
    header: (typed) => typed === "yes",
    column: (typed) => (/^\d+$/.test(typed) ? Number(typed) : typed),
    idColumn: (typed) => (/^\d+$/.test(typed) ? Number(typed) : typed),
  };
  const given = Object.entries(values).filter(([name]) => field(name) !== "");
  return Object.fromEntries(given.map(([name, read]) => [name, read(field(name))]));
}

const HINT_NAMES = ["column", "idColumn", "header", "format", "samples"] as const;

/** The fields to offer after a refusal: none if the reader names none that would help. */
export function hintsFor(failure: Failure): (typeof HINT_NAMES)[number][] {
  const mentioned = mentionedOptions(failure);
  if (!HINT_NAMES.some((name) => mentioned.includes(name))) return [];
  return HINT_NAMES.filter((name) => mentioned.includes(name) || name === "column" || name === "format");
}

/** A column's header, or its number where the header would not find it. */
export function fieldForColumn(headers: readonly string[], index: number): string {
  const header = headers[index] ?? "";
  const isUnique = headers.filter((other) => other.toLowerCase() === header.toLowerCase()).length === 1;
  return isUnique && /\D/.test(header) ? header : String(index + 1);
}
