// What the user has typed, opened and chosen. Each tab keeps its own.
import { batch, computed, signal } from "@preact/signals";
import type { Example } from "../catalog/examples/example.js";
import { EXAMPLES } from "../catalog/examples/index.js";
import { type Colouring, type Tab, TAB_NAMES } from "../catalog/tabs.js";
import type { Choice } from "../catalog/tokenizers.js";
import type { Contents, Hints, Settings } from "../worker/types.js";

export interface Workspace extends Settings {
  text: string;
  /** What the user had typed before an example, a link or a record took its place. */
  draft?: string | undefined;
  /** Where the text last changed, for the view to follow. */
  editedAt?: number;
  /** Shown in place of the text, which is kept. */
  file: { source: File; hints: Hints; contents: Contents } | undefined;
  /** The order to put expression values in. */
  geneList: { name: string; genes: string[] } | undefined;
  record: number;
  choices: Choice[];
  colouring: Colouring;
}

function startingFrom({ text, choices, colouring = "token", isTpm = false }: Example): Workspace {
  return { text, choices, colouring, isTpm, clean: false, file: undefined, geneList: undefined, record: 0 };
}

export const tab = signal<Tab>("dna");
export const workspaces = signal(
  Object.fromEntries(TAB_NAMES.map((name) => [name, startingFrom(EXAMPLES[name][0])])) as Record<Tab, Workspace>,
);
export const workspace = computed(() => workspaces.value[tab.value]);
export const colouring = computed(() => workspace.value.colouring);
export const showsIds = signal(true);

/** Why the last file or link was not taken. With `file`, hints could help. */
export const problem = signal<{ message: string; file?: File | undefined } | undefined>(undefined);

/** Changes a tab, and shows it. */
export function update(changes: Partial<Workspace>, name = tab.value): void {
  batch(() => {
    tab.value = name;
    workspaces.value = { ...workspaces.value, [name]: { ...workspaces.value[name], ...changes } };
    problem.value = undefined;
  });
}

/** Like `update`, for a text that the user did not type. */
export function replaceText(changes: Partial<Workspace> & { text: string }, name = tab.value): void {
  const { text, draft } = workspaces.value[name];
  const isOwn = text !== "" && text !== changes.text && !EXAMPLES[name].some((example) => example.text === text);
  update({ file: undefined, record: 0, editedAt: 0, draft: isOwn ? text : draft, ...changes }, name);
}

export const showExample = (example: Example): void => replaceText(startingFrom(example));
