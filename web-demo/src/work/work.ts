// What the user has typed, opened and chosen in one tab, and what may take its place. All of it is plain data.
//
// - A tab shows one piece of work. Whatever takes its place sets it aside, if the user made it.
// - An input is set aside once, however often it is opened. Typed text outlasts files, which are on disk too.
// - What was said about one input, such as its unit or its columns, is never applied to another.
import type { ExpressionOptions, RecordOptions } from "scitok/io";
import { editBetween } from "../base/edit.js";
import { MAX_EARLIER, MAX_TOKENIZERS } from "../base/limits.js";
import { shortened } from "../base/wording.js";
import type { Example } from "../catalog/examples/example.js";
import { EXAMPLES } from "../catalog/examples/index.js";
import type { Colouring } from "../catalog/tabs.js";
import { type Choice, isAmong } from "../catalog/tokenizers.js";
import { type FileRef, fingerprintIn } from "./file-ref.js";

/** For a file that the readers cannot make out by themselves. */
export type Hints = Pick<RecordOptions, "format" | "column" | "idColumn" | "header" | "kind"> &
  Pick<ExpressionOptions, "samples">;

export const UNITS = ["log", "tpm", "counts", "fpkm"] as const;

export const needsLengths = (unit: Fixes["unit"]): boolean => unit === "counts" || unit === "fpkm";

/** The encode options that the user can set. Without a unit, it is told from the values. */
export interface Fixes {
  clean?: boolean | undefined;
  truncation?: boolean | undefined;
  unit?: (typeof UNITS)[number] | undefined;
}

export interface Work {
  text: string;
  /** Shown in place of the text, which is kept. */
  file: (FileRef & { isPasted: boolean }) | undefined;
  /** The order to put expression values in. */
  geneList: FileRef | undefined;
  variant: string;
  /** The length to give both alleles. */
  alleleLength: number | undefined;
  /** An input to compare the present one with. */
  pinned: string | undefined;

  hints: Hints;
  fixes: Fixes;
  /** Whether the models get the input to the letter. */
  verbatim: boolean;
  record: number;
  search: string;

  choices: Choice[];
  /** Those of the choices that an example brought. The others stay when the example changes. */
  suggested: Choice[];
  colouring: Colouring;
}

export interface Workspace extends Work {
  /** Work that something took the place of, the latest first. */
  earlier: Work[];
}

/** How a new input starts. */
export const UNTOUCHED = {
  file: undefined,
  variant: "",
  alleleLength: undefined,
  pinned: undefined,
  hints: {},
  fixes: {},
  verbatim: false,
  record: 0,
  search: "",
} satisfies Partial<Work>;

export function workFrom({ text, choices, colouring = "token", unit, verbatim = false }: Example): Work {
  const fixes = unit ? { unit } : {};
  return { ...UNTOUCHED, text, geneList: undefined, fixes, verbatim, choices, suggested: choices, colouring };
}

const EXAMPLE_TEXTS = new Set(Object.values(EXAMPLES).flatMap((examples) => examples.map(({ text }) => text)));

/** An example as it came can be opened again, so it is not kept. */
export const isOwn = ({ text, file, geneList, variant, pinned }: Work): boolean =>
  file !== undefined || (text !== "" && (!EXAMPLE_TEXTS.has(text) || Boolean(geneList ?? pinned ?? variant)));

/** The same for work on the same input, however that is looked at. */
export const inputOf = ({ text, file, geneList, variant, pinned }: Work): string =>
  JSON.stringify([file ? [fingerprintIn(file)] : text, geneList && fingerprintIn(geneList), variant, pinned]);

/** Adds to a workspace's earlier work, leaving out what is on show or there already. */
export function settingAside(workspace: Workspace, ...works: Work[]): Workspace {
  const seen = new Set([inputOf(workspace)]);
  const earlier = [...works.filter(isOwn), ...workspace.earlier]
    .filter((work) => !seen.has(inputOf(work)) && seen.add(inputOf(work)))
    .map((work) => Object.fromEntries(Object.entries(work).filter(([name]) => name !== "earlier")) as Work);
  while (earlier.length > MAX_EARLIER)
    earlier.splice(
      earlier.findLastIndex(({ file }, index) => index > 0 && file?.isPasted === false),
      1,
    );
  return { ...workspace, earlier };
}

export const replaced = (workspace: Workspace, changes: Partial<Work>): Workspace =>
  settingAside({ ...workspace, ...changes, earlier: workspace.earlier }, workspace);

/** The user's own choices stay beside the example's, as long as there is room for its first. */
export function withExample(workspace: Workspace, example: Example): Workspace {
  const own = workspace.choices.filter((choice) => !isAmong(choice, workspace.suggested));
  const extra = own.filter((choice) => !isAmong(choice, example.choices)).slice(0, MAX_TOKENIZERS - 1);
  const shown = example.choices.slice(0, MAX_TOKENIZERS - extra.length);
  const suggested = shown.filter((choice) => !isAmong(choice, own));
  return replaced(workspace, { ...workFrom(example), choices: [...shown, ...extra], suggested });
}

/** An edit that takes away most of the text, as a paste over it does, begins another input. */
export function withText(workspace: Workspace, text: string): Workspace {
  const { text: before, fixes, verbatim } = workspace;
  if (editBetween(before, text).ref.length <= Math.max(1, before.length / 2)) return { ...workspace, text };
  const lapsed = { hints: {}, fixes: { ...fixes, unit: undefined }, verbatim: verbatim && !EXAMPLE_TEXTS.has(before) };
  return { ...workspace, ...lapsed, text };
}

/** With every place taken, the last tokenizer makes room. No tokenizer is there twice. */
export function withChoice(choices: Choice[], choice: Choice, slot?: number): Choice[] {
  if (isAmong(choice, choices)) return choices;
  return choices.toSpliced(slot ?? Math.min(choices.length, MAX_TOKENIZERS - 1), 1, choice);
}

export const labelOf = ({ file, text }: Work): string =>
  shortened(file?.name ?? text.trim().slice(0, 200).replace(/\s+/g, " "), 24);

export const filesOf = ({ file, geneList }: Work): FileRef[] => [file, geneList].filter((ref) => ref !== undefined);
