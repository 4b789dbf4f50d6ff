import { existsSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type ExportedFiles, exportTokenizer } from "../../train/index.js";
import type { Command } from "../arguments.js";
import { type Flags, MODEL_FLAGS } from "../flags.js";
import { openModel } from "../model.js";
import { writing } from "../output/sink.js";
import { stageFolder } from "../output/staging.js";
import { counted, quoted, tell, wrongUsage } from "../terminal.js";

const WRITTEN = ["tokenizer.json", "tokenizer_config.json"];

/** A library might read one of these beside ours, and mix two tokenizers. */
const RIVALS = [
  ...["special_tokens_map.json", "added_tokens.json", "vocab.txt", "vocab.json"],
  ...["merges.txt", "tokenizer.model", "spiece.model"],
];

export function folderOf({ output }: Flags): string {
  if (!output || output === "-") wrongUsage("name the folder to write with -o FOLDER");
  if (existsSync(output) && !statSync(output).isDirectory()) wrongUsage(`${output} is not a folder`);
  const isInTheWay = (name: string): boolean =>
    existsSync(join(output, name)) && (RIVALS.includes(name) || !statSync(join(output, name)).isFile());
  const rival = [...RIVALS, ...WRITTEN].find(isInTheWay);
  if (rival) wrongUsage(`${output} holds another tokenizer's ${rival}; choose another folder, or empty this one`);
  return output;
}

/** The folder is tried first, so that a fault with it does not show only after the work. */
export const writeFolder = (folder: string, make: () => Promise<ExportedFiles>): Promise<void> =>
  stageFolder(folder, WRITTEN, async (staged) => {
    for (const [name, text] of Object.entries(await make()))
      await writing(folder, () => writeFileSync(join(staged, name), text));
  });

export const exportCommand: Command = {
  summary: "Write a tokenizer for Python's transformers",
  usage: "--model NAME -o FOLDER",
  flags: [...MODEL_FLAGS, "output"],
  help: { output: "the folder to write" },
  details: [
    "Writes tokenizer.json and tokenizer_config.json, for which AutoTokenizer gives the same ids.",
    "A tokenizer with a rule that this format cannot say is refused.",
  ],

  async run({ flags, operands: [operand] }) {
    if (operand !== undefined)
      wrongUsage(`export takes no operand, and got ${quoted(operand)}; name the model with -m`);
    const folder = folderOf(flags);
    const { tokenizer, files } = await openModel(flags);
    const places = WRITTEN.map((name) => join(folder, name))
      .filter(existsSync)
      .map((path) => realpathSync(path));
    if (files.some((path) => existsSync(path) && places.includes(realpathSync(path))))
      wrongUsage(`the output would replace the model's own files in ${folder}`);
    const exported = exportTokenizer(tokenizer);
    await writeFolder(folder, () => Promise.resolve(exported));
    tell(`wrote ${counted(tokenizer.vocabSize, "token")} to ${folder}`);
  },
};
