import type { Span } from "./spans.js";

const NUMBER = new Intl.NumberFormat("en");
const SIGNIFICANT = new Intl.NumberFormat("en", { maximumSignificantDigits: 4 });
const PERCENT = new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 2 });

export const grouped = (number: number): string => NUMBER.format(number);
export const rounded = (number: number): string => SIGNIFICANT.format(number);
export const percent = (share: number): string => PERCENT.format(share);
export const counted = (count: number, noun: string): string => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
export const shortened = (text: string, limit: number): string =>
  text.length > limit ? `${text.slice(0, limit - 1)}…` : text;

/** Counts from 1, as a sequence viewer does. */
export function placeOf({ start, end }: Span): string {
  if (start === end) return start === 0 ? "at the start" : `after position ${grouped(start)}`;
  return end - start > 1 ? `positions ${grouped(start + 1)} to ${grouped(end)}` : `position ${grouped(end)}`;
}

const SIGNS: Record<string, string> = { " ": "·", "\n": "↵", "\t": "→" };

/** Gives a sign to each character that would be invisible, or would reorder its neighbours. */
export const visible = (text: string): string =>
  text.replace(/[\s\p{Cc}\p{Cf}]/gu, (character) => SIGNS[character] ?? "¤");

export const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
/** The name of a file or of a repository keeps its case. */
export const sentence = (text: string): string =>
  text.replace(/^[a-z-]+(?=[ ,:])/, capitalized) + (/[.?]$/.test(text) ? "" : ".");

const LIST = new Intl.ListFormat("en-GB");
export const listed = (items: readonly string[]): string => LIST.format(items);

/** Finds what was typed, in any letter case. */
export const patternFor = (typed: string): RegExp => new RegExp(typed.replace(/\W/g, "\\$&"), "i");
