import { listCellPresets } from "../../cells/index.js";
import { listPresets } from "../../slim.js";
import type { Command } from "../arguments.js";
import { print } from "../output/sink.js";
import { nearest, quoted, wrongUsage } from "../terminal.js";

interface Preset {
  name: string;
  kind: string;
  description: string;
  needsFiles: boolean;
}

const KINDS = ["dna", "rna", "protein", "molecule", "text", "expression", "cells"];
const NARROWEST_TEXT = 30;

/** A kind's name means that kind: "rna" should not find BulkRNABert. */
function fits({ name, kind, description }: Preset, word: string): boolean {
  const plain = (text: string): string => text.toLowerCase().replace(/[-_]/g, "");
  return KINDS.some((known) => known === plain(word))
    ? kind === plain(word)
    : plain(`${name} ${kind} ${description}`).includes(plain(word));
}

const needsOf = (name: string): string =>
  name === "custom" ? "Needs --set tokens=A,C,G,T" : "Needs the model's files: --set from=FOLDER";

/** A pipe gets exactly one line for each preset, with its name and kind first. A terminal gets paragraphs. */
function layOut(presets: readonly Preset[]): string[] {
  const [names, kinds] = (["name", "kind"] as const).map((key) => Math.max(...presets.map((one) => one[key].length)));
  const { isTTY, columns } = process.stdout;
  return presets.flatMap(({ name, kind, description, needsFiles }, i) => {
    const start = `${name.padEnd(names ?? 0)}  ${kind.padEnd(kinds ?? 0)}  `;
    const text = needsFiles ? `${description}. ${needsOf(name)}` : description;
    if (!isTTY) return [start + text];
    const width = Math.max(NARROWEST_TEXT, (columns || 80) - start.length - 1);
    const lines = text.match(new RegExp(`\\S.{0,${width - 1}}(?= |$)|\\S+`, "g")) ?? [""];
    return [
      ...(i > 0 && presets[i - 1]?.kind !== kind ? [""] : []),
      ...lines.map((line, row) => (row === 0 ? start : " ".repeat(start.length)) + line),
    ];
  });
}

export const presets: Command = {
  summary: "List the built-in tokenizers",
  usage: "[WORD...]",
  flags: [],
  details: [`A WORD keeps the presets that have it in their name or description, or as kind: ${KINDS.join(", ")}.`],

  run({ operands }) {
    const ofCells = listCellPresets().map((preset) => ({
      ...preset,
      kind: "cells",
      needsFiles: preset.files.length > 0,
    }));
    const all = [...listPresets(), ...ofCells].sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind));
    const found = all.filter((preset) => operands.every((word) => fits(preset, word)));
    if (found.length > 0) return print(layOut(found));
    const words = operands.join(" ");
    const near = nearest(words, [...all.map(({ name }) => name), ...KINDS]).name;
    wrongUsage(`no preset matches ${quoted(words)}; the nearest word is "${near}"`);
  },
};
