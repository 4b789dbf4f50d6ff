// What the user has typed, opened and chosen in one tab, and how it changes. All of it is plain data, to be stored.
import type { Example } from "../catalog/examples/example.js";
import type { Colouring } from "../catalog/tabs.js";
import { type Choice, isAmong } from "../catalog/tokenizers.js";
import { MAX_EARLIER, MAX_TOKENIZERS } from "../base/limits.js";
import { shortened } from "../base/wording.js";
import type { Fixes, Hints } from "../worker/types.js";

/** A file in the file store. */
export interface FileRef {
  id: string;
  name: string;
}

export interface Work {
  /** An example or a link as it came can be opened again, so only the user's own work is set aside. */
  origin: "example" | "link" | "user";
  text: string;
  /** Shown in place of the text, which is kept. `key` is new each time that it is read. */
  file: (FileRef & { key: string; isPasted: boolean }) | undefined;
  hints: Hints;
  /** The order to put expression values in. */
  geneList: FileRef | undefined;
  /** Whether a sequence's white space and numbers go to the models too. */
  keepsSpacing: boolean;
  record: number;
  choices: Choice[];
  /** Those of the choices that an example brought. The others stay when the example changes. */
  suggested: Choice[];
  colouring: Colouring;
  fixes: Fixes;
  variant: string;
  /** An input to compare the present one with. */
  pinned: string | undefined;
}

export interface Workspace extends Work {
  /** Work that something took the place of, the latest first. */
  earlier: Work[];
}

export function workFrom({ text, choices, colouring = "token", isTpm }: Example): Work {
  return {
    origin: "example",
    text,
    file: undefined,
    hints: {},
    geneList: undefined,
    keepsSpacing: false,
    record: 0,
    choices,
    suggested: choices,
    colouring,
    fixes: isTpm ? { unit: "tpm" } : {},
    variant: "",
    pinned: undefined,
  };
}

const INPUT_FIELDS = ["text", "file", "geneList", "variant", "pinned"] as const;

export function changed(workspace: Workspace, changes: Partial<Work>): Workspace {
  const isOwn = workspace.origin !== "example" || INPUT_FIELDS.some((field) => field in changes);
  return { ...workspace, ...changes, origin: isOwn ? "user" : "example" };
}

const inputOf = ({ text, file, geneList, variant, pinned }: Work): string =>
  JSON.stringify([text, file?.id, geneList?.id, variant, pinned]);

const isWorthKeeping = (work: Work): boolean => work.origin === "user" && (work.text !== "" || work.file !== undefined);

/** Adds to a workspace's earlier work, leaving out what is there already. */
export function settingAside(workspace: Workspace, ...works: (Work | Workspace)[]): Workspace {
  const all = [...works.filter(isWorthKeeping), ...workspace.earlier].map((work) => {
    const copy: Work & { earlier?: Work[] } = { ...work };
    delete copy.earlier;
    return copy;
  });
  const inputs = all.map(inputOf);
  const current = workspace.origin === "user" ? inputOf(workspace) : undefined;
  const earlier = all.filter((_, index) => inputs[index] !== current && inputs.indexOf(inputs[index] ?? "") === index);
  return { ...workspace, earlier: earlier.slice(0, MAX_EARLIER) };
}

export const replaced = (workspace: Workspace, next: Work): Workspace =>
  settingAside({ ...next, earlier: workspace.earlier }, workspace);

/** The user's own choices stay beside the example's, as long as there is room for its first. */
export function withExample(workspace: Workspace, example: Example): Workspace {
  const own = workspace.choices.filter((choice) => !isAmong(choice, workspace.suggested));
  const extra = own.filter((choice) => !isAmong(choice, example.choices)).slice(0, MAX_TOKENIZERS - 1);
  const shown = example.choices.slice(0, MAX_TOKENIZERS - extra.length);
  const suggested = shown.filter((choice) => !isAmong(choice, own));
  return replaced(workspace, { ...workFrom(example), choices: [...shown, ...extra], suggested });
}

/** With every place taken, the last tokenizer makes room. No tokenizer is there twice. */
export function withChoice(choices: Choice[], choice: Choice, slot?: number): Choice[] {
  if (isAmong(choice, choices)) return choices;
  return choices.toSpliced(slot ?? Math.min(choices.length, MAX_TOKENIZERS - 1), 1, choice);
}

export function withFix(fixes: Fixes, fix: Fixes, isOn: boolean): Fixes {
  return isOn ? { ...fixes, ...fix } : Object.fromEntries(Object.entries(fixes).filter(([name]) => !(name in fix)));
}

export const labelOf = ({ file, text }: Work): string =>
  shortened(file?.name ?? text.trim().slice(0, 200).replace(/\s+/g, " "), 24);

export const filesOf = ({ file, geneList }: Work): FileRef[] => [file, geneList].filter((ref) => ref !== undefined);
