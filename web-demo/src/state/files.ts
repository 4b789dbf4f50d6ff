// What happens to files that are dropped or picked. One that cannot be read changes nothing.
import { signal } from "@preact/signals";
import { messageOf } from "../wording.js";
import { ask } from "../worker/client.js";
import type { Entry, Hints } from "../worker/types.js";
import { addModelFiles } from "./models.js";
import { problem, tab, update, type Workspace, workspaces } from "./workspace.js";

const MODEL_FILE =
  /^(?:(?:tokenizer|tokenizer_config|config|vocab|special_tokens_map|added_tokens)\.json|(?:vocab|merges)\.txt|(?:tokenizer|spiece)\.model|science_tokens\.py)$/;
const ENSEMBL_GENE = /^ENS[A-Z]{0,4}G\d+/;
const ASKS_FOR_HINT = /\bpass (format|column|samples)\b/g;

/** The name of what is being read. */
export const opening = signal<string | undefined>(undefined);
let attempts = 0;

/** `work` gives the change to make, which is left out if the user has opened something else meanwhile. */
async function attempt(name: string, work: () => Promise<(() => void) | void>, file?: File): Promise<void> {
  const own = ++attempts;
  opening.value = name;
  try {
    const apply = await work();
    if (own === attempts) apply?.();
  } catch (error) {
    const reason = messageOf(error);
    const message = `${reason.includes(name) ? "" : `${name}: `}${reason.replace(ASKS_FOR_HINT, "set $1")}.`;
    if (own === attempts) problem.value = { message, file: reason.search(ASKS_FOR_HINT) < 0 ? undefined : file };
  }
  if (own === attempts) opening.value = undefined;
}

export function openModel(files: File[], folder = "Your model"): Promise<void> {
  return attempt(folder, () => addModelFiles(files, folder));
}

export function openData(source: File, hints: Hints = {}): Promise<void> {
  const read = async (): Promise<() => void> => {
    const contents = await ask("readFile", source, tab.value, hints, workspaces.value.expression.geneList?.genes);
    const isGeneList = contents.entries.every(({ input }) => typeof input === "string" && ENSEMBL_GENE.test(input));
    if (isGeneList) return () => void openGeneList(source);
    return () => update({ file: { source, hints, contents }, record: 0 }, contents.tab);
  };
  return attempt(source.name, read, source);
}

export function openFiles(files: File[], folder?: string): void {
  const [first, second] = files;
  if (folder !== undefined || files.some(({ name }) => MODEL_FILE.test(name))) void openModel(files, folder);
  else if (second) problem.value = { message: "Drop one file of sequences at a time, or all the files of one model." };
  else if (first) void openData(first);
}

/** A text file with one gene on each line, or none to go back to the table's own order. */
export function openGeneList(list: File | undefined): Promise<void> {
  return attempt(list?.name ?? "the table", async () => {
    const geneList: Workspace["geneList"] = list && { name: list.name, genes: await ask("readGeneList", list) };
    const open = workspaces.value.expression.file;
    const contents = open && (await ask("readFile", open.source, "expression", open.hints, geneList?.genes));
    const file = open && contents && { ...open, contents };
    return () => update({ geneList, file }, "expression");
  });
}

const quotedCell = (cell: string): string => (/["\t\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);

/** An entry as the editor would hold it. */
export function textOf({ input, genes }: Entry): string {
  if (typeof input === "string") return input;
  if (!genes) return input.join("\n");
  return `gene\tvalue\n${genes.map((gene, index) => `${quotedCell(gene)}\t${input[index]}\n`).join("")}`;
}
