// Tokenizers that come from the hub or from files. Nothing is downloaded until the user asks for it.
import { batch, effect, signal, untracked } from "@preact/signals";
import type { Progress } from "scitok";
import { canRead, tabFor } from "../catalog/tabs.js";
import { type Choice, keyOf } from "../catalog/tokenizers.js";
import { failureOf, inSentence } from "../base/failure.js";
import { type AddedModel, nameForFiles, tokenizerFilesIn } from "../catalog/added.js";
import { explainDownload } from "../catalog/hub.js";
import { ask } from "../worker/client.js";
import { fileOf, keepFile } from "./file-store.js";
import { accessToken, hubUrl } from "./preferences.js";
import { withChoice } from "../work/work.js";
import { choices, tab, update, workspaces } from "./workspace.js";

/** A download that was cancelled, or that the cache has lost, waits for a click. */
export type Loading = { progress: Progress | undefined } | { failure: string } | { isWaiting: true };

/** Remembered from visit to visit. */
export const addedModels = signal<AddedModel[]>([]);
/** By `keyOf`: the models that are on their way or have failed, and those that the worker has. */
export const loadings = signal<Record<string, Loading | undefined>>({});
export const loadedKeys = signal<string[]>([]);

export const addedModelFor = (choice: Choice): AddedModel | undefined =>
  addedModels.value.find((model) => keyOf(model.choice) === keyOf(choice));
export const isLoaded = (choice: Choice): boolean =>
  choice.origin === "preset" || loadedKeys.value.includes(keyOf(choice));

function setLoading(choice: Choice, state: Loading | undefined): void {
  loadings.value = { ...loadings.value, [keyOf(choice)]: state };
}

function setLoaded(model: AddedModel): void {
  const key = keyOf(model.choice);
  batch(() => {
    addedModels.value = [...addedModels.value.filter(({ choice }) => keyOf(choice) !== key), model];
    loadedKeys.value = [...loadedKeys.value, key];
    setLoading(model.choice, undefined);
  });
}

/** `known` is the model of an earlier visit, which comes from the library's cache with no request. */
async function fromHub(choice: Choice, known: AddedModel | undefined): Promise<AddedModel> {
  const address = known?.hubUrl ?? hubUrl.value;
  const access = { hubUrl: address, token: (!known && accessToken.value) || undefined, offline: known !== undefined };
  const facts = await ask("loadFromHub", choice, access, (progress) => setLoading(choice, { progress }));
  return { ...facts, choice, hubUrl: address };
}

async function fromStore(choice: Choice): Promise<AddedModel> {
  const model = addedModelFor(choice);
  if (!model?.files) throw new Error("its files are no longer in this browser; open them again");
  return { ...model, ...(await ask("loadFromFiles", choice, await Promise.all(model.files.map(fileOf)), model.rule)) };
}

export async function load(choice: Choice, known?: AddedModel): Promise<void> {
  if (isLoaded(choice) || "progress" in (loadings.value[keyOf(choice)] ?? {})) return;
  setLoading(choice, { progress: undefined });
  try {
    setLoaded(await (choice.origin === "hub" ? fromHub(choice, known) : fromStore(choice)));
  } catch (error) {
    const failure = failureOf(error);
    const message = choice.origin === "hub" ? explainDownload(failure, hubUrl.value) : inSentence(failure);
    setLoading(
      choice,
      failure.code === "cancelled" || failure.reason === "offline" ? { isWaiting: true } : { failure: message },
    );
  }
}

/** Loads those of the choices that were added on an earlier visit, and have not been tried on this one. */
export function restoreModels(wanted: Choice[]): void {
  untracked(() => {
    for (const choice of wanted) {
      const model = addedModelFor(choice);
      if ((model || choice.origin === "files") && !loadings.value[keyOf(choice)]) void load(choice, model);
    }
  });
}

export const keepModelsLoaded = (): void => void effect(() => restoreModels(choices.value));
export const cancelDownload = (choice: Choice): void => void ask("cancelDownload", choice);

/** Without a slot, it joins the others. */
export function choose(choice: Choice, slot?: number, name = tab.value): void {
  update({ choices: withChoice(workspaces.value[name].choices, choice, slot) }, name);
  void load(choice);
}

export interface Placement {
  folder?: string | undefined;
  /** The preset that reads the files. */
  rule?: string | undefined;
  slot?: number | undefined;
}

/** The same files give the model that is there already. */
export async function addModelFiles(given: File[], { folder, rule, slot }: Placement): Promise<void> {
  const files = tokenizerFilesIn(given, rule);
  const facts = { ...(await ask("examineModel", files, rule)), rule };
  const same = addedModels.value.find((model) => model.fingerprint === facts.fingerprint && model.rule === rule);
  const taken = addedModels.value.map(({ choice }) => choice.source);
  const choice = same?.choice ?? { origin: "files", source: nameForFiles(facts, folder, taken), options: {} };
  if (!isLoaded(choice)) {
    await ask("loadFromFiles", choice, files, rule);
    setLoaded({ ...facts, choice, files: files.map(keepFile) });
  }
  // The input stays in view where it can.
  if (canRead(facts.kind, tab.value)) choose(choice, slot);
  else choose(choice, undefined, tabFor(facts.kind));
}
