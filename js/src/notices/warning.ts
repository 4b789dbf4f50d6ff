import type { Notice } from "../base/types.js";
import { grouped } from "../base/wording.js";
import type { NoticeList } from "./list.js";
import { isLoss } from "./meanings.js";

/** What is replaced is still read as something, and a genome's gaps would warn each time. */
export const isUnseen = (code: Notice["code"]): boolean => code !== "replaced" && isLoss(code);

export const isMuchLost = (lost: number, length: number): boolean => 10 * lost > length;

/**
 * A warning if the model cannot see over a tenth of a row's input, less what truncation cut. With an `estimate` of
 * what is lost, the notices need only be those of its start.
 */
export function warningFor(
  notices: NoticeList,
  row: number,
  length: number,
  place: string,
  estimate?: number,
): Notice | undefined {
  const [from, to] = notices.rangeOf(row);
  const sizeOf = notices.sizes(from, to);
  const lost = sizeOf(isUnseen);
  length -= sizeOf((code) => code === "truncated");
  if (lost === 0 || !isMuchLost(estimate ?? lost, length)) return undefined;
  const first = notices.get(notices.find(isUnseen, from));
  const share = `${estimate ? "about " : ""}${grouped(Math.min(estimate ?? lost, length))} of ${grouped(length)}`;
  const lead = `${place}${share} ${first.code === "out-of-range" ? "ids are out of range" : "characters are unknown or dropped"}; `;
  return { ...first, problem: lead + first.problem, message: lead + first.message };
}
