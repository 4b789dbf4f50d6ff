// All that the page shows of the open record.
import type { Span } from "../base/spans.js";
import { isSequence, type Tab } from "../catalog/tabs.js";
import { holdsRecords } from "../work/pasted.js";
import { removeSpacing } from "../work/spacing.js";
import { openRecord } from "./contents.js";
import { encodersFor } from "./encoder.js";
import { laneOf } from "./lanes.js";
import { faultsOf, groupNotices } from "./notices.js";
import { type Scheme, schemesOf } from "./scheme.js";
import { mapRecords, type TextMap } from "./text-map.js";
import type { Contents, Entry, Lane, NoticeGroup, Query, Refusal, Source } from "./types.js";

export interface OpenRecord extends Omit<Contents, "entries"> {
  count: number;
  record: number;
  entry: Entry;
  /** What is wrong with it, whichever model reads it. */
  faults: NoticeGroup[];
  lanes: Lane[];
  refusals: Refusal[];
  /** Absent if the input is not in the editor. */
  textMap: TextMap | undefined;
  schemes: Scheme[];
}

function textMapOf(source: Source, { entries, failure }: Contents, record: number): TextMap | undefined {
  const { tab, content, verbatim } = source;
  if (typeof content !== "string" || tab === "expression" || failure) return undefined;
  const isStripped = isSequence(tab) && !verbatim && !holdsRecords(tab, content);
  return mapRecords(isStripped ? removeSpacing(content).blanked : content, entries, record);
}

/** In tagged text, only what some model reads as a molecule is drawn. */
function moleculesIn(tab: Tab, text: string, lanes: Lane[]): Span[] {
  if (tab === "molecule") return [{ start: 0, end: text.length }];
  const spans = lanes.flatMap(({ regions }) => regions).filter(({ entity }) => entity === "molecule");
  return [...new Map(spans.map(({ inside }) => [inside.start, inside])).values()].sort((a, b) => a.start - b.start);
}

export async function readRecord(query: Query): Promise<OpenRecord> {
  const { source } = query;
  const { contents, record, entry } = await openRecord(query);
  const { entries, ...facts } = contents;
  const { input } = entry;
  const outcomes: (Lane | Refusal)[] = [];
  for (const encoder of input.length > 0 ? await encodersFor(query) : []) outcomes.push(await laneOf(encoder, entry));
  const lanes = outcomes.filter((outcome) => "ids" in outcome);
  const text = typeof input === "string" ? input : "";
  return {
    ...facts,
    count: entries.length,
    record,
    entry,
    faults: groupNotices(faultsOf(entry, source.tab), input.length),
    lanes,
    refusals: outcomes.filter((outcome) => "isDoubt" in outcome),
    textMap: textMapOf(source, contents, record),
    schemes: lanes.length > 0 ? schemesOf(text, moleculesIn(source.tab, text, lanes)) : [],
  };
}
