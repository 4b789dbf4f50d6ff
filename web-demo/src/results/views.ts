// Which views a reading has, and when one has nothing to show.
import { recordNoun, type View } from "../catalog/tabs.js";
import type { Reading } from "../state/reading.js";

export function viewsOf({ tab, count }: Reading): [View, title: string][] {
  const views: [View, string][] = [["tokens", tab === "expression" ? "Bins" : "Tokens"]];
  if (tab !== "expression") views.push(["change", "Change"]);
  views.push(["models", "All models"]);
  if (count > 1) views.push(["records", `All ${recordNoun(tab)}s`]);
  return views;
}

export function whyEmpty({ entry, failure, faults, refusals, lanes, count }: Reading, view: View): string | undefined {
  const hasInput = entry.input.length > 0;
  if (view === "records" || lanes.length > 0 || (hasInput && view !== "tokens")) return undefined;
  if (failure || faults.length > 0 || refusals.length > 0)
    return "There are no tokens. The notice by the input says why.";
  if (hasInput) return "The tokenizer has yet to be loaded.";
  return entry.id !== "" || count > 1
    ? "This record is empty."
    : "Type or paste something, or drop a file anywhere on the page.";
}

export const shownView = (reading: Reading, wanted: View): View =>
  viewsOf(reading).some(([name]) => name === wanted) ? wanted : "tokens";
