// What all sources of a model's files share.
import { invalidArgument } from "../base/checks.js";
import { allocating, ScitokError } from "../base/errors.js";
import { MAX_MODEL_FILE_BYTES } from "../base/limits.js";
import { option, phrase } from "../base/phrase.js";
import { grouped, quoted } from "../base/wording.js";
import type { LoadOptions } from "./types.js";

/** A model's files, wherever they are. */
export interface Folder {
  /** How a message about its files begins, such as "./model: ". It is empty for files in hand. */
  prefix(): string;
  /** Undefined if the folder has no such file. */
  read(name: string): Promise<Uint8Array | undefined>;
}

/** Opens a folder for `use`, and may do so again with another if that fails. */
export type Source = <T>(use: (folder: Folder) => Promise<T>) => Promise<T>;

/** The names on the way from a source to the model's files. None leads out of the source. */
export function subfolderOf({ subfolder = "" }: LoadOptions): string[] {
  const names = subfolder.split(/[/\\]/).filter((name) => name !== "" && name !== ".");
  if (names.includes("..") || /^[/\\]|\p{Surrogate}/u.test(subfolder))
    invalidArgument(phrase`${option("subfolder")} must be a path inside the source, not ${quoted(subfolder, 80)}`);
  return names;
}

export function checkFileSize(file: string, size: number): void {
  if (size > MAX_MODEL_FILE_BYTES) {
    throw new ScitokError(
      "limit",
      `${file} is over the limit of ${grouped(MAX_MODEL_FILE_BYTES)} bytes for a model file`,
    );
  }
}

export function joinBytes(parts: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = allocating(() => new Uint8Array(parts.reduce((size, part) => size + part.length, 0)));
  let end = 0;
  for (const part of parts) {
    whole.set(part, end);
    end += part.length;
  }
  return whole;
}

/** For a path or URL that leads to one of a model's files. */
export const notAFolder = (place: string): ScitokError =>
  new ScitokError("not-found", `${place} is a file`, { advice: "pass the folder that holds it" });

export const looksLikeModelFile = (path: string): boolean =>
  /(^|[/\\])((tokenizer(_config)?|config|vocab)\.json|(vocab|merges)\.txt|(tokenizer|spiece)\.model)$/.test(path);
