// All that the page shows of the open record.
import { atomOffsets } from "scitok";
import { isSequence, type Tab } from "../catalog/tabs.js";
import { preset } from "../catalog/tokenizers.js";
import { failureOf, reasonOf } from "../base/failure.js";
import { holdsRecords } from "../work/pasted.js";
import { removeSpacing } from "../work/spacing.js";
import { type TagFault, tagFaults, taggedRegions } from "./tags.js";
import { mapRecords, offsetsOf, type TextMap } from "./text-map.js";
import { MAX_DRAWINGS } from "../base/limits.js";
import { type Scheme, schemeOf } from "./scheme.js";
import type { Span } from "../base/spans.js";
import { openRecord } from "./contents.js";
import { encodersFor } from "./encoder.js";
import { laneOf } from "./lanes.js";
import { tokenizerFor } from "./models.js";
import type { Contents, Entry, Lane, Query, Refusal, Source } from "./types.js";

export interface OpenRecord extends Omit<Contents, "entries"> {
  count: number;
  record: number;
  entry: Entry;
  lanes: Lane[];
  refusals: Refusal[];
  /** Absent if the input is not in the editor. */
  textMap: TextMap | undefined;
  tagFaults: TagFault[];
  schemes: (Scheme | { failure: string })[];
}

function textMapOf({ tab, content, keepsSpacing }: Source, contents: Contents, record: number): TextMap | undefined {
  if (typeof content !== "string" || tab === "expression" || contents.failure) return undefined;
  if (holdsRecords(tab, content)) return mapRecords(content, contents.entries, record, contents.foldsCase === true);
  const { sequence, blanked } =
    isSequence(tab) && !keepsSpacing ? removeSpacing(content) : { sequence: content, blanked: content };
  return { offsets: offsetsOf(sequence, blanked), recordStarts: [0] };
}

function moleculesIn(tab: Tab, text: string): Span[] {
  if (tab === "molecule") return [{ start: 0, end: text.length }];
  const regions = tab === "text" ? taggedRegions(text).filter(({ entity }) => entity === "molecule") : [];
  return regions.slice(0, MAX_DRAWINGS).map(({ inside }) => inside);
}

function schemesIn(tab: Tab, text: string): OpenRecord["schemes"] {
  return moleculesIn(tab, text).map((span) => {
    try {
      return schemeOf(text, span, atomOffsets);
    } catch (error) {
      return { failure: reasonOf(error) };
    }
  });
}

async function tagFaultsIn(text: string): Promise<TagFault[]> {
  const tags = await tokenizerFor(preset("tagged-text"));
  return tagFaults(text, (tag) => tags?.tokenToId(tag) !== undefined);
}

export async function readRecord(query: Query): Promise<OpenRecord> {
  const { source, choices, fixes } = query;
  const { contents, record, entry } = await openRecord(query);
  const { entries, ...facts } = contents;
  const lanes: Lane[] = [];
  const refusals: Refusal[] = [];
  for (const encoder of entry.input.length > 0 ? await encodersFor(choices, fixes, contents) : []) {
    try {
      lanes.push(laneOf(encoder, entry.input));
    } catch (error) {
      refusals.push({ slot: encoder.slot, choice: encoder.choice, failure: failureOf(error) });
    }
  }
  const text = typeof entry.input === "string" ? entry.input : "";
  return {
    ...facts,
    count: entries.length,
    record,
    entry,
    lanes,
    refusals,
    textMap: textMapOf(source, contents, record),
    tagFaults: source.tab === "text" ? await tagFaultsIn(text) : [],
    schemes: lanes.length > 0 ? schemesIn(source.tab, text) : [],
  };
}
