import type { VNode } from "preact";
import { CONTROLS } from "../base/failure.js";
import { shortened } from "../base/wording.js";
import { onFields } from "../ui/controls.js";
import type { Hints } from "../work/work.js";
import { fieldForColumn, hintsFrom } from "./hints.js";

type Name = Exclude<keyof Hints, "kind">;

const VALUES: Partial<Record<Name, string[]>> = {
  format: ["fasta", "fastq", "genbank", "smi", "lines", "csv", "tsv"],
  header: ["yes", "no"],
  samples: ["rows", "columns"],
};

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
