import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import { invalidArgument } from "../../base/checks.js";
import type { Flags } from "../arguments.js";
import { NPY_FILES } from "./npy.js";

function identityOf(path: string): string | undefined {
  try {
    const stats = statSync(path, { bigint: true });
    return stats.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
  } catch {
    return undefined;
  }
}

const filesAt = (output: string, format: Flags["format"]): string[] =>
  format === "npy" ? NPY_FILES.map((name) => join(output, name)) : [output];

function checkIsNoInput(outputs: readonly string[], inputs: readonly string[]): void {
  const written = outputs.map(identityOf);
  for (const file of inputs) {
    const identity = identityOf(file === "-" ? "/dev/stdin" : file);
    if (identity !== undefined && written.includes(identity))
      invalidArgument(`the output would replace the input ${file}`);
  }
}

/** Undefined for standard output. `files` are all that the command reads. */
export function outputOf({ output = "-", format }: Flags, files: readonly string[]): string | undefined {
  if (output === "") invalidArgument("--output is empty");
  if (output === "-") return format === "npy" ? invalidArgument("--format npy needs a folder; pass -o DIR") : undefined;
  if (/\.(np[yz]|gz)$/i.test(output) && format !== "npy")
    invalidArgument(`${output} would hold plain JSON Lines; pass --format npy -o DIR, or pipe the output into gzip`);
  checkIsNoInput(filesAt(output, format), files);
  return output;
}

/** Undefined if none are wanted, and "-" for standard output. */
export function noticesPathOf({ notices, output = "-", format }: Flags, files: readonly string[]): string | undefined {
  if (notices === undefined) return undefined;
  if (notices === "") invalidArgument("--notices is empty");
  const identity = identityOf(notices);
  const isSame = (path: string): boolean =>
    resolve(path) === resolve(notices) || (identity !== undefined && identity === identityOf(path));
  if ([output, ...filesAt(output, format)].some(isSame))
    invalidArgument("--notices and the output need a place each, and were given the same");
  if (notices !== "-") checkIsNoInput([notices], files);
  return notices;
}
