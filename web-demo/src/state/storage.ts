// Keeps work, models and preferences in localStorage, which can still be written as the page closes.
import { computed, effect, signal } from "@preact/signals";
import { listed } from "../base/wording.js";
import { TAB_NAMES } from "../catalog/tabs.js";
import { isAmong } from "../catalog/tokenizers.js";
import type { FileRef } from "../work/file-ref.js";
import { type Preferences, readCellsWork, readModels, readPreferences, readWorkspace } from "../work/stored-format.js";
import { filesOf, isOwn, settingAside } from "../work/work.js";
import { deleteFiles, storeFiles, unstored } from "./file-store.js";
import { forgetAddress } from "./link.js";
import { addedModels, HUB_CACHE } from "./models.js";
import { hubUrl, showsIds, theme } from "./preferences.js";
import { cellsWork, freshWorkspace, tab, tool, view, workspaces } from "./workspace.js";

const PREFIX = "scitok-page-1:";
const PAUSE_MS = 300;
/** Another window may have stored a file, and not yet the work that refers to it. */
const GRACE_MS = 60_000;

const fault = signal<"blocked" | "full" | undefined>(undefined);
/** By key: the text that we last read or wrote, and the value that it stood for. */
const seen = new Map<string, { json: string | null; value: unknown }>();
let isCleared = false;

const preferences = computed((): Preferences => ({
  tab: tab.value,
  tool: tool.value,
  view: view.value,
  theme: theme.value,
  showsIds: showsIds.value,
  hubUrl: hubUrl.value,
}));

const filesInUse = computed((): FileRef[] => [
  ...Object.values(workspaces.value).flatMap((each) => [each, ...each.earlier].flatMap(filesOf)),
  ...addedModels.value.flatMap(({ files = [] }) => files),
  ...cellsWork.value.files,
  ...cellsWork.value.dictionaries,
]);

const hasOwnWork = computed(() => filesInUse.value.length > 0 || Object.values(workspaces.value).some(isOwn));

/** Whether the browser has promised not to evict what is stored. Undefined until there is work to keep. */
export const isPersistent = signal<boolean | undefined>(undefined);

async function askToPersist(): Promise<void> {
  // A page that is not served over HTTPS cannot ask.
  const request = async (): Promise<boolean> => navigator.storage.persist();
  isPersistent.value = await request().catch(() => false);
}

export const storageWarning = computed((): string | undefined => {
  if (fault.value) return `This browser's storage is ${fault.value}, so your work will be gone when you leave.`;
  const names = filesInUse.value.filter(({ id }) => unstored.value.includes(id)).map(({ name }) => name);
  if (names.length === 0) return undefined;
  return `This browser's storage cannot take ${listed([...new Set(names)])}, which you will have to open again after a reload.`;
});

function load<Value>(key: string, read: (json: string | null) => Value): Value {
  const json = localStorage.getItem(PREFIX + key);
  const value = read(json);
  seen.set(key, { json, value });
  return value;
}

/** `merge` takes in what another window has stored meanwhile, and gives the result. */
function save<Value>(key: string, value: Value, merge: (theirs: string) => Value = () => value): void {
  if (seen.get(key)?.value === value) return;
  const stored = localStorage.getItem(PREFIX + key);
  const merged = stored !== null && stored !== seen.get(key)?.json ? merge(stored) : value;
  const json = JSON.stringify(merged);
  localStorage.setItem(PREFIX + key, json);
  seen.set(key, { json, value: merged });
}

function saveAll(): void {
  save("preferences", preferences.peek());
  save("cells", cellsWork.peek());
  save("models", addedModels.peek(), (json) => {
    const ours = addedModels.peek().map(({ choice }) => choice);
    return (addedModels.value = [...addedModels.peek(), ...readModels(json).filter((m) => !isAmong(m.choice, ours))]);
  });
  for (const name of TAB_NAMES) {
    const ours = workspaces.peek()[name];
    save(name, ours, (json) => {
      const theirs = readWorkspace(json, freshWorkspace(name));
      const merged = settingAside(ours, theirs, ...theirs.earlier);
      workspaces.value = { ...workspaces.peek(), [name]: merged };
      return merged;
    });
  }
}

function restore(): void {
  const stored = load("preferences", readPreferences);
  tab.value = stored.tab ?? tab.value;
  tool.value = stored.tool;
  view.value = stored.view ?? view.value;
  theme.value = stored.theme;
  showsIds.value = stored.showsIds ?? showsIds.value;
  hubUrl.value = stored.hubUrl ?? hubUrl.value;
  cellsWork.value = load("cells", readCellsWork);
  addedModels.value = load("models", readModels);
  for (const name of TAB_NAMES) {
    const restored = load(name, (json) => readWorkspace(json, freshWorkspace(name)));
    workspaces.value = { ...workspaces.value, [name]: restored };
  }
  seen.set("preferences", { json: null, value: preferences.value });
  // Files that stay behind cost only space.
  deleteFiles(Date.now() - GRACE_MS, filesInUse.value).catch(() => undefined);
}

function guarded(work: () => void): void {
  if (isCleared) return;
  try {
    work();
    fault.value = undefined;
  } catch (error) {
    fault.value = error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "blocked";
  }
}

const saveNow = (): void => guarded(saveAll);

export function keepStored(): void {
  guarded(restore);
  effect(() => storeFiles(filesInUse.value));
  effect(() => void (hasOwnWork.value && askToPersist()));
  let timer: ReturnType<typeof setTimeout> | undefined;
  effect(() => {
    for (const cause of [preferences, addedModels, workspaces, cellsWork]) void cause.value;
    clearTimeout(timer);
    timer = setTimeout(saveNow, PAUSE_MS);
  });
  addEventListener("pagehide", saveNow);
  document.addEventListener("visibilitychange", saveNow);
}

/** Forgets everything, and starts the page afresh. A store that is blocked holds nothing to clear. */
export async function clearStorage(): Promise<void> {
  guarded(() => seen.forEach((_, key) => localStorage.removeItem(PREFIX + key)));
  isCleared = true;
  const clearCache = async (): Promise<boolean> => caches.delete(HUB_CACHE);
  await Promise.allSettled([deleteFiles(Infinity), clearCache()]);
  forgetAddress();
  location.reload();
}
