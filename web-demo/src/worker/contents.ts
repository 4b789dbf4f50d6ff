// The records of each tab. They stay in the worker, and the page is sent the one that is open.
import { isSequence, type Tab } from "../catalog/tabs.js";
import { failureOf, mentionedOptions } from "../base/failure.js";
import { bareNumbers, holdsRecords } from "../work/pasted.js";
import { removeSpacing } from "../work/spacing.js";
import { MAX_INPUT_LENGTH, MAX_RECORDS } from "../base/limits.js";
import { titleOfEntry } from "../state/search.js";
import { clamp } from "../base/spans.js";
import { identify, overLimit, readAsRecords, readAsSamples } from "./files.js";
import type { Contents, Entry, Hints, Query, Source } from "./types.js";

const only = (input: Entry["input"]): Contents => ({ entries: [{ id: "", input }] });

/** A list of molecules that the reader refuses as a whole. Each line is a record, for the survey to judge. */
function lineByLine(text: string): Contents {
  const lines = text.split("\n").filter((line) => /^\s*[^\s#]/.test(line));
  const entries = lines.slice(0, MAX_RECORDS).map((line, index) => {
    const [, smiles = "", name = ""] = /(\S+)\s*(.*)/.exec(line) ?? [];
    const id = String(index + 1);
    return /^(?:\S{1,2}(?:\s+|$)){2,}$/.test(name)
      ? { id, input: line.trim(), problem: "This line looks already split into tokens. Remove its spaces." }
      : { id: name.trim() || id, input: smiles };
  });
  return { entries, isPartial: lines.length > MAX_RECORDS };
}

async function readPasted(text: string, { tab, hints, keepsSpacing, geneList }: Source): Promise<Contents> {
  if (!holdsRecords(tab, text)) {
    if (text.length > MAX_INPUT_LENGTH) return { entries: [{ id: "", input: "", problem: overLimit(text.length) }] };
    if (!isSequence(tab)) return only(text);
    const { sequence, spacing } = removeSpacing(text);
    return { ...only(keepsSpacing ? text : sequence), spacing };
  }
  const file = new File([text], "the text");
  if (tab === "expression") {
    const numbers = bareNumbers(text);
    return numbers ? only(numbers) : readAsSamples(file, hints, geneList);
  }
  try {
    return await readAsRecords(file, { ...hints, kind: tab });
  } catch (error) {
    const isTable = /^[^\n]*,[^\n]*\n[^\n]*,/.test(text) && mentionedOptions(failureOf(error)).includes("column");
    if (tab !== "molecule" || isTable) throw error;
    return lineByLine(text);
  }
}

async function read(source: Source): Promise<Contents> {
  const { tab, content, isPasted, hints, geneList } = source;
  try {
    if (typeof content === "string") return await readPasted(content, source);
    if (isPasted) return await readPasted(await content.text(), source);
    return await (tab === "expression" ? readAsSamples(content, hints, geneList) : readAsRecords(content, hints));
  } catch (error) {
    return { ...only(""), failure: failureOf(error) };
  }
}

const kept = new Map<Tab, { key: string; contents: Promise<Contents> }>();

export function contentsOf(source: Source): Promise<Contents> {
  const last = kept.get(source.tab);
  if (last?.key === source.key) return last.contents;
  const contents = read(source);
  kept.set(source.tab, { key: source.key, contents });
  return contents;
}

export async function openRecord(query: Query): Promise<{ contents: Contents; record: number; entry: Entry }> {
  const contents = await contentsOf(query.source);
  const record = clamp(query.record, 0, contents.entries.length - 1);
  return { contents, record, entry: contents.entries[record] ?? { id: "", input: "" } };
}

/** Reads a new file, and keeps its records for the source with this key. */
export async function openFile(
  file: File,
  hints: Hints,
  open: Tab,
  geneList: File | undefined,
  key: string,
): Promise<{ tab: Tab; hints: Hints } | "genes"> {
  const found = await identify(file, hints, open, geneList);
  if (found === "genes") return found;
  kept.set(found.tab, { key, contents: Promise.resolve(found.contents) });
  return { tab: found.tab, hints: found.hints };
}

export interface Listing {
  titles: string[];
  lengths: Uint32Array;
}

export async function listRecords(source: Source): Promise<Listing> {
  const { entries } = await contentsOf(source);
  return {
    titles: entries.map(titleOfEntry),
    lengths: Uint32Array.from(entries, ({ input }) => input.length),
  };
}
