// Turns files into records and samples.
import { readExpression, readGenes, type ReadingNote, readRecords } from "scitok/io";
import type { Tab } from "../catalog/tabs.js";
import { explain } from "../base/failure.js";
import { guessTab, looksLikeGenes, looksLikeValues } from "./guess.js";
import { hasTitles } from "../work/pasted.js";
import { MAX_FILE_LENGTH, MAX_INPUT_LENGTH, MAX_RECORDS } from "../base/limits.js";
import { grouped, sentence } from "../base/wording.js";
import type { Contents, Entry, Hints } from "./types.js";

export const overLimit = (length: number): string =>
  `Its length, ${grouped(length)}, is over the page's limit of ${grouped(MAX_INPUT_LENGTH)}. The scitok command takes longer ones.`;

/** Fills `contents`, so that after a fault the caller can see how far the reader came. */
async function collect(source: AsyncIterable<Entry>, contents: Contents): Promise<Contents> {
  const { entries } = contents;
  let total = 0;
  for await (const entry of source) {
    if (entries.length === MAX_RECORDS || total > MAX_FILE_LENGTH) return { ...contents, isPartial: true };
    const { length } = entry.input;
    entries.push(length <= MAX_INPUT_LENGTH ? entry : { ...entry, input: "", problem: overLimit(length) });
    total += length;
  }
  if (entries.length === 0) throw new Error("there is no record in it");
  return contents;
}

const noteTaker =
  (contents: Contents) =>
  (note: ReadingNote): void => {
    // Advice about an option is left to the form that sets it.
    const advice = note.advice.every((part) => typeof part === "string") ? note.advice : [];
    (contents.notes ??= []).push(sentence(explain({ problem: [note.problem], advice })));
    if (note.code === "columns") contents.columns = note.headers;
  };

export function readAsRecords(file: File, hints: Hints, contents: Contents = { entries: [] }): Promise<Contents> {
  const { format, column, idColumn, header, kind } = hints;
  const options = { format, column, idColumn, header, kind, keepCase: true, titles: true, onNote: noteTaker(contents) };
  async function* records(): AsyncIterable<Entry> {
    for await (const { id, title, sequence } of readRecords(file, options)) {
      contents.foldsCase = title !== undefined;
      yield { id, title, input: sequence };
    }
  }
  return collect(records(), contents);
}

function positionsOf(some: readonly string[], all: readonly string[]): number[] {
  const sought = new Set(some);
  return all.flatMap((name, position) => (sought.has(name) ? position : []));
}

export function readAsSamples(
  file: File,
  { column, samples: layout }: Hints,
  geneList: File | undefined,
  contents: Contents = { entries: [] },
): Promise<Contents> {
  async function* samples(): AsyncIterable<Entry> {
    const order = geneList && (await readGenes(geneList));
    const options = {
      genes: order,
      column: column?.toString(),
      samples: layout,
      aliases: true,
      onNote: noteTaker(contents),
    };
    for await (const { id, values, genes, aliases = [], missing, repeated } of readExpression(file, options)) {
      contents.genes ??= {
        names: genes,
        aliases,
        missing: positionsOf(missing, genes),
        repeated: positionsOf(repeated, genes),
      };
      yield { id, input: values };
    }
  }
  return collect(samples(), contents);
}

/** The genes of a list, or undefined if the file is something else. */
export async function genesIn(file: File): Promise<string[] | undefined> {
  return file.size <= MAX_INPUT_LENGTH ? readGenes(file).catch(() => undefined) : undefined;
}

/** Reads to the end, to throw a fault that lies in the bytes, such as a cut gzip file. */
async function firstLines(file: File): Promise<string[]> {
  const lines = [];
  let total = 0;
  for await (const { sequence } of readRecords(file, { format: "lines" })) {
    if (lines.length < 20) lines.push(sequence);
    if ((total += sequence.length) > MAX_FILE_LENGTH) break;
  }
  return lines;
}

export interface Identified {
  tab: Tab;
  contents: Contents;
  /** Those that gave these contents. */
  hints: Hints;
}

/** A table may hold both proteins and molecules, and then the open tab chooses the column. */
async function forOpenTab(file: File, hints: Hints, open: Tab): Promise<Identified | undefined> {
  if (open === "expression" || hints.column !== undefined) return undefined;
  const chosen = { ...hints, kind: open };
  const contents = await readAsRecords(file, chosen).catch(() => undefined);
  return contents && guessTab(contents.entries, open) === open ? { tab: open, contents, hints: chosen } : undefined;
}

/** Finds what a file holds. The open tab settles doubts, but has no say in why a file is refused. */
export async function identify(
  file: File,
  hints: Hints,
  open: Tab,
  geneList: File | undefined,
): Promise<Identified | "genes"> {
  const [records, samples]: [Contents, Contents] = [{ entries: [] }, { entries: [] }];
  const asRecords = async (): Promise<Identified> => {
    const contents = await readAsRecords(file, hints, records);
    const tab = guessTab(contents.entries, open);
    return (tab !== open && contents.columns && (await forOpenTab(file, hints, open))) || { tab, contents, hints };
  };
  const asSamples = async (): Promise<Identified> => ({
    tab: "expression",
    contents: await readAsSamples(file, hints, geneList, samples),
    hints,
  });
  if (hints.format) return asRecords();
  if (hints.samples) return asSamples();
  if (!hasTitles(await file.slice(0, 100).text()) && looksLikeGenes((await genesIn(file)) ?? [])) return "genes";

  const errors = new Map<unknown, unknown>();
  for (const read of open === "expression" ? [asSamples, asRecords] : [asRecords, asSamples]) {
    try {
      return await read();
    } catch (error) {
      // Once there are records, the fault is the file's and not the choice of reader.
      if (records.entries.length > 0) throw error;
      errors.set(read, error);
      const settled = read === asRecords && (await forOpenTab(file, hints, open));
      if (settled) return settled;
    }
  }
  throw errors.get(samples.entries.length > 0 || looksLikeValues(await firstLines(file)) ? asSamples : asRecords);
}
