import { TABS } from "../catalog/tabs.js";
import type { Reading } from "./reading.js";

/** What a position holds. White space that is kept takes positions too. */
export const unitOf = ({ tab, spacing, work }: Reading): string =>
  spacing !== undefined && work.keepsSpacing ? "character" : TABS[tab].unit;

export const perTokenLabel = (unit: string): string => `${unit === "character" ? "char" : unit}s per token`;
