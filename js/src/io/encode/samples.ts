// The samples of expression tables as records, under names that tell those of several files apart.
import { builtin } from "../../base/node.js";
import { option, phrase } from "../../base/phrase.js";
import { quoted } from "../../base/wording.js";
import type { ByteSource } from "../bytes/source.js";
import { measureOf } from "../expression/columns.js";
import { readSamples } from "../expression/read.js";
import type { Read } from "./records.js";
import type { SummaryNote } from "./types.js";

/** A name for each file: its own, or where names recur, the folders in which the paths differ. */
function distinctNames(files: readonly string[]): string[] {
  const path = builtin("node:path");
  const parts = files.map((file) => (path ? path.resolve(file).split(path.sep) : file.split("/")));
  const names = parts.map((steps) => steps.at(-1) ?? "");
  if (new Set(names).size === new Set(files).size) return names;
  const [first = []] = parts;
  const shortest = parts.reduce((least, { length }) => Math.min(least, length), Infinity);
  const isShared = (at: number): boolean => parts.every((steps) => steps.at(at) === first.at(at));
  let [start, end] = [0, 0];
  while (start < shortest - 1 && isShared(start)) start++;
  while (start + end < shortest - 1 && isShared(-1 - end)) end++;
  return parts.map((steps) => steps.slice(start, steps.length - end).join("/"));
}

/** For each file in turn, its name and its samples. */
export function* samplesOfFiles(
  sources: readonly ByteSource[],
  options: Parameters<typeof readSamples>[1],
  notes: SummaryNote[],
): Generator<[file: string, samples: AsyncIterable<Read[]>]> {
  const names = sources.length > 1 ? distinctNames(sources.map(({ file }) => file)) : [];
  const filesByFirstSample = new Map<string, string>();

  function noteFirst(id: string, file: string): void {
    const other = filesByFirstSample.get(id);
    if (other === undefined) return void filesByFirstSample.set(id, file);
    const problem = `its sample ${quoted(id, 40)} has the name of one in ${other}`;
    const advice = phrase`pass ${option("column")} with that header to name them by their files`;
    notes.push({ code: "shared-name", file, problem, advice });
  }

  async function* samplesOf(source: ByteSource, name: string | undefined): AsyncGenerator<Read[]> {
    const { file } = source;
    let count = 0;
    for await (const sample of readSamples(source, { ...options, onNote: (note) => notes.push({ ...note, file }) })) {
      const { values, fields } = sample;
      // Every file of GDC's, or of Salmon's, calls its sample the same.
      const id = options.column !== undefined || measureOf(sample.id) ? (name ?? sample.id) : sample.id;
      if (count++ === 0) noteFirst(id, file);
      yield [{ id, sequence: values, fields }];
    }
  }

  for (const [i, source] of sources.entries()) yield [source.file, samplesOf(source, names[i])];
}
