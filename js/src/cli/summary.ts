// A stream's summary, in words.
import { recordName, type Schema, type Summary, type SummaryNote } from "../io/index.js";
import { counted, errorInFlags, grouped, noticeInFlags } from "./terminal.js";

const noteLine = ({ file, problem, advice }: SummaryNote): string =>
  errorInFlags({ problem: file === undefined ? problem : `${file}: ${problem}`, advice });

/** Which columns of each table were taken. */
export const columnLines = ({ notes }: Summary): string[] =>
  notes.filter(({ code }) => code === "columns").map(noteLine);

export const noteLines = ({ notes }: Summary): string[] => notes.filter(({ code }) => code !== "columns").map(noteLine);

export function noticeLines({ empty, notices }: Summary, { kind, noun }: Schema): string[] {
  const unit = kind === "expression" ? "value" : "character";
  return [
    ...(empty.first
      ? [`empty: ${counted(empty.count, noun)}`, `  first in ${recordName(empty.first)}: it has no sequence`]
      : []),
    ...notices.flatMap(({ code, records, places, first }) => [
      `${code}: ${places === undefined ? "" : `${counted(places, unit)} in `}${counted(records, noun)}`,
      `  first in ${recordName(first.record)}: ${noticeInFlags(first.notice)}`,
    ]),
  ];
}

export function summaryLines(summary: Summary, schema: Schema): string[] {
  const { records, rows, tokens, skipped, splits } = summary;
  const { noun, head, content } = schema;
  const notes = [
    ...noteLines(summary),
    ...(skipped > 0 ? [`skipped: ${counted(skipped, noun)}, as --skip-lossy asks`] : []),
    ...noticeLines(summary, schema),
  ];
  const hasTokens = content === "ids";
  const counts = [
    counted(records, noun === "window" ? "record" : noun),
    ...(hasTokens && head.includes("start")
      ? [counted(rows, "window")]
      : hasTokens && head.includes("strand")
        ? [counted(rows, "row")]
        : []),
    ...(hasTokens ? [counted(tokens, "token")] : []),
    ...(notes.length > 0 ? [] : ["no notices"]),
  ];
  const ofSplits = Object.entries(splits ?? {}).map(([split, count]) => `${split} ${grouped(count)}`);
  return [
    ...columnLines(summary),
    counts.join(", "),
    ...(splits ? [`rows by split: ${ofSplits.join(", ")}`] : []),
    ...notes,
  ];
}
