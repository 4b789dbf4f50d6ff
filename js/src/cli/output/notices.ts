import type { Notice } from "../../base/types.js";
import { grouped } from "../../base/wording.js";
import { noticeInFlags } from "../terminal.js";
import type { RecordInfo } from "../tokenizing/records.js";

/** A line of the file that `--notices` names. Like the output's, its positions are in the whole record. */
export function noticeLine(notice: Notice, { id, start: from, end: to = 0 }: RecordInfo): string {
  const { code, start, end, pair } = notice;
  const window = from === undefined ? "" : `in the window of positions ${grouped(from + 1)} to ${grouped(to)}: `;
  const message = window + noticeInFlags(notice);
  return `${JSON.stringify({ id, code, start: start + (from ?? 0), end: end + (from ?? 0), message, pair })}\n`;
}
