import { TABS } from "../catalog/tabs.js";
import type { Reading } from "./reading.js";

/** What a position holds. White space that is kept takes positions too. */
export const unitOf = ({ tab, entry, work }: Reading): string =>
  work.verbatim && typeof entry.input === "string" && /\s/.test(entry.input.slice(0, 1000))
    ? "character"
    : TABS[tab].unit;

export const perTokenLabel = (unit: string): string => `${unit === "character" ? "char" : unit}s per token`;
