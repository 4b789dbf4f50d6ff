// Where the rows and the notices go. All that can be known to fail is refused before any work.
import { type BigIntStats, fstatSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { NPY_FILES, ScitokError } from "../../io/index.js";
import type { Flags } from "../flags.js";
import { wrongUsage } from "../terminal.js";
import { descriptorOf } from "./sink.js";

export interface Places {
  format: NonNullable<Flags["format"]>;
  /** "-" is standard output. */
  output: string;
  notices: string | undefined;
}

function statsOf(path: string, standard = 1): BigIntStats | undefined {
  const descriptor = path === "-" ? standard : descriptorOf(path);
  try {
    return descriptor === undefined ? statSync(path, { bigint: true }) : fstatSync(descriptor, { bigint: true });
  } catch {
    return undefined;
  }
}

function identityOf(path: string, standard?: number): string | undefined {
  const stats = statsOf(path, standard);
  return stats?.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
}

const filesOf = ({ output, format }: Places): string[] =>
  format === "npy" ? NPY_FILES.map((name) => join(output, name)) : [output];

function checkIsFile(flag: string, path: string): void {
  if (path === "") wrongUsage(`${flag} is empty`);
  if (path === "-" || descriptorOf(path) !== undefined) return;
  if (/[\\/]$/.test(path) || statsOf(path)?.isDirectory())
    wrongUsage(
      `${flag} needs a file, and ${path} is a folder${flag === "--output" ? "; for a folder, pass --format npy" : ""}`,
    );
  if (!statsOf(dirname(path))?.isDirectory())
    throw new ScitokError("not-found", `cannot write ${path}: there is no folder ${dirname(path)}`);
}

function formatOf({ format, output = "-" }: Flags): Places["format"] {
  const isParquet = /\.(parquet|pq)$/i.test(output);
  if (isParquet && format && format !== "parquet")
    wrongUsage(`${output} would not hold Parquet, as --format is ${format}`);
  if (format !== "npy" && /\.(np[yz]|gz|bz2|xz|zst|zip|arrow|feather|h5|h5ad|pt|safetensors|csv|tsv)$/i.test(output)) {
    const held = format === "parquet" ? "Parquet" : "plain JSON Lines";
    wrongUsage(
      `${output} would hold ${held}; pass --format npy -o DIR or -o NAME.parquet, or pipe the output into gzip`,
    );
  }
  return format ?? (isParquet ? "parquet" : "jsonl");
}

export function placesOf(flags: Flags): Places {
  const { output = "-", notices, dtype } = flags;
  const places = { format: formatOf(flags), output, notices };
  if (dtype && places.format === "jsonl") wrongUsage("--dtype is for --format npy or parquet");
  if (places.format === "parquet" && output === "-" && process.stdout.isTTY)
    wrongUsage("--format parquet needs a file; pass -o NAME.parquet");
  if (places.format !== "npy") checkIsFile("--output", output);
  else if (output === "-" || output === "") wrongUsage("--format npy needs a folder; pass -o DIR");
  else if (statsOf(output)?.isDirectory() === false) wrongUsage(`--format npy needs a folder, and ${output} is a file`);
  if (notices === undefined) return places;

  checkIsFile("--notices", notices);
  const nameOf = (path: string): string | number => descriptorOf(path) ?? resolve(path);
  const identity = identityOf(notices);
  const isSame = (path: string): boolean =>
    nameOf(path) === nameOf(notices) || (identity !== undefined && identity === identityOf(path));
  if ([output, ...filesOf(places)].some(isSame))
    wrongUsage("--notices and the output need a place each, and were given the same");
  return places;
}

/** `inputs` are all that the command reads. The indices beside a reference count too. */
export function checkReplacesNone(places: Places, inputs: readonly string[]): void {
  const written = [...filesOf(places), ...(places.notices === undefined ? [] : [places.notices])].map((path) =>
    identityOf(path),
  );
  for (const file of inputs.flatMap((path) => [path, `${path}.fai`, `${path}.gzi`])) {
    const identity = identityOf(file, 0);
    if (identity !== undefined && written.includes(identity)) wrongUsage(`the output would replace the input ${file}`);
  }
}
