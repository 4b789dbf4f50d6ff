// From a format's layout to cells, each with its barcode and the fields that were asked for.
import { type Checks, checkOptions, COUNT, invalidArgument, oneOf, STRING } from "../../base/checks.js";
import { ScitokError } from "../../base/errors.js";
import { option, phrase } from "../../base/phrase.js";
import { described, grouped, quoted } from "../../base/wording.js";
import { listed } from "../../io/faults.js";
import type { CellFile, CellFileOptions, CellSource, FileCell } from "../types.js";
import { locate } from "./formats.js";
import { inHdf5 } from "./hdf5.js";
import { broken, type Column, type Layout, type Value } from "./matrix.js";

const HEADERS = ["an array of headers", (value: unknown) => Array.isArray(value) && value.every(STRING[1])] as const;

export const FILE_CHECKS: Checks<CellFileOptions> = {
  layer: STRING,
  keep: HEADERS,
  label: HEADERS,
  samples: oneOf("rows", "columns"),
};

/** How many cells' barcodes and fields are read at once. */
const SLICE_CELLS = 2 ** 12;

function labelOf(value: Value, header: string): number | null {
  if (value === null || (typeof value === "string" && /^(n\/?a|nan|null|)$/i.test(value))) return null;
  if (Number.isFinite(Number(value))) return Number(value);
  throw new ScitokError("invalid-input", `${described(value)} in the column ${quoted(header, 40)} is not a number`, {
    advice: phrase`pass the column as ${option("keep")} to have its text`,
  });
}

function fieldColumns({ facts }: Layout, { keep = [], label = [] }: CellFileOptions): (readonly [string, Column])[] {
  const headers = [...facts.keys()];
  return [...keep, ...label].map((header, i) => {
    const open =
      facts.get(header) ??
      facts.get(headers.find((other) => other.toLowerCase() === header.toLowerCase()) ?? "") ??
      broken(
        `the cells have no column ${quoted(header, 40)}`,
        headers.length > 0 ? `they have ${listed(headers)}` : undefined,
      );
    const read = inHdf5(open);
    const convert = (value: Value): Value => (i < keep.length ? String(value ?? "") : labelOf(value, header));
    return [header, (first, end) => read(first, end).map(convert)];
  });
}

/** Opens a file of cells, to learn how many it has or to read a range of them. Close it afterwards. */
export async function openCells(source: CellSource, options?: CellFileOptions): Promise<CellFile> {
  const checked = checkOptions(options, FILE_CHECKS);
  const located = await locate(source);
  const { name } = located;
  const placed = (error: unknown): unknown =>
    error instanceof ScitokError && !error.message.startsWith(`${name}: `) ? error.within(name) : error;

  let layout: Layout | undefined;
  const close = (): void => {
    layout?.close?.();
    layout = undefined;
  };
  try {
    layout = await located.open(checked);
    const { count, genes, matrix, ids, facts } = layout;
    const fields = fieldColumns(layout, checked);
    const filter = inHdf5(() => facts.get("filter_pass")?.());

    async function* read(first = 0, end = count): AsyncGenerator<FileCell> {
      if (!COUNT[1](first) || !COUNT[1](end) || first > end || end > count)
        invalidArgument(`cannot read from cell ${described(first)} up to ${described(end)} of ${grouped(count)}`);
      const checkOpen = (): Layout => layout ?? invalidArgument("it is closed");
      let [row, from, to] = [first, first, first];
      let [barcodes, passes, values]: [Value[], Value[] | undefined, Value[][]] = [[], undefined, []];
      try {
        checkOpen();
        for await (const { starts, columns, counts } of matrix.read(first, end)) {
          for (let i = 0; i < starts.length - 1; i++, row++) {
            if (row === to) {
              [from, to] = [row, Math.min(end, row + SLICE_CELLS)];
              [barcodes, passes, values] = [ids(from, to), filter?.(from, to), fields.map(([, get]) => get(from, to))];
            }
            const [start, stop, at] = [starts[i], starts[i + 1], row - from];
            const cell: FileCell = {
              id: String(barcodes[at] ?? ""),
              row,
              genes,
              columns: columns.subarray(start, stop),
              counts: counts.subarray(start, stop),
            };
            if (fields.length > 0)
              cell.fields = Object.fromEntries(fields.map(([header], field) => [header, values[field]?.[at] ?? null]));
            if (passes && passes[at] !== 1) cell.failsFilter = true;
            yield cell;
            checkOpen();
          }
        }
      } catch (error) {
        throw placed(error);
      }
    }
    return { name, count, genes, isSeekable: matrix.isSeekable, read, close };
  } catch (error) {
    close();
    throw placed(error);
  }
}

/** Streams the cells of an `.h5ad` file, a 10x `.h5` file, a 10x folder or a table. */
export async function* readCells(source: CellSource, options?: CellFileOptions): AsyncIterableIterator<FileCell> {
  const file = await openCells(source, options);
  try {
    yield* file.read();
  } finally {
    file.close();
  }
}
