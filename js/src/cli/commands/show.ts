import { isatty } from "node:tty";
import { type Inspection, ScitokError } from "../../slim.js";
import type { Command } from "../arguments.js";
import { MODEL_FLAGS } from "../flags.js";
import { openModel } from "../model.js";
import { print } from "../output/sink.js";
import { counted, grouped, noticeInFlags, printable, quoted, wrongUsage } from "../terminal.js";

const MAX_SHOWN_BYTES = 2 ** 20;

// Select Graphic Rendition codes: black on cyan, green, yellow and magenta in turn; white on red; dim.
const PALETTE = ["30;46", "30;42", "30;43", "30;45"];
const LOSSY = "97;41";
const QUIET = "2";

function hasColours(): boolean {
  const { FORCE_COLOR } = process.env;
  return FORCE_COLOR === undefined
    ? process.stdout.isTTY && process.stdout.hasColors()
    : !/^(0|false)$/.test(FORCE_COLOR);
}

/** In a terminal's cells: marks take none, and East Asian characters and emoji two. */
const widthOf = (text: string): number =>
  text
    .replace(/\p{M}|\u200d/gu, "")
    .replace(/[\p{sc=Han}\p{sc=Hangul}\u3000-\u30ff\uff01-\uff60\p{Emoji_Presentation}]/gu, "..")
    .replace(/./gu, ".").length;

async function sequenceOf(operands: readonly string[]): Promise<string> {
  const [given = "-", extra] = operands;
  if (extra !== undefined) wrongUsage("show takes one sequence; put it in quotes if it has spaces");
  if (given !== "-") return given;
  if (operands.length === 0 && isatty(0)) wrongUsage("give a sequence, or pipe one in");
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    if ((size += chunk.length) > MAX_SHOWN_BYTES)
      throw new ScitokError("limit", `show takes at most ${grouped(MAX_SHOWN_BYTES)} bytes; use stats for a file`);
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks)).replace(/\r?\n$/, "");
}

const valuesOf = (text: string): number[] =>
  text
    .split(/[\s,]+/)
    .filter(Boolean)
    .map((word) =>
      Number.isNaN(Number(word)) && word !== "NaN"
        ? wrongUsage(`${quoted(word)} is not a number; this model takes values such as 0,1.5,3`)
        : Number(word),
    );

/** Pairs of lines, tokens over ids, that fit the width. */
function layOut({ ids, tokens, offsets, notices }: Inspection, length: number, width: number): string[] {
  const isLost = new Uint8Array(length);
  for (const { code, start, end } of notices)
    if (code === "unknown" || code === "replaced" || code === "out-of-range") isLost.fill(1, start, end);
  const paint = hasColours() ? (text: string, style: string) => `\x1b[${style}m${text}\x1b[0m` : (text: string) => text;

  const lines: string[] = [];
  let [top, bottom, used] = [[] as string[], [] as string[], 0];
  const endRow = (): void => {
    lines.push(top.join(" ").trimEnd(), bottom.join(" ").trimEnd(), "");
    [top, bottom, used] = [[], [], 0];
  };
  tokens.forEach((token, i) => {
    const [text, id] = [token.trim() === token ? printable(token) : printable(JSON.stringify(token)), String(ids[i])];
    const cell = Math.max(widthOf(text), id.length);
    if (used > 0 && used + cell > width) endRow();
    const [start = 0, end] = offsets.subarray(2 * i, 2 * i + 2);
    const style = start === end ? QUIET : isLost[start] ? LOSSY : (PALETTE[i % PALETTE.length] ?? QUIET);
    top.push(paint(text + " ".repeat(cell - widthOf(text)), style));
    bottom.push(id.padEnd(cell));
    used += cell + 1;
  });
  if (used > 0) endRow();
  return lines;
}

export const show: Command = {
  summary: "Print a sequence's tokens over their ids",
  usage: "--model NAME [OPTION...] SEQUENCE",
  flags: [...MODEL_FLAGS, "max-length", "strict", "clean", "unit"],
  details: [
    "With no SEQUENCE, or with -, it reads standard input. Expression values are separated by commas or spaces.",
    "A terminal gets colours unless NO_COLOR is set, and a pipe gets them if FORCE_COLOR is.",
  ],

  async run({ flags, operands }) {
    const { strict, clean } = flags;
    if (flags.unit === "counts" || flags.unit === "fpkm")
      wrongUsage(`--unit ${flags.unit} is for files, which have all genes and their lengths`);
    const unit = flags.unit === "tpm" ? flags.unit : undefined;
    const { tokenizer } = await openModel(flags);
    const text = await sequenceOf(operands);
    const input = tokenizer.kind === "expression" ? valuesOf(text) : text;
    const inspection = tokenizer.inspect(input, { strict, clean, unit, maxLength: flags["max-length"] });
    await print([
      ...layOut(inspection, input.length, process.stdout.columns || 80),
      counted(inspection.ids.length, "token"),
      ...inspection.notices.map((notice) => printable(`${notice.code}: ${noticeInFlags(notice)}`)),
    ]);
  },
};
