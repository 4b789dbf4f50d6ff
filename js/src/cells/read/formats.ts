// Tells which format a source has, and opens it.
import { invalidArgument } from "../../base/checks.js";
import { ScitokError } from "../../base/errors.js";
import { builtin } from "../../base/node.js";
import { option, phrase } from "../../base/phrase.js";
import { tagOf } from "../../base/wording.js";
import { type ByteSource, openSource } from "../../io/bytes/source.js";
import type { FileSource } from "../../io/types.js";
import type { CellFileOptions, CellSource } from "../types.js";
import { readAnnData } from "./anndata.js";
import { cellRangerGroups, readCellRanger } from "./cell-ranger.js";
import { type Files, readFolder } from "./folder.js";
import { childOf, type Group, inHdf5, openHdf5 } from "./hdf5.js";
import type { Layout } from "./matrix.js";
import { MATRIX_NAME } from "./names.js";
import { readTable } from "./table.js";

/** A path or a Blob, which can be read again, and from any place. */
type Stored = string | Blob;

/** A source, with what messages call it. A table's reader names the file itself. */
export interface Located {
  name: string;
  open(options: CellFileOptions): Promise<Layout>;
}

async function stored(source: FileSource): Promise<Stored> {
  const { file, chunks } = openSource(source);
  if (typeof source === "string" || tagOf(source) === "URL") {
    const path = (source as string | URL).toString();
    const named = path.startsWith("file:") ? (builtin("node:url")?.fileURLToPath(path) ?? path) : path;
    const stats = builtin("node:fs")?.statSync(named, { throwIfNoEntry: false });
    if (!stats || stats.isFile() || stats.isDirectory()) return named;
  } else if (/^(Blob|File)$/.test(tagOf(source))) return source as Blob;
  const parts: Uint8Array<ArrayBuffer>[] = [];
  for await (const chunk of chunks) parts.push(new Uint8Array(chunk));
  return new File(parts, file);
}

async function startOf({ chunks }: ByteSource): Promise<string> {
  for await (const chunk of chunks) return String.fromCharCode(...chunk.subarray(0, 16));
  return "";
}

function withoutLayers({ layer }: CellFileOptions): void {
  if (layer !== undefined) invalidArgument(phrase`${option("layer")} is for .h5ad files, and this has one matrix`);
}

function hdf5Layout(root: Group, options: CellFileOptions): Layout {
  const refuse = (what: string, advice: string): never => {
    throw new ScitokError("unsupported", `this is ${what}`, { advice });
  };
  if (childOf(root, "mod")) refuse("a MuData file", "save its RNA as .h5ad");
  if (childOf(root, "obs")) return readAnnData(root, options.layer);
  if (childOf(root, "row_attrs")) refuse("a loom file", "save it as .h5ad");
  const [group, ...others] = cellRangerGroups(root);
  if (!group) return refuse("an HDF5 file of neither AnnData nor Cell Ranger", "save its cells as .h5ad");
  if (others.length > 0) refuse("a Cell Ranger file with several genomes", "save the cells of one as .h5ad");
  withoutLayers(options);
  return readCellRanger(group);
}

async function readFile(file: Stored, options: CellFileOptions): Promise<Layout> {
  if (!(await startOf(openSource(file))).startsWith("\x89HDF")) {
    withoutLayers(options);
    return readTable(file, options);
  }
  const { root, close } = await openHdf5(file);
  try {
    return { ...inHdf5(() => hdf5Layout(root, options)), close };
  } catch (error) {
    close();
    throw error;
  }
}

function inFolder(name: string, files: ReadonlyMap<string, Stored>, chosen?: string): Located {
  const opened: Files = new Map(Array.from(files, ([key, file]) => [key, () => openSource(file)]));
  return { name, open: (options) => (withoutLayers(options), readFolder(opened, chosen)) };
}

function alone(file: Stored): Located {
  const name = openSource(file).file;
  const [fs, paths] = [builtin("node:fs"), builtin("node:path")];
  const filesIn = (folder: string): Map<string, Stored> =>
    new Map(fs?.readdirSync(folder).map((child) => [child, `${folder}/${child}`]));
  if (typeof file === "string" && fs && paths && fs.existsSync(file)) {
    if (fs.statSync(file).isDirectory()) return inFolder(name, filesIn(file));
    if (MATRIX_NAME.test(file))
      return inFolder(paths.dirname(file), filesIn(paths.dirname(file)), paths.basename(file));
  }
  if (typeof file !== "string" && MATRIX_NAME.test(name)) return inFolder("the given files", new Map([[name, file]]));
  return { name, open: (options) => readFile(file, options) };
}

export async function locate(source: CellSource): Promise<Located> {
  const isRecord = tagOf(source) === "Object" && !(Symbol.asyncIterator in (source as object));
  if (!Array.isArray(source) && !isRecord) return alone(await stored(source as FileSource));
  const given = isRecord
    ? Object.entries(source as Record<string, FileSource>)
    : (source as readonly Blob[]).map((file) => [openSource(file).file, file] as const);
  const files = new Map<string, Stored>();
  for (const [name, file] of given) files.set(name, await stored(file));
  const [only] = files.values();
  return only !== undefined && files.size === 1 ? alone(only) : inFolder("the given files", files);
}
