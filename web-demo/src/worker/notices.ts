import type { Notice, NoticeCode } from "scitok";
import { sentence } from "../base/wording.js";
import type { NoticeGroup } from "./types.js";

const PROBLEMS_KEPT = 1000;
const OVERVIEW_PARTS = 400;

export const isOverLimit = (code: NoticeCode): boolean => code === "too-long" || code === "truncated";

/** The input as a whole is not what the model takes. */
export const isMismatch = (code: NoticeCode): boolean => code === "wrong-length" || code === "wrong-unit";

const LOSSES = ["unknown", "dropped", "replaced", "out-of-range"] as const;
export type Loss = (typeof LOSSES)[number];
export const isLoss = (code: NoticeCode): code is Loss => LOSSES.some((loss) => loss === code);

function summarize(notices: [Notice, ...Notice[]], length: number): NoticeGroup {
  const spans = new Uint32Array(2 * notices.length);
  const overview = new Uint8Array(OVERVIEW_PARTS);
  const scale = OVERVIEW_PARTS / length;
  notices.forEach(({ start, end }, index) => {
    spans[2 * index] = start;
    spans[2 * index + 1] = end;
    const first = Math.min(Math.floor(start * scale), OVERVIEW_PARTS - 1);
    overview.fill(1, first, Math.max(first + 1, Math.ceil(end * scale)));
  });
  const problems = notices
    .slice(0, PROBLEMS_KEPT)
    .map(({ problem, advice, fix }) => sentence(advice && !fix ? `${problem}; ${advice}` : problem));
  return { code: notices[0].code, fix: notices[0].fix, spans, problems, overview };
}

export function groupNotices(notices: Notice[], length: number): NoticeGroup[] {
  const groups = new Map<string, [Notice, ...Notice[]]>();
  for (const notice of notices) {
    const key = notice.code + Object.keys(notice.fix ?? {}).join();
    const group = groups.get(key);
    if (group) group.push(notice);
    else groups.set(key, [notice]);
  }
  return Array.from(groups.values(), (group) => summarize(group, length));
}

/** How many positions are lost in each way. */
export function countLosses(notices: Notice[]): Partial<Record<Loss, number>> {
  const counts: Partial<Record<Loss, number>> = {};
  for (const { code, start, end } of notices) if (isLoss(code)) counts[code] = (counts[code] ?? 0) + end - start;
  return counts;
}
