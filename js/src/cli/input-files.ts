// Opens the files that a command line names.
import { statSync } from "node:fs";
import { basename, resolve, sep } from "node:path";
import { isatty } from "node:tty";
import { invalidArgument } from "../base/checks.js";
import { type ByteSource, byteSource, openSource } from "../io/bytes/source.js";
import { reject } from "../io/faults.js";
import { messageOf } from "../base/wording.js";
import type { ProgressBar } from "./progress.js";

function sizeOf(file: string): number | undefined {
  if (file === "-") return undefined;
  let stats;
  try {
    stats = statSync(file, { throwIfNoEntry: false });
  } catch (error) {
    reject({ file }, `cannot be read: ${messageOf(error)}`, { code: "not-found" });
  }
  if (!stats || stats.isDirectory())
    reject({ file }, stats ? "this is a folder" : "there is no such file", { code: "not-found" });
  return stats.isFile() ? stats.size : undefined;
}

/** The files are checked at once, so that a slip in the last name does not show only after an hour. */
export class InputFiles {
  readonly operands: readonly string[];
  /** With those that flags name. */
  readonly paths: readonly string[];
  readonly totalBytes: number | undefined;
  #bytesRead = 0;

  constructor(operands: readonly string[], others: readonly (string | undefined)[]) {
    if (operands.length === 0 && isatty(0)) invalidArgument("name a file, or pipe one in");
    this.operands = operands.length > 0 ? operands : ["-"];
    this.paths = [...this.operands, ...others.filter((path) => path !== undefined)];
    if (this.paths.filter((path) => path === "-").length > 1) invalidArgument("standard input can be read only once");
    this.totalBytes = this.paths.reduce((sum, path) => sum + (sizeOf(path) ?? NaN), 0) || undefined;
  }

  /** Nothing is opened before the first chunk is asked for. */
  open(path: string, bar: ProgressBar): ByteSource {
    const { file, chunks } =
      path === "-" ? byteSource("standard input", () => process.stdin, "invalid-input", false) : openSource(path);
    return { file, chunks: this.#shown({ file, chunks }, bar) };
  }

  async *#shown({ file, chunks }: ByteSource, bar: ProgressBar): ByteSource["chunks"] {
    for await (const chunk of chunks) {
      bar.show(file, (this.#bytesRead += chunk.length), this.totalBytes);
      yield chunk;
    }
  }
}

/** A name for each file: its own, or where names recur, the folders in which the paths differ. */
export function distinctNames(paths: readonly string[]): string[] {
  const names = paths.map((path) => basename(path));
  if (new Set(names).size === new Set(paths).size) return names;
  const parts = paths.map((path) => resolve(path).split(sep));
  const [first = []] = parts;
  const shortest = parts.reduce((least, { length }) => Math.min(least, length), Infinity);
  const isShared = (at: number): boolean => parts.every((path) => path.at(at) === first.at(at));
  let [start, end] = [0, 0];
  while (start < shortest - 1 && isShared(start)) start++;
  while (start + end < shortest - 1 && isShared(-1 - end)) end++;
  return parts.map((path) => path.slice(start, path.length - end).join("/"));
}
