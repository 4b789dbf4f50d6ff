// What the user should know about how a model was loaded.
import type { Handle } from "../engine/handle.js";
import type { Notice } from "../base/types.js";
import { presetsNeededBy, presetWithSameTokens } from "./suggest.js";

export interface LoadWarning {
  code: "unknown-class" | "misleading-folder";
  message: string;
}

/** Adds the presets that would mend a folder to the core's own warnings about it. */
export function folderWarnings(handle: Handle, found: readonly LoadWarning[]): LoadWarning[] {
  const misleading = found.find(({ code }) => code === "misleading-folder");
  const needed = presetsNeededBy(handle).map((name) => `"${name}"`);
  const same = misleading && needed.length === 0 ? presetWithSameTokens(handle) : undefined;
  if (needed.length === 0 && !same) return [...found];

  const problem =
    misleading?.message ??
    "these files do not say how the model's authors cut its input, so the ids may differ from theirs";
  const advice = same
    ? `load the preset "${same.name}"${same.k ? ` with k ${same.k}` : ""}, which has the same tokens`
    : `load the preset ${needed.join(" or ")} from this folder`;
  return [
    ...found.filter((warning) => warning !== misleading),
    { code: "misleading-folder", message: `${problem}; ${advice}` },
  ];
}

export function warn({ code, message }: LoadWarning, onWarning: ((notice: Notice) => void) | undefined): void {
  if (onWarning) onWarning({ code, cause: "model", start: 0, end: 0, problem: message, message });
  else console.warn(message);
}
