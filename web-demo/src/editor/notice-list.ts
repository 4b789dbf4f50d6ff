// Everything that the user should know about the open record, in the order in which it is shown.
import type { NoticeFix } from "scitok";
import { countOf, type Span, spanAt } from "../base/spans.js";
import { capitalized, counted, placeOf, sentence } from "../base/wording.js";
import type { Reading } from "../state/reading.js";
import type { Lane, NoticeGroup, Refusal } from "../worker/types.js";

export interface ListedNotice {
  /** Stays the same while the text is edited. */
  key: string;
  heading: string;
  models: Pick<Lane, "slot" | "choice">[];
  /** How many places it has. */
  count: number;
  textAt: (index: number) => string;
  spanAt: (index: number) => Span;
  /** Where its places can be shown. */
  showsIn?: "tokens" | "text" | undefined;
  fix?: NoticeFix | undefined;
  /** Whether the model would give ids if the input were read as typed. */
  isDoubt?: boolean;
  names?: string[];
}

const HEADINGS: Record<string, string> = {
  "extra-special": "Extra special token",
  "invalid-smiles": "Not valid",
  refused: "Cannot be tokenized",
  truncated: "Cut",
};

export const FIX_LABELS = { truncation: "Cut to the limit", unit: "Read as TPM", clean: "Clean the sequence" };

/** A place of more than this many positions is shown by its start. */
const WIDEST_SPOT = 100;

function ofGroup({ code, cause, fix, spans, problems }: NoticeGroup, model?: Lane | Refusal): ListedNotice {
  return {
    key: [model?.slot, code, ...Object.keys(fix ?? {})].join(),
    heading: HEADINGS[code] ?? capitalized(code.replaceAll("-", " ")),
    models: model ? [model] : [],
    count: countOf(spans),
    textAt: (index) => problems[index] ?? sentence(placeOf(spanAt(spans, index))),
    spanAt(index) {
      const { start, end } = spanAt(spans, index);
      return { start, end: cause === "length" || end - start > WIDEST_SPOT ? start + 1 : end };
    },
    fix,
  };
}

function ofGenes({ genes }: Reading, key: "missing" | "repeated", fate: string): ListedNotice[] {
  const positions = genes?.[key] ?? [];
  const names = positions.map((position) => genes?.names[position] ?? "");
  const textAt = (index: number): string => `${names[index]} ${fate}.`;
  const spanOf = (index: number): Span => ({ start: positions[index] ?? 0, end: (positions[index] ?? 0) + 1 });
  return names.length > 0
    ? [
        {
          key,
          models: [],
          heading: counted(names.length, `${key} gene`),
          count: names.length,
          textAt,
          spanAt: spanOf,
          names,
        },
      ]
    : [];
}

/** What several models say alike is listed once. */
function joined(notices: ListedNotice[]): ListedNotice[] {
  const byGist = new Map<string, ListedNotice>();
  for (const notice of notices) {
    const gist = JSON.stringify([notice.heading, notice.count, notice.textAt(0), notice.fix]);
    const first = byGist.get(gist);
    byGist.set(gist, first ? { ...first, models: [...first.models, ...notice.models] } : notice);
  }
  return [...byGist.values()];
}

export function listNotices(reading: Reading): ListedNotice[] {
  const { faults, refusals, lanes, textMap } = reading;
  const ofRefusal = (refusal: Refusal): ListedNotice[] =>
    refusal.notices.map((group) => ({
      ...ofGroup(group, refusal),
      isDoubt: refusal.isDoubt,
      showsIn: textMap && "text",
    }));
  const among = (notice: ListedNotice): ListedNotice => ({
    ...notice,
    showsIn: lanes.length > 0 ? "tokens" : undefined,
  });
  return joined([
    ...faults.map((group) => among(ofGroup(group))),
    ...refusals.flatMap(ofRefusal),
    ...ofGenes(reading, "missing", "is on the list but not in the table, so its value is 0").map(among),
    ...ofGenes(reading, "repeated", "is in the table more than once").map(among),
    ...lanes.flatMap((lane) => lane.notices.map((group) => among(ofGroup(group, lane)))),
  ]);
}
