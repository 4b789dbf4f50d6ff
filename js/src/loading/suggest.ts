import type { Handle } from "../engine/handle.js";
import { PRESETS, presetSpec } from "../presets/table.js";

/** With the load options that it needs. */
export interface Suggestion {
  name: string;
  k?: number | undefined;
}

/** A built-in preset with the folder's own vocabulary. Unlike the folder, it takes a plain sequence. */
export function presetWithSameTokens(handle: Handle): Suggestion | undefined {
  const size = handle.facts.vocabSize;
  for (const [name, entry] of PRESETS) {
    const k = entry.options?.k && Math.floor(Math.log2(size) / 2);
    if (entry.options?.tokens || entry.options?.k?.[1](k) === false) continue;
    const { tokens } = presetSpec(entry, { k });
    if (tokens?.length === size && tokens.every((token, id) => handle.findToken(token ?? "") === id))
      return { name, k };
  }
  return undefined;
}
