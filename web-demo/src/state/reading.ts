// Keeps `reading` in step with the workspace.
import { batch, computed, effect, signal } from "@preact/signals";
import { isSequence, type Tab } from "../catalog/tabs.js";
import { MAX_INPUT_LENGTH } from "../limits.js";
import { capitalized, grouped, messageOf } from "../wording.js";
import { ask } from "../worker/client.js";
import type { Contents, Entry, Failure, Lane } from "../worker/types.js";
import { loaded } from "./models.js";
import { cursor, hover } from "./spot.js";
import { tab, type Workspace, workspace } from "./workspace.js";

/** One input with its tokens. Views draw from this alone, so they never mix new text with old tokens. */
export interface Reading {
  tab: Tab;
  contents: Contents;
  record: number;
  entry: Entry;
  /** The file that the entry is in, if any. */
  file: Workspace["file"];
  /** Where the editor's text last changed. */
  editedAt: number;
  lanes: Lane[];
  failures: Failure[];
}

export const reading = signal<Reading | undefined>(undefined);
export const isBusy = signal(false);

const only = (name: Tab, entry: Entry): Contents => ({ tab: name, entries: [entry], isPartial: false });
const unreadable = (problem: string): Entry => ({ id: "", input: "", problem });

/** FASTA, FASTQ, GenBank, a list of molecules or a table, as opposed to one input. */
function holdsRecords(name: Tab, text: string): boolean {
  if (isSequence(name)) return /^\s*(?:[>@]|LOCUS\s)/.test(text);
  return name === "molecule" ? text.trim().includes("\n") : name === "expression";
}

async function parse(name: Tab, { text, geneList }: Workspace): Promise<Contents> {
  if (text.length > MAX_INPUT_LENGTH)
    return only(name, unreadable(`This is over the page's limit of ${grouped(MAX_INPUT_LENGTH)} characters.`));
  if (!holdsRecords(name, text)) return only(name, { id: "", input: text });
  return ask("readPasted", name, text, geneList?.genes);
}

async function read(name: Tab, current: Workspace): Promise<Reading> {
  const { file, choices, clean, isTpm, editedAt = 0 } = current;
  const base = { tab: name, file, editedAt, lanes: [], failures: [] };
  try {
    const contents = file?.contents ?? (await parse(name, current));
    const record = Math.max(0, Math.min(current.record, contents.entries.length - 1));
    const entry = contents.entries[record] ?? { id: "", input: "" };
    const tokens = entry.input.length > 0 && (await ask("tokenize", entry.input, choices, { clean, isTpm }));
    return { ...base, contents, record, entry, ...tokens };
  } catch (error) {
    const entry = unreadable(`${capitalized(messageOf(error).replace(/, or pass format: .*|; pass format: .*/, ""))}.`);
    return { ...base, contents: only(name, entry), record: 0, entry };
  }
}

let isStale = false;

/** One request at a time: keys pressed meanwhile are all answered by the next. */
async function refresh(): Promise<void> {
  isStale = true;
  if (isBusy.peek()) return;
  isBusy.value = true;
  while (isStale) {
    isStale = false;
    const next = await read(tab.peek(), workspace.peek());
    batch(() => {
      reading.value = next;
      hover.value = cursor.value = undefined;
    });
  }
  isBusy.value = false;
}

export function keepReading(): void {
  const fields = ["text", "file", "geneList", "record", "choices", "clean", "isTpm"] as const;
  const causes = [tab, loaded, ...fields.map((field) => computed(() => workspace.value[field]))];
  effect(() => {
    for (const cause of causes) void cause.value;
    void refresh();
  });
}
