import type { Colouring } from "../tabs.js";
import type { Choice } from "../tokenizers.js";

export interface Example {
  title: string;
  /** What to look for. */
  lesson: string;
  /** Where the input comes from, or that it is made up. */
  credit: string;
  text: string;
  choices: Choice[];
  colouring?: Colouring;
  unit?: "tpm" | "log";
  /** For input that a model would otherwise refuse. */
  verbatim?: boolean;
}

/** The first is the one that a tab opens on. */
export type Examples = [Example, ...Example[]];

export const unwrapped = (lines: string): string => lines.replace(/\s/g, "");
