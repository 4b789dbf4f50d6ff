// Text for people to read.
import { remedyOf, wording } from "../io/index.js";
import { type Notice, type OptionMention, type Phrase, ScitokError } from "../slim.js";

export const { counted, grouped, messageOf, nearest, quoted } = wording;

/** The command line is at fault, and not a file. */
export function wrongUsage(problem: string): never {
  throw new ScitokError("invalid-argument", problem);
}

/** Spells out control characters, so that nothing from a file can steer the terminal. */
export const printable = (text: string): string =>
  text.replace(
    /[\p{Cc}\p{Bidi_Control}]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

/** Writes a line to standard error. */
export function tell(line: string): void {
  process.stderr.write(`${printable(line)}\n`);
}

/** Pads the cells into columns. Those whose indices are in `right` are aligned to the right. */
export function aligned(rows: readonly (readonly string[])[], right: readonly number[] = []): string[] {
  const widths = rows[0]?.map((_, i) => Math.max(...rows.map((row) => row[i]?.length ?? 0))) ?? [];
  const pad = (cell: string, i: number): string => cell[right.includes(i) ? "padStart" : "padEnd"](widths[i] ?? 0);
  return rows.map((row) => row.map(pad).join("  ").trimEnd());
}

/** The options whose flag is not their name with hyphens. */
const RENAMED: Readonly<Record<string, string>> = {
  encodeWindows: "--windows",
  format: "--input-format",
  header: "--no-header",
  onNotice: "--notices",
  pair: "--pair-column",
  truncation: "--max-length",
};

export function flagFor({ option, value }: OptionMention): string {
  // A position is given from 1 already, and the command has no use for it from 0.
  if (option === "offset") return "";
  const flag = RENAMED[option] ?? `--${option.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
  return value === undefined || typeof value === "boolean" ? flag : `${flag} ${value}`;
}

const isForCodeOnly = (part: Phrase[number]): boolean => typeof part !== "string" && part.option === "mask";

/** The library names its options. Here they are flags. */
export function errorInFlags(
  { problem, advice }: { problem: Phrase | string; advice: Phrase },
  name = flagFor,
): string {
  const remedy = advice.length === 0 || advice.some(isForCodeOnly) ? [] : ["; ", ...advice];
  return wording.textOf([problem, remedy].flat(), name);
}

export const noticeInFlags = (notice: Notice): string =>
  notice.fix?.truncation
    ? `${notice.problem}. Pass --max-length to cut it, or --windows`
    : errorInFlags({ problem: notice.problem, advice: remedyOf(notice) ?? [] });
