// Finds and reads a model's dictionaries, which are pickles or JSON.
import { ScitokError } from "../../base/errors.js";
import { option, phrase } from "../../base/phrase.js";
import { described, messageOf, quoted, tagOf } from "../../base/wording.js";
import type { Folder } from "../../loading/source.js";
import { readPickle } from "./pickle.js";

export interface Dictionary<Value = unknown> {
  /** Its path in its folder, and what messages call it. */
  name: string;
  file: string;
  entries: Map<string, Value>;
}

export function badModel(file: string, problem: string, advice?: string): never {
  throw new ScitokError("invalid-model", `${file}: ${problem}`, { advice });
}

function parse(file: string, bytes: Uint8Array): Map<string, unknown> {
  const decode = (part: Uint8Array): string => new TextDecoder().decode(part);
  if (/^version https:\/\/git-lfs/.test(decode(bytes.subarray(0, 64))))
    badModel(file, "this is a Git LFS pointer, not the file that it stands for", "run git lfs pull in that clone");
  try {
    if (file.endsWith(".pkl")) return readPickle(bytes);
    const parsed: unknown = JSON.parse(decode(bytes));
    if (tagOf(parsed) !== "Object") throw new Error("it holds no object");
    return new Map(Object.entries(parsed as object));
  } catch (error) {
    return badModel(file, `cannot be read: ${messageOf(error)}`);
  }
}

/** The first of these files that the folder has. */
export async function findDictionary(folder: Folder, names: readonly string[]): Promise<Dictionary | undefined> {
  for (const name of names) {
    const bytes = await folder.read(name);
    const file = `${folder.prefix()}${name}`;
    if (bytes) return { name, file, entries: parse(file, bytes) };
  }
  return undefined;
}

export async function needDictionary(folder: Folder, names: readonly string[]): Promise<Dictionary> {
  const found = await findDictionary(folder, names);
  if (found) return found;
  throw new ScitokError("not-found", `${folder.prefix()}there is no ${names[0]?.split("/").pop()}`, {
    advice: phrase`pass the folder of the model's dictionaries as ${option("from")}`,
  });
}

export function withValues<Value>(
  dictionary: Dictionary,
  expected: string,
  accepts: (value: unknown) => value is Value,
): Map<string, Value> {
  for (const [key, value] of dictionary.entries)
    if (!accepts(value)) badModel(dictionary.file, `${quoted(key)} has ${described(value)}, and not ${expected}`);
  return dictionary.entries as Map<string, Value>;
}

export function asVocabulary(dictionary: Dictionary): Map<string, number> {
  const { size } = dictionary.entries;
  const isId = (value: unknown): value is number => typeof value === "number" && value >>> 0 === value && value < size;
  const ids = withValues(dictionary, `an id from 0 to ${size - 1}`, isId);
  if (new Set(ids.values()).size < ids.size) badModel(dictionary.file, "two tokens have the same id");
  return ids;
}
