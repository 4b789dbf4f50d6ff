// What happens to files that are dropped or picked. One that cannot be read changes nothing.
import { batch, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { explain, failureOf } from "../base/failure.js";
import { EXAMPLES } from "../catalog/examples/index.js";
import { tabFor, type Tool } from "../catalog/tabs.js";
import { isTokenizerFile } from "../work/added.js";
import { type Hints, settingAside, UNTOUCHED, type Work, workFrom } from "../work/work.js";
import { ask } from "../worker/client.js";
import { fileOf, holdFile } from "./file-store.js";
import { addModelFiles, choose } from "./models.js";
import { readWork, sourceKeyOf } from "./reading.js";
import { alter, problem, replace, show, tab, tool, update, workspace, workspaceOf } from "./workspace.js";

/** The name of what is being read. */
export const opening = signal<string | undefined>(undefined);
let attempts = 0;

/** `work` gives the change to make, which is left out if the user has opened something else meanwhile. */
export async function attempt(name: string, work: () => Promise<() => void>, file?: File): Promise<void> {
  const own = ++attempts;
  opening.value = name;
  try {
    const apply = await work();
    if (own === attempts) batch(apply);
  } catch (error) {
    const failure = failureOf(error);
    // The library's errors name their file themselves.
    const message = `${failure.code === undefined ? `${name}: ` : ""}${explain(failure).replace(/\.?$/, ".")}`;
    if (own === attempts) problem.value = file ? { message, retry: { file, failure } } : { message };
  }
  if (own === attempts) opening.value = undefined;
}

export function openModel(
  files: File[],
  { folder, rule, slot }: { folder?: string | undefined; rule?: string | undefined; slot?: number | undefined },
): Promise<void> {
  return attempt(folder ?? "the model's files", async () => {
    const { choice, kind } = await addModelFiles(files, { name: folder, rule });
    // A model of text reads any sequence, so the input stays in view.
    const home = kind === "text" && tab.value !== "expression" ? tab.value : tabFor(kind);
    return () => choose(choice, home === tab.value ? slot : undefined, home);
  });
}

/** A list is not taken if the open table would lose its ids by it. */
async function withGeneList(list: File): Promise<() => void> {
  await ask("countGenes", list);
  const work = workspaceOf("expression");
  const geneList = await holdFile(list);
  if (!work.file) return () => update({ geneList, verbatim: false }, "expression");
  const { lanes: before } = await readWork("expression", work);
  const { lanes, refusals, failure } = await readWork("expression", { ...work, geneList });
  if (failure) throw new Error(explain(failure));
  if (before.length > 0 && lanes.length === 0) throw new Error(refusals[0]?.notices[0]?.problems[0]);
  return () => update({ geneList }, "expression");
}

export const openGeneList = (list: File): Promise<void> => attempt(list.name, () => withGeneList(list));

/** How to read a file that was refused when it was read in the usual way. */
type Manner = Partial<Pick<Work, "hints" | "verbatim">>;

async function withData(file: File, { hints = {}, verbatim = false }: Manner, list?: File): Promise<() => void> {
  const geneList = list ? await holdFile(list) : workspaceOf("expression").geneList;
  const order = geneList && (await fileOf(geneList).catch(() => undefined));
  const found = await ask("openFile", file, list ? "expression" : tab.value, { hints, verbatim, geneList: order });
  if (list && (found === "genes" || found.tab !== "expression")) throw new Error(ONE_AT_A_TIME);
  if (found === "genes") return withGeneList(file);
  const ref = { ...(await holdFile(file)), isPasted: false };
  return () => {
    replace({ ...UNTOUCHED, file: ref, hints: found.hints, verbatim, ...(list && { geneList }) }, found.tab);
    void ask("keepOpened", sourceKeyOf(workspace.value));
  };
}

export const openData = (file: File, manner: Manner = {}): Promise<void> =>
  attempt(file.name, () => withData(file, manner), file);

/** Reads the open file, or the text, in another way. */
export async function readAgain(hints: Hints): Promise<void> {
  const { file: open, verbatim } = workspace.value;
  if (!open || open.isPasted) return update({ hints, record: 0 });
  await attempt(open.name, async () => withData(await fileOf(open), { hints, verbatim }));
}

const ONE_AT_A_TIME = "drop one file of sequences at a time, a table with its gene list, or all the files of one model";

async function withTableAndList(files: File[]): Promise<() => void> {
  const kinds = files.length === 2 ? await Promise.all(files.map((file) => ask("identify", file))) : [];
  const [list, table] = [files[kinds.indexOf("genes")], files[kinds.indexOf("expression")]];
  if (!list || !table) throw new Error(ONE_AT_A_TIME);
  return withData(table, {}, list);
}

/** Files for Cells or Train, which takes them once its code has loaded. */
const handedOver = signal<{ tool: Tool; files: File[] } | undefined>(undefined);

export function useHandedFiles(name: Tool, take: (files: File[]) => void): void {
  const handed = handedOver.value;
  useEffect(() => {
    if (handed?.tool !== name) return;
    handedOver.value = undefined;
    take(handed.files);
  }, [handed]);
}

export function openFiles(files: File[], folder?: string): void {
  const [first, second] = files;
  const isModel = files.some(isTokenizerFile);
  // A model's weights may be in an .h5 or .pkl file too.
  const ofCells = isModel ? /\.(?:h5ad|mtx|mtx\.gz)$/i : /\.(?:h5ad|mtx|mtx\.gz|h5|pkl)$/i;
  const taker = tool.value ?? (files.some(({ name }) => ofCells.test(name)) ? "cells" : undefined);
  if (taker) {
    show(taker);
    handedOver.value = { tool: taker, files };
  } else if (folder !== undefined || isModel) void openModel(files, { folder });
  else if (second) void attempt(`${files.length} files`, () => withTableAndList(files));
  else if (first) void openData(first);
}

/** For a text that is too long for the editor. */
export function openPasted(text: string): Promise<void> {
  return attempt("the pasted text", async () => {
    const file = { ...(await holdFile(new File([text], "Pasted text"))), isPasted: true };
    return () => replace({ ...UNTOUCHED, file });
  });
}

/** The text that lay under the file comes back. */
export function closeFile(): void {
  const example = EXAMPLES[tab.value].find(({ text }) => text === workspace.value.text);
  const { fixes, verbatim } = example ? workFrom(example) : UNTOUCHED;
  alter((current) => settingAside({ ...current, ...UNTOUCHED, fixes, verbatim }), tab.value);
}
