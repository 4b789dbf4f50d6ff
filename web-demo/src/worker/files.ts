// Turns files into records and samples.
import type { Tokenizer } from "scitok";
import {
  couldBe,
  type ExpressionOptions,
  identify,
  kindOf,
  readExpression,
  readGenes,
  type ReadingNote,
  readRecords,
} from "scitok/io";
import { explain, failureOf } from "../base/failure.js";
import { MAX_FILE_LENGTH, MAX_INPUT_LENGTH, MAX_RECORDS, MAX_STORED_BYTES } from "../base/limits.js";
import { grouped, sentence } from "../base/wording.js";
import { type Tab, TAB_NAMES, tabFor } from "../catalog/tabs.js";
import { type Hints, needsLengths } from "../work/work.js";
import type { Contents, Entry, Source } from "./types.js";

export const overLimit = (length: number): string =>
  `its length, ${grouped(length)}, is over the page's limit of ${grouped(MAX_INPUT_LENGTH)}; the scitok command takes longer ones`;

/** `read` may add to the contents what it learns on the way. */
async function collect(
  read: (contents: Contents, onNote: (note: ReadingNote) => void) => AsyncIterable<Entry>,
): Promise<Contents> {
  const contents: Contents = { entries: [], notes: [] };
  const { entries, notes } = contents;
  let total = 0;
  for await (const entry of read(contents, (note) => {
    // Advice about an option is left to the form that sets it.
    const advice = note.advice.every((part) => typeof part === "string") ? note.advice : [];
    notes.push(sentence(explain({ problem: [note.problem], advice })));
    if (note.code === "columns") contents.columns = note.headers;
  })) {
    if (entries.length === MAX_RECORDS || total > MAX_FILE_LENGTH) return { ...contents, isPartial: true };
    const { length } = entry.input;
    entries.push(length <= MAX_INPUT_LENGTH ? entry : { ...entry, input: "", problem: overLimit(length) });
    total += length;
  }
  if (entries.length === 0) throw new Error("there is no record in it");
  return contents;
}

type Settings = Pick<Source, "hints" | "verbatim" | "isPasted" | "unit" | "geneList">;

export function readAsRecords(file: File, { hints, verbatim, isPasted }: Settings): Promise<Contents> {
  const { format, column, idColumn, header, kind } = hints;
  const options = { format, column, idColumn, header, kind, verbatim, keepCase: true, titles: true, places: isPasted };
  return collect(async function* (contents, onNote) {
    for await (const { id, title, sequence, place } of readRecords(file, { ...options, onNote })) {
      contents.hasTitles = title !== undefined;
      yield { id, title: !title || title.startsWith(id) ? title : `${id} ${title}`, place, input: sequence };
    }
  });
}

function positionsOf(some: readonly string[], all: readonly string[]): number[] {
  const sought = new Set(some);
  return all.flatMap((name, position) => (sought.has(name) ? position : []));
}

async function sampleOptions({ hints, verbatim, unit, geneList }: Settings): Promise<ExpressionOptions> {
  const genes = geneList && (await readGenes(geneList));
  return { genes, column: hints.column?.toString(), samples: hints.samples, verbatim, unit };
}

/** Without a unit, the table is read in the one that it shows. */
export async function readAsSamples(file: File, settings: Settings): Promise<Contents> {
  const options = await sampleOptions(settings);
  const read = await collect(async function* (contents, onNote) {
    for await (const sample of readExpression(file, { ...options, aliases: true, findUnit: true, onNote })) {
      const { id, values, genes: names, aliases = [], missing, repeated, unit } = sample;
      contents.unit ??= options.unit ?? unit;
      contents.genes ??= {
        names,
        aliases: aliases.map((all, position) => all.filter((name) => name !== names[position]).join("\t")),
        missing: positionsOf(missing, names),
        repeated: positionsOf(repeated, names),
      };
      yield { id, input: values };
    }
  });
  if (options.unit || !needsLengths(read.unit)) return read;
  // A table without its genes' lengths can still be looked at. A model that needs TPM says why it cannot have them.
  return readAsSamples(file, { ...settings, unit: read.unit }).catch(() => ({ ...read, unit: undefined }));
}

/** Throws the reason why a model takes none of a table's samples. */
export async function checkTable(file: File, settings: Settings, expects: Tokenizer["expects"]): Promise<void> {
  for await (const sample of readExpression(file, { ...(await sampleOptions(settings)), expects })) return void sample;
}

/** The tab that a file's first records belong in. In doubt `open` stays, but bases are not taken for residues. */
function tabOf({ entries, hasTitles }: Contents, open: Tab): Tab {
  const inputs = entries.slice(0, 50).map(({ input }) => input as string);
  const sure = inputs.flatMap((input) => kindOf(input) ?? []).map(tabFor);
  const votesFor = (tab: Tab): number =>
    sure.length > 0
      ? sure.filter((other) => other === tab).length
      : inputs.filter((input) => tab !== "text" && tab !== "expression" && couldBe(input, tab)).length;
  const [best = open] = (open === "protein" ? [...TAB_NAMES] : [open, ...TAB_NAMES]).sort(
    (a, b) => votesFor(b) - votesFor(a),
  );
  return votesFor(best) > 0 ? best : hasTitles ? "protein" : "text";
}

export interface Identified {
  tab: Tab;
  contents: Contents;
  /** Those that gave these contents. */
  hints: Hints;
}

/** Reads a new file, or says that it is a gene list. */
export async function readFile(file: File, open: Tab, settings: Settings): Promise<Identified | "genes"> {
  const { hints } = settings;
  const holds = hints.format ? "records" : hints.samples ? "expression" : await identify(file);
  if (holds === "genes") return holds;
  if (holds === "expression") return { tab: "expression", contents: await readAsSamples(file, settings), hints };

  async function asRecords(chosen: Hints): Promise<Identified> {
    const contents = await readAsRecords(file, { ...settings, hints: chosen });
    return { tab: tabOf(contents, open), contents, hints: chosen };
  }
  // A table may hold both proteins and molecules, and then the open tab chooses the column.
  const plain = asRecords(hints);
  const isSettled = await plain.then(
    ({ tab, contents }) => tab === open || !contents.columns,
    (error) => !failureOf(error).columns,
  );
  if (isSettled || open === "expression" || hints.column !== undefined) return plain;
  const own = await asRecords({ ...hints, kind: open }).catch(() => undefined);
  return own?.tab === open ? own : plain;
}

/** FNV-1a of the names, and of as many bytes as are stored. `crypto.subtle` is missing without HTTPS. */
export async function fingerprintOf(...files: File[]): Promise<number> {
  let hash = 0x811c9dc5;
  for (const file of files.toSorted((a, b) => a.name.localeCompare(b.name))) {
    const bytes = new Uint8Array(await new Blob([file.name, file.slice(0, MAX_STORED_BYTES)]).arrayBuffer());
    for (let index = 0; index < bytes.length; index++) hash = Math.imul(hash ^ (bytes[index] ?? 0), 0x01000193);
  }
  return hash >>> 0;
}
