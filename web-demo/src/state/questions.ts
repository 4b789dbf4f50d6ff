// The questions that are asked of the open record: which model suits it, and what a change does to it.
import { candidatesFor } from "../work/offers.js";
import { ask } from "../worker/client.js";
import type { Change, Comparison } from "../worker/comparison.js";
import type { Score } from "../worker/scores.js";
import { derived } from "./derived.js";
import { addedModels, loadedKeys, restoreModels } from "./models.js";
import { currentReading } from "./reading.js";
import { workspace } from "./workspace.js";

export const scores = derived<Score[], Score[]>(() => {
  const query = currentReading.value?.query;
  if (!query) return undefined;
  const { source, record, fixes } = query;
  const choices = candidatesFor(source.tab, query.choices, addedModels.value);
  return {
    key: JSON.stringify([source.key, record, choices, fixes, loadedKeys.value]),
    run(report) {
      restoreModels(choices);
      return ask("scoreModels", { ...query, choices }, report);
    },
    cancel: () => void ask("cancel", "scores"),
  };
});

export const comparisons = derived<Comparison[]>(() => {
  const query = currentReading.value?.query;
  const { variant, alleleLength: length, pinned } = workspace.value;
  const change: Change | undefined = variant.trim()
    ? { variant, length }
    : pinned === undefined
      ? undefined
      : { pinned };
  if (!query || !change) return undefined;
  const { source, record, choices, fixes } = query;
  return {
    key: JSON.stringify([source.key, record, choices, fixes, loadedKeys.value, change]),
    run: () => ask("compare", query, change),
  };
});
