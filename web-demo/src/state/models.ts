// Tokenizers that come from the hub or from files. Nothing is downloaded until the user asks for it.
import { signal } from "@preact/signals";
import type { Progress } from "scitok";
import { type Tab, tabFor } from "../catalog/tabs.js";
import { type Choice, DEFAULT_HUB, keyOf, type Offer, offerFor, OFFERS } from "../catalog/tokenizers.js";
import { MAX_TOKENIZERS } from "../limits.js";
import { capitalized, messageOf } from "../wording.js";
import { ask, JobError } from "../worker/client.js";
import type { Loaded } from "../worker/models.js";
import type { HubAccess } from "../worker/types.js";
import { tab, update, workspaces } from "./workspace.js";

export type Download = { progress: Progress | undefined } | { failure: string };

export const hubAccess = signal<HubAccess>({ hubUrl: DEFAULT_HUB, token: "" });
/** Both by `keyOf`. */
export const downloads = signal<Record<string, Download | undefined>>({});
export const loaded = signal<Record<string, Loaded & { choice: Choice }>>({});

function setDownload(choice: Choice, state: Download | undefined): void {
  downloads.value = { ...downloads.value, [keyOf(choice)]: state };
}

function setLoaded(choice: Choice, model: Loaded): void {
  loaded.value = { ...loaded.value, [keyOf(choice)]: { ...model, choice } };
}

function explain(error: unknown): string {
  const message = messageOf(error).replace(/pass token/, "give an access token under “Add a tokenizer”");
  if (!(error instanceof JobError) || error.code !== "network") return `${message}.`;
  return `The hub is out of reach. Check your connection, or get the model's tokenizer files another way and drop them on this page. ${capitalized(message)}.`;
}

export async function download(choice: Choice): Promise<void> {
  const isRunning = (): boolean => "progress" in (downloads.value[keyOf(choice)] ?? {});
  if (choice.origin !== "hub" || loaded.value[keyOf(choice)] || isRunning()) return;
  setDownload(choice, { progress: undefined });
  try {
    setLoaded(
      choice,
      await ask("loadFromHub", choice, hubAccess.value, (progress) => setDownload(choice, { progress })),
    );
    setDownload(choice, undefined);
  } catch (error) {
    const wasCancelled = error instanceof JobError && error.code === "cancelled";
    setDownload(choice, wasCancelled ? undefined : { failure: explain(error) });
  }
}

export const cancelDownload = (choice: Choice): void => void ask("cancelDownload", choice);

/** With every place taken, the last tokenizer makes room. */
export function addChoice(choice: Choice, name = tab.value): void {
  update({ choices: [...workspaces.value[name].choices.slice(0, MAX_TOKENIZERS - 1), choice] }, name);
  void download(choice);
}

export async function addModelFiles(files: File[], folder: string): Promise<void> {
  const named = (source: string): Choice => ({ origin: "files", source, options: {} });
  let choice = named(folder);
  for (let copy = 2; loaded.value[keyOf(choice)]; copy++) choice = named(`${folder} ${copy}`);
  const model = await ask("loadFromFiles", choice, files);
  setLoaded(choice, model);
  // Any tokenizer of text can be tried on any text, so the input stays in view where it can.
  const fits = (model.kind === "expression") === (tab.value === "expression");
  addChoice(choice, fits ? tab.value : tabFor(model.kind));
}

/** The page's own offers for a tab, and then the user's models. */
export function offersFor(name: Tab): Offer[] {
  const own = Object.values(loaded.value)
    .filter(({ choice, kind }) => !offerFor(choice) && (kind === "expression") === (name === "expression"))
    .map(({ choice }) => ({ choice, tab: name, title: choice.source, description: "Added by you" }));
  return [...OFFERS.filter((offer) => offer.tab === name), ...own];
}
