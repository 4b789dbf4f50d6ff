import type { ExpressionInput } from "../base/types.js";
import { toText } from "../base/utf8.js";
import type { LongText } from "../engine/stream.js";

export type AnyInput = LongText | ExpressionInput;

export const excerpt = (text: LongText, start: number, end: number): string =>
  typeof text === "string"
    ? text.slice(Math.max(0, start), end)
    : toText(text.subarray(Math.max(0, start), Math.min(end, text.length)));

/** A range of a text, in strings of bounded size. */
export function* partsOf(text: LongText, start: number, end: number): Generator<string> {
  const step = 2 ** 20;
  for (let from = start; from < end; from += step) yield excerpt(text, from, Math.min(end, from + step));
}

/** The first character in a range that matches. */
export function findIn(text: LongText, start: number, end: number, character: RegExp): string | undefined {
  for (const part of partsOf(text, start, end)) {
    const found = character.exec(part);
    if (found) return found[0];
  }
  return undefined;
}

/** Whether a range repeats one ASCII character. */
export function isRun(text: LongText, start: number, end: number): boolean {
  const first = excerpt(text, start, start + 1);
  for (const part of partsOf(text, start, end)) if (part !== first.repeat(part.length)) return false;
  return first < "\x80";
}
