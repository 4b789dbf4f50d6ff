// Folders that need no request.
import { invalidArgument, isBytes } from "../base/checks.js";
import { ScitokError } from "../base/errors.js";
import { builtin } from "../base/node.js";
import { toBytes } from "../base/utf8.js";
import { described, messageOf, tagOf } from "../base/wording.js";
import { checkFileSize, type Folder, notAFolder, subfolderOf } from "./source.js";
import type { LoadOptions, ModelFiles } from "./types.js";

function reporting(label: string, read: Folder["read"], { onProgress }: LoadOptions): Folder {
  const prefix = label && `${label}: `;
  return {
    prefix: () => prefix,
    async read(file) {
      const bytes = await read(file).catch((cause: unknown) => {
        throw cause instanceof ScitokError
          ? cause
          : new ScitokError("not-found", `${prefix}${file} cannot be read: ${messageOf(cause)}`, { cause });
      });
      if (bytes) onProgress?.({ file, loaded: bytes.length, total: bytes.length });
      return bytes;
    },
  };
}

export function folderInHand(files: ModelFiles, options: LoadOptions): Folder {
  const subfolder = subfolderOf(options);
  async function read(fileName: string): Promise<Uint8Array | undefined> {
    const name = [...subfolder, fileName].join("/");
    const file = Object.hasOwn(files, name) ? files[name] : undefined;
    if (file === undefined) return undefined;
    if (/^(Blob|File)$/.test(tagOf(file))) {
      checkFileSize(name, (file as Blob).size);
      return new Uint8Array(await (file as Blob).arrayBuffer());
    }
    if (typeof file === "string") checkFileSize(name, file.length);
    const bytes =
      typeof file === "string"
        ? toBytes(file)
        : tagOf(file) === "ArrayBuffer"
          ? new Uint8Array(file as ArrayBuffer)
          : file;
    if (!isBytes(bytes)) invalidArgument(`${name} must be a string, bytes or a Blob, not ${described(file)}`);
    checkFileSize(name, bytes.length);
    // The tokenizer keeps its files, and the caller may reuse the buffer.
    return typeof file === "string" ? bytes : new Uint8Array(bytes);
  }
  return reporting(subfolder.join("/"), read, options);
}

export function isFolder(path: string): boolean {
  try {
    return builtin("node:fs")?.statSync(path).isDirectory() ?? false;
  } catch {
    return false;
  }
}

/** `locate` may throw, as it does for a file URL with a host. */
export function diskFolder(locate: () => string, options: LoadOptions): Folder {
  let path: string;
  try {
    path = locate();
  } catch (error) {
    invalidArgument(`the source is not a path on this machine: ${messageOf(error)}`);
  }
  path = [path, ...subfolderOf(options)].join("/");
  const fs = builtin("node:fs");
  if (!fs || !isFolder(path))
    throw fs?.existsSync(path) ? notAFolder(path) : new ScitokError("not-found", `there is no folder ${path}`);
  const read = async (name: string): Promise<Uint8Array | undefined> => {
    const file = `${path}/${name}`;
    // A link that leads nowhere is a fault, not an absent file.
    if (!fs.lstatSync(file, { throwIfNoEntry: false })) return undefined;
    const stats = fs.statSync(file);
    // A pipe or a device has no size to check, and may never end.
    if (!stats.isFile()) throw new Error("it is not a regular file");
    checkFileSize(file, stats.size);
    return fs.promises.readFile(file);
  };
  return reporting(path, read, options);
}
