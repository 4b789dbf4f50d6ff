// The open tab, and each tab's work.
import { batch, computed, signal } from "@preact/signals";
import type { Example } from "../catalog/examples/example.js";
import { EXAMPLES } from "../catalog/examples/index.js";
import { type Tab, TAB_NAMES, type View } from "../catalog/tabs.js";
import type { Failure } from "../base/failure.js";
import type { Fixes } from "../worker/types.js";
import { changed, replaced, withExample, withFix, type Work, workFrom, type Workspace } from "../work/work.js";

export const freshWorkspace = (name: Tab): Workspace => ({ ...workFrom(EXAMPLES[name][0]), earlier: [] });

export const tab = signal<Tab>("dna");
export const workspaces = signal(
  Object.fromEntries(TAB_NAMES.map((name) => [name, freshWorkspace(name)])) as Record<Tab, Workspace>,
);
export const workspace = computed(() => workspaces.value[tab.value]);
export const colouring = computed(() => workspace.value.colouring);
export const choices = computed(() => workspace.value.choices);
export const fixes = computed(() => workspace.value.fixes);

export const view = signal<View>("tokens");

/** Why the last file or link was not taken. With `retry`, hints could help. */
export const problem = signal<{ message: string; retry?: { file: File; failure: Failure } } | undefined>(undefined);

export function showTab(name: Tab): void {
  batch(() => {
    tab.value = name;
    problem.value = undefined;
  });
}

/** Changes a tab, and shows it. */
export function transform(change: (current: Workspace) => Workspace, name = tab.value): void {
  batch(() => {
    showTab(name);
    workspaces.value = { ...workspaces.value, [name]: change(workspaces.value[name]) };
  });
}

export const update = (changes: Partial<Work>, name = tab.value): void =>
  transform((current) => changed(current, changes), name);

/** Like `update`, for a change that takes the place of the user's input. */
export const replace = (changes: Partial<Work>, name = tab.value): void =>
  transform((current) => replaced(current, { ...current, hints: {}, record: 0, origin: "user", ...changes }), name);

/** An example's lesson is about its tokens. */
export function showExample(example: Example): void {
  transform((current) => withExample(current, example));
  if (view.value !== "models") view.value = "tokens";
}

export const setFix = (fix: Fixes, isOn: boolean): void => update({ fixes: withFix(fixes.value, fix, isOn) });

/** Hints are about one table, so they end with its first line. */
export function editText(text: string): void {
  const firstLine = (of: string): string | undefined => of.split("\n", 1)[0];
  const { text: before, hints } = workspace.value;
  const keepsHints = Object.keys(hints).length === 0 || firstLine(text) === firstLine(before);
  update(keepsHints ? { text } : { text, hints: {} });
}

export const bringBack = (work: Work): void => transform((current) => replaced(current, work));
