import type { Command } from "./arguments.js";
import { type Flag, FLAGS } from "./flags.js";
import { aligned } from "./terminal.js";

export const overview = async (commands: ReadonlyMap<string, () => Command | Promise<Command>>): Promise<string[]> => [
  "Usage: scitok COMMAND [OPTION...]",
  "",
  "Turns DNA, RNA, proteins, SMILES, tagged text and expression values into a model's token ids.",
  "",
  ...aligned(await Promise.all(Array.from(commands, async ([name, load]) => [`  ${name}`, (await load()).summary]))),
  "",
  "  scitok encode --model esm2 proteins.fasta -o proteins.jsonl",
  "  scitok stats --model nucel --set k=6 genome.fa.gz",
  "  scitok show --model smiles 'CC(=O)O'",
  "",
  "scitok COMMAND --help lists a command's options, and scitok --version prints the version.",
];

function describe(
  name: string,
  { type, short, value = type === "count" ? "N" : undefined, choices, help }: Flag,
): [string, string] {
  const isShort = choices !== undefined && choices.length <= 2;
  const operand = value ?? (isShort ? choices.join("|") : choices && "NAME");
  return [
    `  ${short ? `-${short},` : "   "} --${name}${operand ? ` ${operand}` : ""}`,
    choices && !isShort ? `${choices.join(", ")}; ${help}` : help,
  ];
}

export const commandHelp = (name: string, { usage, summary, flags, help, details }: Command): string[] => [
  `Usage: scitok ${name} ${usage}`.trimEnd(),
  "",
  `${summary}.`,
  "",
  ...aligned(
    [...flags, "help" as const].map((flag) =>
      describe(flag, { ...FLAGS[flag], help: help?.[flag] ?? FLAGS[flag].help }),
    ),
  ),
  ...(details.length > 0 ? ["", ...details] : []),
];
