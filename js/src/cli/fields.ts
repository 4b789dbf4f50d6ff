// --keep and --label.
import { invalidArgument } from "../base/checks.js";
import { fieldNames, type FieldOptions } from "../io/text/fields.js";
import { quoted } from "../base/wording.js";
import type { Flags } from "./arguments.js";

/** All of them, whatever the flags: a file of ours means the same however it was made. */
const OWN_KEYS = new Set(
  "id start end input_ids token_type_ids attention_mask offset_mapping ref_ids alt_ids ref_changed alt_changed".split(
    " ",
  ),
);

export function fieldOptionsOf({ keep, label }: Flags): FieldOptions {
  const options = { keep: keep && [...new Set(keep)], label: label && [...new Set(label)] };
  const both = keep?.find((name) => label?.includes(name));
  if (both !== undefined) invalidArgument(`${quoted(both)} is given to both --keep and --label`);
  const own = fieldNames(options).find((name) => OWN_KEYS.has(name));
  if (own !== undefined) {
    const advice = `write it in another letter case, such as ${quoted(own.toUpperCase())}, or rename the column`;
    invalidArgument(`the column ${quoted(own)} would collide with a key of the output`, advice);
  }
  return options;
}
