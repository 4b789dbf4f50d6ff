// Tokenizers that come from the hub or from files. Nothing is downloaded until the user asks for it.
import { batch, effect, signal, untracked } from "@preact/signals";
import type { Progress } from "scitok";
import { failureOf, inSentence } from "../base/failure.js";
import { explainDownload } from "../catalog/hub.js";
import { type Tab, TAB_NAMES } from "../catalog/tabs.js";
import { type Choice, isAmong, keyOf } from "../catalog/tokenizers.js";
import { type AddedModel, nameForFiles, tokenizerFilesIn } from "../work/added.js";
import { withChoice, type Work, type Workspace } from "../work/work.js";
import { ask } from "../worker/client.js";
import { fileOf, holdFile } from "./file-store.js";
import { accessToken, hubUrl } from "./preferences.js";
import { alter, choices, freshWorkspace, guest, show, tab, workspaces } from "./workspace.js";

/** The library's. */
export const HUB_CACHE = "scitok-hub-1";

/** A download that was cancelled, or that the cache has lost, waits for a click. */
export type Loading = { progress: Progress | undefined } | { failure: string } | { isWaiting: true };

/** Remembered from visit to visit. */
export const addedModels = signal<AddedModel[]>([]);
/** By `keyOf`: the models that are on their way or have failed, and those that the worker has. */
export const loadings = signal<Record<string, Loading | undefined>>({});
export const loadedKeys = signal<string[]>([]);
/** A model that was chosen, and takes its place only once it has loaded. */
export const arriving = signal<{ choice: Choice; slot: number | undefined; tab: Tab } | undefined>(undefined);

export const addedModelFor = (choice: Choice): AddedModel | undefined =>
  addedModels.value.find((model) => keyOf(model.choice) === keyOf(choice));
export const isLoaded = (choice: Choice): boolean =>
  choice.origin === "preset" || loadedKeys.value.includes(keyOf(choice));

function setLoading(choice: Choice, state: Loading | undefined): void {
  loadings.value = { ...loadings.value, [keyOf(choice)]: state };
}

function place(choice: Choice, slot: number | undefined, name: Tab): void {
  alter((current) => ({ ...current, choices: withChoice(current.choices, choice, slot) }), name);
}

function setLoaded(model: AddedModel): void {
  const key = keyOf(model.choice);
  batch(() => {
    addedModels.value = [...addedModels.value.filter(({ choice }) => keyOf(choice) !== key), model];
    loadedKeys.value = [...loadedKeys.value, key];
    setLoading(model.choice, undefined);
    if (!arriving.value || keyOf(arriving.value.choice) !== key) return;
    place(model.choice, arriving.value.slot, arriving.value.tab);
    arriving.value = undefined;
  });
}

/** With `offline`, a model of an earlier visit comes from the library's cache, with no request. */
async function fromHub(choice: Choice, address: string, offline: boolean): Promise<AddedModel> {
  const token = (address === hubUrl.value && accessToken.value) || undefined;
  const facts = await ask("loadFromHub", choice, { hubUrl: address, token, offline }, (progress) =>
    setLoading(choice, { progress }),
  );
  return { ...facts, choice: addedModelFor(choice)?.choice ?? choice, hubUrl: address };
}

async function fromStore(choice: Choice): Promise<AddedModel> {
  const model = addedModelFor(choice);
  if (!model?.files) throw new Error("its files are no longer in this browser; open them again");
  return { ...model, ...(await ask("loadFromFiles", choice, await Promise.all(model.files.map(fileOf)), model.rule)) };
}

/** `from` is where a hub model comes from: the hub that the user has set, the one that it first came from, or its copy. */
export async function load(choice: Choice, from: "hub" | "origin" | "copy" = "hub"): Promise<void> {
  if ("progress" in (loadings.value[keyOf(choice)] ?? {})) return;
  setLoading(choice, { progress: undefined });
  const address = (from !== "hub" && addedModelFor(choice)?.hubUrl) || hubUrl.value;
  try {
    setLoaded(await (choice.origin === "hub" ? fromHub(choice, address, from === "copy") : fromStore(choice)));
  } catch (error) {
    const failure = failureOf(error);
    const message = choice.origin === "hub" ? explainDownload(failure, address) : inSentence(failure);
    const isWaiting = failure.code === "cancelled" || failure.reason === "offline";
    setLoading(choice, isWaiting ? { isWaiting } : { failure: message });
  }
}

/** Loads those of the choices that were added on an earlier visit, and have not been tried on this one. */
export function restoreModels(wanted: Choice[]): void {
  untracked(() => {
    for (const choice of wanted) {
      const isKnown = addedModelFor(choice) !== undefined || choice.origin === "files";
      if (isKnown && !isLoaded(choice) && !loadings.value[keyOf(choice)]) void load(choice, "copy");
    }
  });
}

export const keepModelsLoaded = (): void => void effect(() => restoreModels(choices.value));
export const cancelDownload = (choice: Choice): void => void ask("cancelDownload", choice).catch(() => undefined);

/** Without a slot, it joins the others. */
export function choose(choice: Choice, slot?: number, name = tab.value): void {
  show(name);
  if (isLoaded(choice) || addedModelFor(choice)) return place(choice, slot, name);
  if (!isAmong(choice, choices.value)) arriving.value = { choice, slot, tab: name };
  void load(choice);
}

/** Puts `next`, or nothing, in a model's place wherever it is named. */
function substitute(choice: Choice, next: Choice[]): void {
  const swap = (list: Choice[]): Choice[] => list.flatMap((each) => (keyOf(each) === keyOf(choice) ? next : each));
  batch(() => {
    addedModels.value = addedModels.value.flatMap((model) =>
      swap([model.choice]).map((each) => ({ ...model, choice: each })),
    );
    for (const name of TAB_NAMES) {
      const inWork = <Given extends Work>(work: Given): Given => {
        const left = swap(work.choices);
        return { ...work, choices: left.length > 0 ? left : freshWorkspace(name).choices };
      };
      const inWorkspace = (current: Workspace): Workspace => ({
        ...inWork(current),
        earlier: current.earlier.map(inWork),
      });
      workspaces.value = { ...workspaces.value, [name]: inWorkspace(workspaces.value[name]) };
      if (guest.value?.tab === name) alter(inWorkspace, name);
    }
  });
}

export const renameModel = (choice: Choice, title: string): void => substitute(choice, [{ ...choice, title }]);

export async function removeModel(choice: Choice): Promise<void> {
  substitute(choice, []);
  loadedKeys.value = loadedKeys.value.filter((key) => key !== keyOf(choice));
  if (choice.origin !== "hub" || !("caches" in window)) return;
  const cache = await caches.open(HUB_CACHE);
  for (const request of await cache.keys()) if (request.url.includes(`/${choice.source}/`)) await cache.delete(request);
}

/** The same files give the model that is there already. `name` is that of their folder, if they came in one. */
export async function addModelFiles(
  given: File[],
  { name, ...about }: { name?: string | undefined } & Pick<AddedModel, "rule" | "training">,
): Promise<AddedModel> {
  const { rule } = about;
  const files = tokenizerFilesIn(given, rule);
  const facts = { ...(await ask("examineModel", files, rule)), ...about };
  const same = addedModels.value.find((model) => model.fingerprint === facts.fingerprint && model.rule === rule);
  const taken = addedModels.value.map(({ choice }) => choice.source);
  const choice = same?.choice ?? { origin: "files", source: nameForFiles(facts, files, name, taken), options: {} };
  if (same && isLoaded(choice)) return same;
  await ask("loadFromFiles", choice, files, rule);
  const model = { ...facts, choice, files: await Promise.all(files.map(holdFile)) };
  setLoaded(model);
  return model;
}
