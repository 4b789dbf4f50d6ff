// Keeps `reading` in step with the workspace.
import { batch, computed, effect, signal } from "@preact/signals";
import { failureOf } from "../base/failure.js";
import type { Span } from "../base/spans.js";
import { type Tab, TABS } from "../catalog/tabs.js";
import { inputOf, type Work } from "../work/work.js";
import { ask } from "../worker/client.js";
import type { OpenRecord } from "../worker/record.js";
import { positionsIn, recordAt } from "../worker/text-map.js";
import type { Query } from "../worker/types.js";
import { fileOf } from "./file-store.js";
import { loadedKeys } from "./models.js";
import { cursor, moveCursor } from "./spot.js";
import { tab, update, workspace } from "./workspace.js";

/** One input with its tokens. Views draw from this alone, so they never mix new text with old tokens. */
export interface Reading extends OpenRecord {
  tab: Tab;
  /** What it was read from. */
  work: Work;
  /** Absent if the file is gone. */
  query: Query | undefined;
  /** The position of the caret, where an edit would be. */
  editedAt: number;
}

export const reading = signal<Reading | undefined>(undefined);
export const isBusy = signal(false);
/** The reading, unless it is still that of another tab. */
export const currentReading = computed(() => (reading.value?.tab === tab.value ? reading.value : undefined));

/** What a position holds. White space that is kept takes positions too. */
export const unitOf = ({ tab, entry, work }: Reading): string =>
  work.verbatim && typeof entry.input === "string" && /\s/.test(entry.input.slice(0, 1000))
    ? "character"
    : TABS[tab].unit;

const quotedCell = (cell: string): string => (/["\t\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);

/** The open record as the editor would hold it, to give the same ids. */
export function textOf({ entry, genes, hasTitles }: Reading): string {
  const { id, input } = entry;
  if (typeof input === "string") return hasTitles ? `>${id}\n${input}\n` : input;
  if (!genes) return input.join("\n");
  return `gene\tvalue\n${genes.names.map((gene, index) => `${quotedCell(gene)}\t${input[index]}\n`).join("")}`;
}

/** The editor's selection, while it has the focus. */
let caret: Span | undefined;

export function sourceKeyOf({ text, file, hints, verbatim, fixes, geneList }: Work): string {
  return JSON.stringify([file ? [file.id] : text, hints, verbatim, fixes.unit, geneList?.id]);
}

export async function queryFor(name: Tab, work: Work): Promise<Query> {
  const { text, file, hints, verbatim, geneList, record, choices, fixes } = work;
  const source = {
    ...{ key: sourceKeyOf(work), tab: name, hints, verbatim, unit: fixes.unit },
    content: file ? await fileOf(file) : text,
    isPasted: file?.isPasted ?? true,
    geneList: geneList && (await fileOf(geneList)),
  };
  return { source, record, choices, fixes };
}

export async function readWork(name: Tab, work: Work): Promise<Omit<Reading, "editedAt">> {
  try {
    const query = await queryFor(name, work);
    return { ...(await ask("readRecord", query)), tab: name, work, query };
  } catch (error) {
    const nothing = {
      count: 1,
      record: 0,
      lanes: [],
      refusals: [],
      textMap: undefined,
      faults: [],
      notes: [],
      schemes: [],
    };
    return { ...nothing, entry: { id: "", input: "" }, failure: failureOf(error), tab: name, work, query: undefined };
  }
}

/** The positions under the caret. If it is in another record, that one is opened. */
function followCaret({ textMap, record, work }: Omit<Reading, "editedAt">): Span | undefined {
  if (!caret || !textMap || work.text !== workspace.peek().text) return undefined;
  const under = recordAt(textMap, caret.start);
  if (under === record) return positionsIn(textMap, caret);
  update({ record: under });
  return undefined;
}

export function setCaret(selection: Span | undefined): void {
  caret = selection;
  const current = currentReading.peek();
  const positions = current && followCaret(current);
  if (positions) moveCursor(positions);
}

const isSameInput = (next: Omit<Reading, "editedAt">, last: Reading | undefined): boolean =>
  next.tab === last?.tab &&
  inputOf(next.work) === inputOf(last.work) &&
  next.record === last.record &&
  next.entry.input.length === last.entry.input.length;

/** Without its token, whose index may have changed. */
function placeOfCursor(): Span | undefined {
  const at = cursor.peek();
  return at && { start: at.start, end: at.end };
}

let isStale = false;

/** One request at a time: keys pressed meanwhile are all answered by the next. */
async function refresh(): Promise<void> {
  isStale = true;
  if (isBusy.peek()) return;
  isBusy.value = true;
  while (isStale) {
    isStale = false;
    const next = await readWork(tab.peek(), workspace.peek());
    batch(() => {
      const positions = followCaret(next) ?? (isSameInput(next, reading.peek()) ? placeOfCursor() : undefined);
      reading.value = { ...next, editedAt: Math.max(0, (positions?.start ?? 0) - 1) };
      moveCursor(positions);
    });
  }
  isBusy.value = false;
}

export function keepReading(): void {
  const fields = ["text", "file", "hints", "verbatim", "geneList", "record", "choices", "fixes"] as const;
  const causes = [tab, loadedKeys, ...fields.map((field) => computed(() => workspace.value[field]))];
  effect(() => {
    for (const cause of causes) void cause.value;
    // After the change that caused it is whole, and has had its say to the worker.
    queueMicrotask(() => void refresh());
  });
}
