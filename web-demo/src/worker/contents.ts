// The records of each tab. They stay in the worker, and the page is sent the one that is open.
import type { Tokenizer } from "scitok";
import { type Failure, failureOf } from "../base/failure.js";
import { MAX_INPUT_LENGTH } from "../base/limits.js";
import { clamp } from "../base/spans.js";
import { isSequence, type Tab } from "../catalog/tabs.js";
import { bareNumbers, holdsRecords } from "../work/pasted.js";
import { removeSpacing } from "../work/spacing.js";
import { type Hints, needsLengths } from "../work/work.js";
import { checkTable, type Identified, overLimit, readAsRecords, readAsSamples, readFile } from "./files.js";
import type { Contents, Entry, Query, Source } from "./types.js";

const only = (input: Entry["input"], notes: string[] = []): Contents => ({ entries: [{ id: "", input }], notes });
const asFile = (content: string | File): File => new File([content], "the text");

async function readPasted(text: string, source: Source): Promise<Contents> {
  const { tab, hints, verbatim, unit } = source;
  if (tab === "expression") {
    const numbers = bareNumbers(text);
    if (!numbers) return readAsSamples(asFile(text), source);
    if (needsLengths(unit))
      throw new Error("counts and FPKM need a table with each gene's length, to be turned into TPM");
    return { ...only(numbers), unit };
  }
  if (holdsRecords(tab, text)) {
    const readAs = (more: Hints): Promise<Contents> =>
      readAsRecords(asFile(text), { ...source, hints: { ...hints, ...more, kind: tab } });
    // In its own tab, a list is one of SMILES however many of them are faulty.
    const isList = tab === "molecule" && !hints.format && !text.includes(",");
    return isList ? readAs({}).catch(() => readAs({ format: "smi" })) : readAs({});
  }
  if (text.length > MAX_INPUT_LENGTH)
    return { entries: [{ id: "", input: "", problem: overLimit(text.length) }], notes: [] };
  if (!isSequence(tab) || verbatim) return only(text);
  const { sequence, spacing } = removeSpacing(text);
  return only(sequence, spacing === undefined ? [] : [`Left out: ${spacing}.`]);
}

async function read(source: Source): Promise<Contents> {
  const { tab, content, isPasted } = source;
  try {
    if (typeof content === "string") return await readPasted(content, source);
    if (isPasted) return await readPasted(await content.text(), source);
    return await (tab === "expression" ? readAsSamples : readAsRecords)(content, source);
  } catch (error) {
    return { ...only(""), failure: failureOf(error) };
  }
}

interface Kept {
  key: string;
  contents: Promise<Contents>;
  /** By the hash of a model's genes. */
  checks: Record<string, Promise<Failure | undefined>>;
}

const kept: Partial<Record<Tab, Kept>> = {};
/** The file that was last opened, which is about to be asked for. */
let opened: Identified | undefined;

function keptFor(source: Source): Kept {
  const { tab, key } = source;
  if (kept[tab]?.key !== key) kept[tab] = { key, contents: read(source), checks: {} };
  return kept[tab];
}

export const contentsOf = (source: Source): Promise<Contents> => keptFor(source).contents;

/** Why a model takes none of the samples, if that is so. */
export async function checkSamples(source: Source, expects: Tokenizer["expects"]): Promise<Failure | undefined> {
  const { contents, checks } = keptFor(source);
  const { unit, genes: named } = await contents;
  if (!named || !expects.genes) return undefined;
  const file = typeof source.content === "string" ? asFile(source.content) : source.content;
  return (checks[expects.genes.sha256] ??= checkTable(file, { ...source, unit }, expects).then(
    () => undefined,
    failureOf,
  ));
}

export async function openRecord(query: Query): Promise<{ contents: Contents; record: number; entry: Entry }> {
  const contents = await contentsOf(query.source);
  const record = clamp(query.record, 0, contents.entries.length - 1);
  return { contents, record, entry: contents.entries[record] ?? { id: "", input: "" } };
}

/** Reads a file, and says where it belongs. `keepOpened` then spares it a second reading. */
export async function openFile(
  file: File,
  open: Tab,
  settings: Pick<Source, "hints" | "verbatim" | "geneList">,
): Promise<Omit<Identified, "contents"> | "genes"> {
  const found = await readFile(file, open, { ...settings, isPasted: false, unit: undefined });
  if (found === "genes") return found;
  opened = found;
  return { tab: found.tab, hints: found.hints };
}

export function keepOpened(key: string): void {
  if (opened) kept[opened.tab] = { key, contents: Promise.resolve(opened.contents), checks: {} };
  opened = undefined;
}

export interface Listing {
  titles: string[];
  lengths: Uint32Array;
}

/** A record that has only its number is listed with its start. */
export async function listRecords(source: Source): Promise<Listing> {
  const { entries } = await contentsOf(source);
  return {
    titles: entries.map(
      ({ id, title, input }) =>
        title || (/^\d+$/.test(id) && typeof input === "string" ? `${id} ${input.slice(0, 100)}` : id),
    ),
    lengths: Uint32Array.from(entries, ({ input }) => input.length),
  };
}
