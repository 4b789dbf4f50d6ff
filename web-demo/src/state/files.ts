// What happens to files that are dropped or picked. One that cannot be read changes nothing.
import { batch, signal } from "@preact/signals";
import type { Tab } from "../catalog/tabs.js";
import { explain, failureOf } from "../base/failure.js";
import { isTokenizerFile } from "../catalog/added.js";
import { ask } from "../worker/client.js";
import type { Hints } from "../worker/types.js";
import { fileOf, keepFile, newId } from "./file-store.js";
import { addModelFiles, type Placement } from "./models.js";
import type { FileRef, Work } from "../work/work.js";
import { problem, replace, tab, update, workspace, workspaces } from "./workspace.js";

/** The name of what is being read. */
export const opening = signal<string | undefined>(undefined);
let attempts = 0;

/** `work` gives the change to make, which is left out if the user has opened something else meanwhile. */
async function attempt(name: string, work: () => Promise<(() => void) | void>, file?: File): Promise<void> {
  const own = ++attempts;
  opening.value = name;
  try {
    const apply = await work();
    if (own === attempts && apply) batch(apply);
  } catch (error) {
    const failure = failureOf(error);
    // The library's errors name their file themselves.
    const message = `${failure.code === undefined ? `${name}: ` : ""}${explain(failure)}.`;
    if (own === attempts) problem.value = file ? { message, retry: { file, failure } } : { message };
  }
  if (own === attempts) opening.value = undefined;
}

export function openModel(files: File[], placement: Placement): Promise<void> {
  return attempt(placement.folder ?? "the model's files", () => addModelFiles(files, placement));
}

async function currentGeneList(): Promise<File | undefined> {
  const { geneList } = workspaces.value.expression;
  return geneList && fileOf(geneList).catch(() => undefined);
}

/** Reads the open table again in the order of a list, or with none in its own. */
async function withGeneList(list: File | undefined): Promise<() => void> {
  if (list) await ask("countGenes", list);
  const { file: open, hints } = workspaces.value.expression;
  const file = open && { ...open, key: newId() };
  if (file && !file.isPasted) await ask("openFile", await fileOf(file), hints, "expression", list, file.key);
  return () => update({ geneList: list && keepFile(list), file }, "expression");
}

export const openGeneList = (list: File | undefined): Promise<void> =>
  attempt(list?.name ?? "the table", () => withGeneList(list));

/** Typed text stays under a file, but a file that another takes the place of is set aside. */
function show(changes: Partial<Work>, name: Tab): void {
  const fresh = { record: 0, variant: "", pinned: undefined, ...changes };
  const { file, variant, pinned } = workspaces.value[name];
  if (file?.id !== changes.file?.id && (file || variant || pinned)) replace(fresh, name);
  else update(fresh, name);
}

/** `known` is the file's place in the store, if it is only being read anew. */
async function withData(file: File, hints: Hints, list?: File, known?: FileRef): Promise<() => void> {
  const key = newId();
  const found = await ask(
    "openFile",
    file,
    hints,
    list ? "expression" : tab.value,
    list ?? (await currentGeneList()),
    key,
  );
  if (list && (found === "genes" || found.tab !== "expression")) throw new Error(ONE_AT_A_TIME);
  if (found === "genes") return withGeneList(file);
  return () => {
    const opened = { ...(known ?? keepFile(file)), key, isPasted: false };
    show({ file: opened, hints: found.hints, ...(list && { geneList: keepFile(list) }) }, found.tab);
  };
}

export const openData = (file: File, hints: Hints = {}): Promise<void> =>
  attempt(file.name, () => withData(file, hints), file);

/** Reads the open file, or the text, in another way. */
export async function readAgain(hints: Hints): Promise<void> {
  const { file: open } = workspace.value;
  if (!open || open.isPasted) return update({ hints, record: 0 });
  await attempt(open.name, async () => withData(await fileOf(open), hints, undefined, open));
}

const ONE_AT_A_TIME = "drop one file of sequences at a time, a table with its gene list, or all the files of one model";

async function withTableAndList(files: File[]): Promise<() => void> {
  const isList = (file: File): Promise<boolean> => ask("isGeneList", file);
  const verdicts = files.length === 2 ? await Promise.all(files.map(isList)) : [];
  const [list, table] = [true, false].map((wanted) => files[verdicts.indexOf(wanted)]);
  if (!list || !table) throw new Error(ONE_AT_A_TIME);
  return withData(table, {}, list);
}

export function openFiles(files: File[], folder?: string): void {
  const [first, second] = files;
  if (folder !== undefined || files.some(isTokenizerFile)) void openModel(files, { folder });
  else if (second) void attempt(`${files.length} files`, () => withTableAndList(files));
  else if (first) void openData(first);
}

/** For a text that is too long for the editor. */
export function openPasted(text: string): void {
  const file = { ...keepFile(new File([text], "Pasted text")), key: newId(), isPasted: true };
  show({ file, hints: {} }, tab.value);
}

export const closeFile = (): void => update({ file: undefined, hints: {}, record: 0 });
