// All the records of a file or a paste: their titles, what each model makes of them, and which are listed.
import { computed, signal } from "@preact/signals";
import { reasonOf } from "../base/failure.js";
import { range } from "../base/spans.js";
import { counted } from "../base/wording.js";
import { type Choice, isAmong, keyOf, titleOf } from "../catalog/tokenizers.js";
import { saveFile, stemOf } from "../ui/save.js";
import { ask } from "../worker/client.js";
import type { Listing } from "../worker/contents.js";
import { countFlags } from "../worker/flags.js";
import type { Tally } from "../worker/types.js";
import { derived } from "./derived.js";
import { loadedKeys } from "./models.js";
import { currentReading } from "./reading.js";
import { type Filter, findRecords, stepAmong, unitedFlags } from "./search.js";
import { update, workspace } from "./workspace.js";

const query = computed(() => ((currentReading.value?.count ?? 0) > 1 ? currentReading.value?.query : undefined));
const sourceKey = computed(() => query.value?.source.key);
/** Stays the same while the text is edited. */
const place = computed(() => [currentReading.value?.tab, currentReading.value?.work.file?.id].join());

const listing = derived<Listing>(() => {
  const source = query.value?.source;
  return source && { key: source.key, run: () => ask("listRecords", source) };
});

export const survey = derived<Tally[], number>(() => {
  const current = query.value;
  if (!current) return undefined;
  return {
    key: JSON.stringify([current.source.key, current.choices, current.fixes, loadedKeys.value]),
    run: (report) => ask("survey", current, report),
    cancel: () => void ask("cancel", "survey"),
  };
});

const NOTHING: never[] = [];
const isEdited = computed(() => currentReading.value?.work.file === undefined);

/** Those of an edited text stand until the new ones come, so that typing does not make the list blink. */
export const titles = computed(() => {
  const { value, key } = listing.value;
  return value && (key === sourceKey.value || isEdited.value) ? value.titles : NOTHING;
});
export const lengths = computed(() => listing.value.value?.lengths);
export const tallies = computed(() => {
  const { value = NOTHING, isBusy } = survey.value;
  return isBusy && !(isEdited.value && value[0]?.flags.length === currentReading.value?.count) ? NOTHING : value;
});
export const flags = computed(() => unitedFlags(tallies.value));
export const flagCounts = computed(() => countFlags(flags.value));

const chosenFilter = signal<{ filter: Filter | undefined; place: string }>({ filter: undefined, place: "" });

export const search = computed(() => workspace.value.search);
/** It lapses with its file, and with its model. */
export const filter = computed(() => {
  const { filter: chosen, place: chosenAt } = chosenFilter.value;
  const hasModel = query.value?.choices.some((choice) => (chosen?.model ?? keyOf(choice)) === keyOf(choice));
  return chosenAt === place.value && hasModel ? chosen : undefined;
});
export const matches = computed(() => findRecords(titles.value, search.value, filter.value, tallies.value));

/** A download's progress, or what there is to say about the last one. */
export const exporting = signal<{ share: number } | { outcome: string } | undefined>(undefined);

export async function downloadAll(choice: Choice, what: "ids" | "notices"): Promise<void> {
  const current = query.value;
  if (!current || !isAmong(choice, current.choices)) return;
  const stem = stemOf(currentReading.value?.work.file?.name ?? "records");
  exporting.value = { share: 0 };
  try {
    const report = (share: number): void => void (exporting.value = { share });
    const { blob, refused } = await ask("exportRecords", { ...current, choices: [choice] }, what, report);
    saveFile(blob, "jsonl", stem, choice.source, what === "ids" ? "" : what);
    const outcome = `The ids leave out ${counted(refused, "record")} that ${titleOf(choice)} refuses. The notices say why.`;
    exporting.value = refused > 0 ? { outcome } : undefined;
  } catch (error) {
    exporting.value = { outcome: `The download failed: ${reasonOf(error)}.` };
  }
}

export function stepRecord(steps: number): void {
  const count = currentReading.value?.count ?? 0;
  // The buttons are there before the titles of a large file are.
  const among = titles.value.length === 0 ? range(0, count) : matches.value;
  const record = stepAmong(among, Math.min(workspace.value.record, count - 1), steps);
  if (record !== undefined) update({ record });
}

/** Sets the filter, and opens a record that passes it. */
export function openMatch(next: Filter | undefined): void {
  chosenFilter.value = { filter: next, place: place.value };
  const [first] = matches.value;
  if (first !== undefined && !matches.value.includes(workspace.value.record)) update({ record: first });
}
