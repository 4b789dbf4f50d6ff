import { builtin } from "../../base/node.js";

/** A name for each file: its own, or where names recur, the folders in which the paths differ. */
export function distinctNames(files: readonly string[]): string[] {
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
