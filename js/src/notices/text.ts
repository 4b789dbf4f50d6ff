import type { ExpressionInput } from "../base/types.js";
import { toText } from "../base/utf8.js";
import type { LongText } from "../engine/stream.js";

export type Source = LongText | ExpressionInput;

export const excerpt = (text: LongText, start: number, end: number): string =>
  typeof text === "string" ? text.slice(start, end) : toText(text.subarray(start, Math.min(end, text.length)));
