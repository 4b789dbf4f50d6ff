import { type ErrorCode, ScitokError } from "../errors.js";
import { grouped, quoted } from "../wording.js";

/** Where a fault lies. Records and lines count from 1. */
export interface Place {
  file: string;
  record?: number;
  line?: number;
}

export function reject({ file, record, line }: Place, cause: string, code: ErrorCode = "invalid-input"): never {
  const within = [record && `record ${record}`, line && `line ${line}`].filter(Boolean).join(", ");
  throw new ScitokError(code, [file, within, cause].filter(Boolean).join(": "));
}

/** The first few names, for a message. */
export function listed(names: readonly string[], most = 8): string {
  const shown = names.slice(0, most).map((name) => quoted(name, 40));
  return shown.join(", ") + (names.length > most ? ` and ${grouped(names.length - most)} more` : "");
}

/** Gives what `fill` collects as one group. If `fill` throws, the items before the fault still come first. */
export function* upToFault<Item>(fill: (items: Item[]) => void): Generator<Item[]> {
  const items: Item[] = [];
  try {
    fill(items);
  } finally {
    if (items.length > 0) yield items;
  }
}
