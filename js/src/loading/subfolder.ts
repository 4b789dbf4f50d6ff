import { invalidArgument } from "../base/checks.js";
import { option, phrase } from "../base/phrase.js";
import { quoted } from "../base/wording.js";
import type { LoadOptions } from "./types.js";

/** The names on the way from a source to the model's files. None leads out of the source. */
export function subfolderOf({ subfolder = "" }: LoadOptions): string[] {
  const names = subfolder.split(/[/\\]/).filter((name) => name !== "" && name !== ".");
  if (names.includes("..") || /^[/\\]|\p{Surrogate}/u.test(subfolder))
    invalidArgument(phrase`${option("subfolder")} must be a path inside the source, not ${quoted(subfolder, 80)}`);
  return names;
}
