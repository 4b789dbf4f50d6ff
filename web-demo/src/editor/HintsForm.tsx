import type { VNode } from "preact";
import { CONTROLS, type Failure, mentionedOptions } from "../base/failure.js";
import { shortened } from "../base/wording.js";
import { onFields } from "../ui/controls.js";
import type { Hints } from "../work/work.js";

const NAMES = ["column", "idColumn", "header", "format", "samples"] as const;
type Name = (typeof NAMES)[number];

const VALUES: Partial<Record<Name, string[]>> = {
  format: ["fasta", "fastq", "genbank", "smi", "lines", "csv", "tsv"],
  header: ["yes", "no"],
  samples: ["rows", "columns"],
};

/** The fields to offer after a refusal: none if the reader names none that would help. */
export function hintsFor(failure: Failure): Name[] {
  const mentioned = mentionedOptions(failure);
  if (!NAMES.some((name) => mentioned.includes(name))) return [];
  return NAMES.filter((name) => mentioned.includes(name) || name === "column" || name === "format");
}

/** A column is given by its number, or by its header. */
function hintsFrom(field: (name: string) => string): Hints {
  const valueOf = (name: Name, typed: string): unknown =>
    name === "header" ? typed === "yes" : /^\d+$/.test(typed) ? Number(typed) : typed;
  return Object.fromEntries(NAMES.filter(field).map((name) => [name, valueOf(name, field(name))]));
}

/** A column's header, or its number where the header would not find it. */
function fieldForColumn(headers: readonly string[], index: number): string {
  const header = headers[index] ?? "";
  const isUnique = headers.filter((other) => other.toLowerCase() === header.toLowerCase()).length === 1;
  return isUnique && /\D/.test(header) ? header : String(index + 1);
}

interface Props {
  names: Name[];
  /** The table's headers, if they are known. */
  columns: readonly string[] | undefined;
  given?: Hints;
  onSubmit: (hints: Hints) => void;
}

/** Tells the readers what they could not make out. */
export function HintsForm({ names, columns, given = {}, onSubmit }: Props): VNode {
  const headers = columns?.map((header, index) => [
    fieldForColumn(columns, index),
    shortened(header, 30) || `Column ${index + 1}`,
  ]);
  return (
    <form class="actions hints" onSubmit={onFields((field) => onSubmit(hintsFrom(field)))}>
      {names.map((name) => {
        const options = VALUES[name]?.map((value) => [value, value]) ?? headers;
        const chosen = typeof given[name] === "boolean" ? (given[name] ? "yes" : "no") : String(given[name] ?? "");
        return (
          <label>
            {CONTROLS[name]}
            {options ? (
              <select name={name}>
                {[["", "automatic"], ...options].map(([value, text]) => (
                  <option value={value} selected={value === chosen}>
                    {text}
                  </option>
                ))}
              </select>
            ) : (
              <input name={name} defaultValue={chosen} autocomplete="off" />
            )}
          </label>
        );
      })}
      <button class="primary">Read again</button>
    </form>
  );
}
