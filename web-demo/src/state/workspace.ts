// What is on show: the open tab's own work, or a link. A link is never stored.
import { batch, computed, signal } from "@preact/signals";
import type { Failure } from "../base/failure.js";
import type { Example } from "../catalog/examples/example.js";
import { EXAMPLES } from "../catalog/examples/index.js";
import { isTool, type Tab, TAB_NAMES, type Tool, type View } from "../catalog/tabs.js";
import { NO_CELLS } from "../work/cells.js";
import {
  type Fixes,
  inputOf,
  isOwn,
  replaced,
  withExample,
  withText,
  type Work,
  workFrom,
  type Workspace,
} from "../work/work.js";

export const freshWorkspace = (name: Tab): Workspace => ({ ...workFrom(EXAMPLES[name][0]), earlier: [] });

export const tab = signal<Tab>("dna");
/** Shown in place of the tab. */
export const tool = signal<Tool | undefined>(undefined);
export const view = signal<View>("tokens");

export const workspaces = signal(
  Object.fromEntries(TAB_NAMES.map((name) => [name, freshWorkspace(name)])) as Record<Tab, Workspace>,
);
export const cellsWork = signal(NO_CELLS);
/** A link that is being looked at. It becomes the user's work only when they change its input. */
export const guest = signal<{ tab: Tab; workspace: Workspace } | undefined>(undefined);

export const workspaceOf = (name: Tab): Workspace =>
  guest.value?.tab === name ? guest.value.workspace : workspaces.value[name];

export const workspace = computed(() => workspaceOf(tab.value));
export const colouring = computed(() => workspace.value.colouring);
export const choices = computed(() => workspace.value.choices);

/** Why the last file or link was not taken. With `retry`, hints could help. */
export const problem = signal<{ message: string; retry?: { file: File; failure: Failure } } | undefined>(undefined);

/** To leave a link's tab brings back the work that the link hid. */
export function show(name: Tab | Tool): void {
  batch(() => {
    const visited = guest.value?.tab;
    if (visited && visited !== name && isOwn(workspaces.value[visited])) guest.value = undefined;
    tool.value = isTool(name) ? name : undefined;
    if (!isTool(name)) tab.value = name;
    problem.value = undefined;
  });
}

/** Changes a tab, whether it is on show or not. */
export function alter(change: (current: Workspace) => Workspace, name: Tab): void {
  const current = workspaceOf(name);
  const next = change(current);
  if (guest.value?.tab !== name) return void (workspaces.value = { ...workspaces.value, [name]: next });
  const linked = inputOf(current);
  if (inputOf(next) === linked) return void (guest.value = { tab: name, workspace: next });
  batch(() => {
    guest.value = undefined;
    alter(() => ({ ...next, earlier: next.earlier.filter((work) => inputOf(work) !== linked) }), name);
  });
}

/** Changes a tab, and shows it. */
function transform(change: (current: Workspace) => Workspace, name = tab.value): void {
  batch(() => {
    show(name);
    alter(change, name);
  });
}

export const update = (changes: Partial<Work>, name = tab.value): void =>
  transform((current) => ({ ...current, ...changes }), name);

/** Like `update`, for a change that takes the place of the input. */
export const replace = (changes: Partial<Work>, name = tab.value): void =>
  transform((current) => replaced(current, changes), name);

export const editText = (text: string): void => transform((current) => withText(current, text));
export const setFixes = (fixes: Fixes): void => update({ fixes: { ...workspace.value.fixes, ...fixes } });

/** An example's lesson is about its tokens. */
export function showExample(example: Example): void {
  transform((current) => withExample(current, example));
  if (view.value !== "models") view.value = "tokens";
}
