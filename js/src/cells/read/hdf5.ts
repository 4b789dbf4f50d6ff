// Opens an HDF5 file with h5wasm, which is fetched only now, and reads slices of it with every fault as our own error.
import type { Dataset, Group } from "h5wasm";
import { ScitokError } from "../../base/errors.js";
import { builtin } from "../../base/node.js";
import { messageOf } from "../../base/wording.js";
import { broken, type Counts } from "./matrix.js";

export type { Dataset, Group };

/** Numbers of HDF5's classes of type, and of the filters that h5wasm has. */
const [INTEGER, FLOAT, STRING, ENUM] = [0, 1, 3, 8];
const LAST_BUILT_IN_FILTER = 6;

export const isText = (dataset: Dataset): boolean => dataset.metadata.type === STRING;

/** Runs `read`, in which HDF5 may meet a damaged file. */
export function inHdf5<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (cause) {
    if (cause instanceof ScitokError) throw cause;
    // HDF5 gives its whole stack of calls, each with a line that says what went wrong.
    const reason = [...messageOf(cause).matchAll(/\(\): (.+)/g)].at(-1)?.[1] ?? messageOf(cause);
    throw new ScitokError("invalid-input", `this HDF5 file is cut or damaged (${reason.slice(0, 200)})`, { cause });
  }
}

let mounts = 0;

/** A path is for Node, and a Blob for a browser. */
export async function openHdf5(source: string | Blob): Promise<{ root: Group; close: () => void }> {
  const { default: h5wasm } = await import("#h5wasm");
  const module = await h5wasm.ready;
  module.activate_throwing_error_handler();
  const { FS } = module;

  let [path, release] = [source as string, (): void => undefined];
  const [fs, os] = [builtin("node:fs"), builtin("node:os")];
  if (typeof source === "string") {
    // It is opened where it lies.
  } else if (fs && os) {
    const folder = fs.mkdtempSync(`${os.tmpdir()}/scitok-`);
    [path, release] = [`${folder}/cells.h5`, () => fs.rmSync(folder, { recursive: true, force: true })];
    await fs.promises.writeFile(path, source.stream()).catch((error: unknown) => {
      release();
      broken(`cannot be copied to a temporary file: ${messageOf(error)}`);
    });
  } else if ("FileReaderSync" in globalThis) {
    const folder = `/cells-${mounts++}`;
    FS.mkdir(folder);
    const { WORKERFS } = FS.filesystems as { WORKERFS: typeof FS };
    FS.mount(WORKERFS, { blobs: [{ name: "cells.h5", data: source }] }, folder);
    [path, release] = [`${folder}/cells.h5`, () => FS.unmount(folder)];
  } else {
    // Only a worker can read a slice of a file and wait for it, so a page's own thread holds the whole file.
    [path, release] = [`/cells-${mounts++}.h5`, () => FS.unlink(path)];
    FS.writeFile(path, new Uint8Array(await source.arrayBuffer()));
  }

  try {
    const root = inHdf5(() => new h5wasm.File(path, "r"));
    return { root, close: () => (root.close(), release()) };
  } catch (error) {
    release();
    throw error;
  }
}

/** Links are not followed: one could lead to any other file. */
export function childOf(group: Group, name: string): Group | Dataset | undefined {
  const child = group.keys().includes(name) ? group.get(name) : undefined;
  return child && "type" in child && /^(Group|Dataset)$/.test(child.type) ? (child as Group | Dataset) : undefined;
}

export const isGroup = (node: Group | Dataset | undefined): node is Group => node !== undefined && "keys" in node;

export function datasetIn(group: Group, name: string): Dataset {
  const child = childOf(group, name);
  return child && !isGroup(child) ? child : broken(`it has no dataset ${group.path.replace(/\/$/, "")}/${name}`);
}

export const attributeOf = (node: Group | Dataset, name: string): unknown => node.attrs[name]?.json_value;

export function lengthOf(dataset: Dataset): number {
  const [length, ...more] = dataset.shape ?? [];
  return length !== undefined && more.length === 0 ? length : broken(`${dataset.path} is not a list`);
}

function slice(dataset: Dataset, start: number, end: number): unknown {
  const filter = dataset.filters.find(({ id }) => id > LAST_BUILT_IN_FILTER);
  if (filter) {
    throw new ScitokError("unsupported", `${dataset.path} is packed with ${filter.name}, which cannot be read here`, {
      advice: 'save the file again with compression="gzip"',
    });
  }
  return dataset.slice([[start, end]]);
}

export const textsOf = (dataset: Dataset, start: number, end: number): string[] =>
  start === end ? [] : inHdf5(() => slice(dataset, start, end) as string[]);

/** A range of the first dimension. Whole numbers of 64 bits come as doubles. */
export function numbersOf(dataset: Dataset, start: number, end: number): Counts {
  const { type, size, littleEndian, signed } = dataset.metadata;
  if (![INTEGER, FLOAT, ENUM].includes(type) || (type === FLOAT && size < 4) || (size > 1 && !littleEndian))
    throw new ScitokError("unsupported", `${dataset.path} does not hold little-endian integers, float32 or float64`);
  if (start === end) return new Float64Array();
  const values = inHdf5(() => slice(dataset, start, end) as Counts | BigInt64Array);
  if (type === FLOAT || size < 8) return values as Counts;
  // The doubles take the place of the integers, which spares a BigInt for each.
  const [lows, doubles] = [new Uint32Array(values.buffer), new Float64Array(values.buffer)];
  const highs = signed ? new Int32Array(values.buffer) : lows;
  for (let i = 0; i < doubles.length; i++)
    doubles[i] = (highs[2 * i + 1] as number) * 2 ** 32 + (lows[2 * i] as number);
  return doubles;
}
