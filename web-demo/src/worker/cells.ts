// Single cells. This module, and the library's readers and tokenizers with it, is loaded when it is first used.
import {
  type CellFile,
  cellFilesAmong,
  type CellInspection,
  type CellModelName,
  type CellPreset,
  type CellTokenizer,
  type GeneMatch,
  listCellPresets,
  loadCellTokenizer,
  openCells,
} from "scitok/cells";
import { type Failure, failureOf } from "../base/failure.js";
import { clamp } from "../base/spans.js";
import type { CellsWork } from "../work/cells.js";
import { exampleCells, exampleDictionaries } from "./cells-example.js";
import { pacer } from "./pacing.js";

/** With no files, it is about the example, which has dictionaries of its own. */
export type CellQuery = Omit<CellsWork, "files" | "dictionaries"> & {
  files: File[];
  dictionaries: File[];
  /** They differ between queries that have other cells, and another tokenizer. */
  keys: Record<"cells" | "model", string>;
};

export interface CellReading {
  presets: CellPreset[];
  model: CellModelName;
  file: Pick<CellFile, "name" | "count"> & { genes: number; layers: readonly string[] };
  cell: { row: number; id: string };
  /** How the model reads that cell, or why it does not. */
  result: (CellInspection & { match: GeneMatch }) | { failure: Failure };
}

/** Keeps the result for the last key. */
function latest<Value>(drop?: (value: Value) => void): (key: string, make: () => Promise<Value>) => Promise<Value> {
  let last: { key: string; value: Promise<Value> } | undefined;
  return (key, make) => {
    if (last?.key === key) return last.value;
    last?.value.then(drop, () => undefined);
    return (last = { key, value: make() }).value;
  };
}

const keptFile = latest<CellFile>((file) => file.close());
const keptTokenizer = latest<CellTokenizer>();

const open = (files: File[], layer?: string): Promise<CellFile> =>
  openCells(files.length === 1 ? (files[0] as File) : files, { layer });

const load = (model: CellModelName, dictionaries: File[], verbatim: boolean): Promise<CellTokenizer> =>
  loadCellTokenizer(model, { from: Object.fromEntries(dictionaries.map((file) => [file.name, file])), verbatim });

const cellsOf = ({ keys, files, layer }: CellQuery): Promise<CellFile> =>
  keptFile(keys.cells, () => (files.length > 0 ? open(files, layer) : open([exampleCells()])));

const tokenizerOf = ({ keys, files, dictionaries, model, verbatim }: CellQuery): Promise<CellTokenizer> =>
  keptTokenizer(keys.model, () => load(model, files.length > 0 ? dictionaries : exampleDictionaries(), verbatim));

/** Tells dropped cells from dictionaries, and throws if either cannot be read. Dictionaries may come one by one. */
export async function sortCellFiles(
  files: File[],
  known: File[],
): Promise<{ cells: File[]; dictionaries: File[]; model: CellModelName | undefined }> {
  const namesOf = (some: File[]): string[] => some.map(({ name }) => name);
  const dictionaries = files.filter(({ name }) => /\.pkl$|(?:vocab|args|_gc\d+M)\.json$/.test(name));
  const others = files.filter((file) => !dictionaries.includes(file));
  const { cells: cellNames, models } = cellFilesAmong(namesOf(files));
  const cells = others.length > 1 ? others.filter(({ name }) => cellNames.includes(name)) : others;
  if (cells.length + dictionaries.length === 0) throw new Error("there are no cells and no dictionaries among them");
  if (cells.length > 0) (await open(cells)).close();
  const [model = namesOf(dictionaries).includes("vocab.json") ? "scgpt" : undefined] = models;
  const isAwaited = (error: unknown): boolean => failureOf(error).code === "not-found";
  if (model)
    await load(model, [...known, ...dictionaries], false).catch(
      (error: Error) => isAwaited(error) || Promise.reject(error),
    );
  return { cells, dictionaries, model };
}

export async function readCell(query: CellQuery): Promise<CellReading> {
  const file = await cellsOf(query);
  const row = clamp(query.cell, 0, file.count - 1);
  const about = { name: file.name, count: file.count, genes: file.genes.count, layers: file.genes.layers ?? [] };
  for await (const cell of file.read(row, row + 1)) {
    const result = await tokenizerOf(query)
      .then((tokenizer) => {
        // `inspect` refuses nothing, so `encode` is asked whether the values are fit for the model.
        tokenizer.encode(cell);
        return { ...tokenizer.inspect(cell), match: tokenizer.match(file.genes) };
      })
      .catch((error: unknown) => ({ failure: failureOf(error) }));
    return { presets: listCellPresets(), model: query.model, file: about, cell: { row, id: cell.id }, result };
  }
  throw new Error(`${file.name} has no cells`);
}

export interface CellSurvey {
  ids: string[];
  /** Of each cell before the cut. For a model that takes text, its genes. */
  tokens: Uint32Array;
  maxLength: number;
  /** The share of all counts that are of genes which the model does not know. */
  unknownShare: number;
}

export async function surveyCells(query: CellQuery, report: (share: number) => void): Promise<CellSurvey> {
  const pause = pacer("cells");
  const [file, tokenizer] = await Promise.all([cellsOf(query), tokenizerOf(query)]);
  const [ids, tokens]: [string[], Uint32Array] = [[], new Uint32Array(file.count)];
  let [counts, unknownCounts] = [0, 0];
  for await (const cell of file.read()) {
    const { ids: seen, all, unknown, cut } = tokenizer.encode(cell);
    tokens[ids.length] = tokenizer.output === "text" ? all.genes - unknown.genes : seen.length + cut.genes;
    ids.push(cell.id);
    counts += all.counts;
    unknownCounts += unknown.counts;
    await pause(() => report(ids.length / file.count));
  }
  return { ids, tokens, maxLength: tokenizer.maxLength, unknownShare: unknownCounts / (counts || 1) };
}
