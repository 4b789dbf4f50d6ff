import { invalidArgument } from "../../checks.js";
import { listPresets } from "../../presets.js";
import type { Command } from "../arguments.js";
import { print } from "../output/sink.js";
import { aligned } from "../terminal.js";

export const presets: Command = {
  summary: "List the built-in tokenizers",
  usage: "",
  flags: [],
  details: [],

  run({ operands }) {
    if (operands.length > 0) invalidArgument("presets takes no arguments");
    const rows = listPresets().map(({ name, kind, description, needsFiles }) => [
      name,
      kind,
      needsFiles ? `${description}. Needs the model's files: --set from=FOLDER` : description,
    ]);
    return print(aligned(rows));
  },
};
