import { checkSmiles } from "scitok/io";
import { sentence } from "../base/wording.js";
import type { Tab } from "../catalog/tabs.js";
import type { Entry, Finding, NoticeGroup } from "./types.js";

const PROBLEMS_KEPT = 1000;
const OVERVIEW_PARTS = 400;

function summarize(notices: [Finding, ...Finding[]], length: number): NoticeGroup {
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
  const [{ code, cause, fix }] = notices;
  return { code, ...(cause && { cause }), ...(fix && { fix }), spans, problems, overview };
}

export function groupNotices(notices: Finding[], length: number): NoticeGroup[] {
  const groups = new Map<string, [Finding, ...Finding[]]>();
  for (const notice of notices) {
    const key = notice.code + Object.keys(notice.fix ?? {}).join();
    const group = groups.get(key);
    if (group) group.push(notice);
    else groups.set(key, [notice]);
  }
  return Array.from(groups.values(), (group) => summarize(group, length));
}

/** What is wrong with a record, whichever model reads it. */
export function faultsOf({ input, problem }: Entry, tab: Tab): Finding[] {
  if (problem !== undefined) return [{ code: "not-read", start: 0, end: 0, problem }];
  const { fault } = tab === "molecule" && input !== "" ? checkSmiles(input as string) : {};
  return fault ? [{ ...fault, code: "invalid-smiles", problem: fault.message }] : [];
}
