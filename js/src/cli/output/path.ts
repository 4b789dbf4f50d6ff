import { statSync } from "node:fs";
import { join } from "node:path";
import { invalidArgument } from "../../checks.js";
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

/** Undefined for standard output. `files` are all that the command reads. */
export function outputOf({ output = "-", format, genes }: Flags, files: readonly string[]): string | undefined {
  if (output === "") invalidArgument("--output is empty");
  if (output === "-") return format === "npy" ? invalidArgument("--format npy needs a folder; pass -o DIR") : undefined;
  if (/\.(np[yz]|gz)$/i.test(output) && format !== "npy")
    invalidArgument(`${output} would hold plain JSON Lines; pass --format npy -o DIR, or pipe the output into gzip`);
  const written = (format === "npy" ? NPY_FILES.map((name) => join(output, name)) : [output]).map(identityOf);
  for (const file of [...files, genes ?? "-"]) {
    const identity = identityOf(file === "-" ? "/dev/stdin" : file);
    if (identity !== undefined && written.includes(identity))
      invalidArgument(`the output would replace the input ${file}`);
  }
  return output;
}
