// From the command line to what `encodeRecords` takes.
import { statSync } from "node:fs";
import { isatty } from "node:tty";
import { type EncodeRecordsOptions, type FileSource, ScitokError } from "../io/index.js";
import type { Arguments } from "./arguments.js";
import { type Flags, READING_FLAGS, ROW_FLAGS, TOKEN_FLAGS, VARIANT_FLAGS } from "./flags.js";
import type { ProgressBar } from "./progress.js";
import { messageOf, quoted, wrongUsage } from "./terminal.js";

const FILE_FLAGS = ["genes", "regions", "variants"] as const;

/** Undefined for a pipe, and NaN for a folder. */
function sizeOf(file: string, mayBeFolder: boolean): number | undefined {
  if (file === "-") return undefined;
  let stats;
  try {
    stats = statSync(file, { throwIfNoEntry: false });
  } catch (error) {
    throw new ScitokError("not-found", `${file}: cannot be read: ${messageOf(error)}`);
  }
  if (mayBeFolder && stats?.isDirectory()) return NaN;
  if (!stats || stats.isDirectory())
    throw new ScitokError("not-found", `${file}: ${stats ? "this is a folder" : "there is no such file"}`);
  return stats.isFile() ? stats.size : undefined;
}

export const sourceOf = (path: string): FileSource =>
  path === "-" ? { name: "standard input", stream: process.stdin } : path;

/** The files are checked at once, so that a slip in the last name does not show only after an hour. */
export class InputFiles {
  readonly operands: readonly string[];
  /** With those that flags name. */
  readonly paths: readonly string[];
  /** Those that can be read only once. */
  readonly pipes: readonly string[];
  /** Undefined if some file's size is not known. */
  readonly totalBytes: number | undefined;

  constructor({ flags, operands }: Pick<Arguments, "flags" | "operands">, takesFolders = false) {
    if (operands.length === 0 && isatty(0)) wrongUsage("name a file, or pipe one in");
    this.operands = operands.length > 0 ? operands : ["-"];
    this.paths = [...this.operands, ...FILE_FLAGS.flatMap((name) => flags[name] ?? [])];
    if (this.paths.filter((path) => path === "-").length > 1) wrongUsage("standard input can be read only once");
    // A reference with an index can be read from a server.
    const isRemote = (path: string): boolean =>
      (flags.regions ?? flags.variants) !== undefined && /^https?:/i.test(path);
    const sizes = this.paths.map((path) => (isRemote(path) ? NaN : sizeOf(path, takesFolders)));
    this.pipes = this.paths.filter((_, i) => sizes[i] === undefined);
    this.totalBytes = sizes.reduce((sum: number, size) => sum + (size ?? NaN), 0) || undefined;
  }

  /** A stream that knows its `total` counts cells, and any other the bytes of the files. */
  progressTo(bar: ProgressBar): (progress: { file: string; loaded: number; total?: number }) => void {
    return ({ file, loaded, total }) => bar.show(file, loaded, total ?? this.totalBytes, total ? "cells" : "MB");
  }
}

/** A share has a point or an exponent, or is 0, since "8" and "1" are the names of chromosomes. */
function holdoutOf(settings: readonly string[]): Record<string, number | string[]> {
  const splits = new Map<string, number | string[]>();
  for (const setting of settings) {
    const [, name, what = ""] = /^([^=]+)=(.+)$/s.exec(setting) ?? [];
    if (name === undefined) wrongUsage(`--holdout takes test=0.1 or test=chr8,chr9, not ${quoted(setting)}`);
    const isShare = /^(0|\d*\.\d+|\d(\.\d+)?e-\d+)$/.test(what);
    if (isShare && Number(what) > 1) wrongUsage(`--holdout ${name} is a share of ${what}, which is over 1`);
    const earlier = splits.get(name);
    if (earlier !== undefined && (isShare || !Array.isArray(earlier)))
      wrongUsage(`--holdout gives ${quoted(name)} twice`);
    splits.set(name, isShare ? Number(what) : ([...(earlier ?? []), ...what.split(",")] as string[]));
  }
  return Object.fromEntries(splits);
}

/** The flags that are options of `encodeRecords`. `open` gives the file that a flag names. */
export function optionsOf(flags: Flags, open = sourceOf): EncodeRecordsOptions {
  const options: Record<string, unknown> = {};
  for (const name of [...READING_FLAGS, ...VARIANT_FLAGS, ...TOKEN_FLAGS, ...ROW_FLAGS])
    if (name in flags) options[name.replace(/-./g, (step) => step.slice(1).toUpperCase())] = flags[name];
  for (const name of FILE_FLAGS) if (flags[name] !== undefined) options[name] = open(flags[name]);
  if (flags.holdout) options.holdout = holdoutOf(flags.holdout);
  return options;
}
