// Everything that the user should know about the open record, in the order in which it is shown.
import type { NoticeCode } from "scitok";
import { isSequence } from "../catalog/tabs.js";
import { inSentence } from "../base/failure.js";
import { countOf, type Span, spanAt } from "../base/spans.js";
import type { Reading } from "../state/reading.js";
import { capitalized, counted, placeOf, sentence } from "../base/wording.js";
import { isMismatch, isOverLimit } from "../worker/notices.js";
import type { Fixes, Lane, NoticeGroup, Refusal } from "../worker/types.js";

export interface ListedNotice {
  /** Stays the same while the text is edited. */
  key: string;
  heading: string;
  model?: Pick<Lane, "slot" | "choice">;
  /** How many places it has. With none, `textAt(0)` is its text. */
  count: number;
  textAt: (index: number) => string;
  spanAt?: (index: number) => Span;
  /** Whether the place is best shown in the editor, as there may be no token for it. */
  isInText?: boolean;
  fix?: { label: string; fixes: Fixes } | undefined;
  names?: string[];
}

const HEADINGS: Partial<Record<NoticeCode, string>> = { "extra-special": "Extra special token", truncated: "Cut" };

function buttonFor(fixes: Fixes | undefined, { tab }: Reading): ListedNotice["fix"] {
  if (fixes?.truncation) return { label: "Cut to the limit", fixes };
  if (fixes?.unit) return { label: "Read as TPM", fixes };
  // Only these tabs have the box that turns it off again.
  return fixes?.clean && isSequence(tab) ? { label: "Clean the sequence", fixes } : undefined;
}

function ofGroup(reading: Reading, lane: Lane, { code, fix, spans, problems }: NoticeGroup): ListedNotice {
  return {
    key: [lane.slot, code, ...Object.keys(fix ?? {})].join(),
    heading: HEADINGS[code] ?? capitalized(code.replaceAll("-", " ")),
    model: lane,
    count: countOf(spans),
    textAt: (index) => problems[index] ?? sentence(placeOf(spanAt(spans, index))),
    spanAt(index) {
      const { start, end } = spanAt(spans, index);
      const isWide = isOverLimit(code) || isMismatch(code);
      return { start, end: isWide ? start + 1 : end };
    },
    fix: buttonFor(fix, reading),
  };
}

function ofRefusal({ entry, textMap }: Reading, refusal: Refusal): ListedNotice {
  const { offset } = refusal.failure;
  const notice = { key: `${refusal.slot} refusal`, heading: "Cannot be tokenized", model: refusal };
  const textAt = (): string => inSentence(refusal.failure);
  if (offset === undefined || !textMap) return { ...notice, count: 0, textAt };
  const tag = /^<\/?\w+>/.exec((entry.input as string).slice(offset, offset + 40))?.[0];
  const span = { start: offset, end: offset + (tag?.length ?? 1) };
  return { ...notice, count: 1, textAt, spanAt: () => span, isInText: true };
}

function ofTags({ tagFaults, textMap }: Reading): ListedNotice[] {
  const at = (index: number): Reading["tagFaults"][number] => tagFaults[index] ?? { start: 0, end: 0, problem: "" };
  const textAt = (index: number): string => `${capitalized(placeOf(at(index)))}: ${at(index).problem}.`;
  const notice = { key: "tags", heading: "Tags", count: tagFaults.length, textAt, isInText: textMap !== undefined };
  return tagFaults.length > 0
    ? [{ ...notice, spanAt: (index) => ({ start: at(index).start, end: at(index).end }) }]
    : [];
}

function ofGenes({ genes }: Reading, key: "missing" | "repeated", fate: string): ListedNotice[] {
  const positions = genes?.[key] ?? [];
  const names = positions.map((position) => genes?.names[position] ?? "");
  const textAt = (index: number): string => `${names[index]} ${fate}.`;
  const spanOf = (index: number): Span => ({ start: positions[index] ?? 0, end: (positions[index] ?? 0) + 1 });
  return names.length > 0
    ? [{ key, heading: counted(names.length, `${key} gene`), count: names.length, textAt, spanAt: spanOf, names }]
    : [];
}

export function listNotices(reading: Reading): ListedNotice[] {
  const { entry, refusals, lanes } = reading;
  const { problem } = entry;
  return [
    ...(problem === undefined ? [] : [{ key: "record", heading: "Not valid", count: 0, textAt: () => problem }]),
    ...ofGenes(reading, "missing", "is on the list but not in the table, so its value is 0"),
    ...ofGenes(reading, "repeated", "is in the table more than once, and its first row counts"),
    ...ofTags(reading),
    ...refusals.map((refusal) => ofRefusal(reading, refusal)),
    ...lanes.flatMap((lane) => lane.notices.map((group) => ofGroup(reading, lane, group))),
  ];
}
