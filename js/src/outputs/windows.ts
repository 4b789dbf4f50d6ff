// Cuts an input into windows that overlap by half, and gives each token to the one in which it is most central.
import type { ExpressionInput, TextInput, Tokenizer } from "../base/types.js";
import { canClean } from "../notices/meanings.js";
import { frameFor } from "../tokenizer/request.js";
import type { Runner } from "../tokenizer/runner.js";
import { encodeWindows } from "../tokenizer/windows.js";
import type { RunOptions } from "./run.js";

export type Input = TextInput | ExpressionInput;

/** A window answers for its tokens from `first` to `end`. */
export interface Window {
  ids: Int32Array;
  offsets: Uint32Array;
  first: number;
  end: number;
}

const NO_LIMIT = 2 ** 31 - 1;

export function windowsOf(runner: Runner, input: Input, options: RunOptions<unknown>): Window[] {
  const maxLength = Math.min(options.maxLength ?? runner.model.maxLength, NO_LIMIT);
  const { opening, closing } = frameFor(runner.model, options);
  const stride = Math.max(0, (maxLength - opening - closing) >> 1);
  const windows = [...encodeWindows(runner, input, { ...options, maxLength, stride, offsets: true })];
  return windows.map(({ ids, offsets = new Uint32Array() }, index) => ({
    ids,
    offsets,
    first: opening + (index > 0 ? Math.floor(stride / 2) : 0),
    end: ids.length - closing - (index < windows.length - 1 ? Math.ceil(stride / 2) : 0),
  }));
}

const isLetter = (code: number): boolean => (code | 32) >= 97 && (code | 32) <= 122;

/**
 * Numbers the letters of an input: `rows` has each position's number, or -1. In a sequence, white space is no
 * letter, and nor is a digit or a stop that `clean` dropped.
 */
export function numberLetters(
  { kind }: Tokenizer,
  input: Input,
  windows: readonly Window[],
): { rows: Int32Array; count: number } {
  const isCovered = new Uint8Array(input.length);
  for (const { offsets, first, end } of windows)
    for (let token = first; token < end; token++) isCovered.fill(1, offsets[2 * token], offsets[2 * token + 1]);
  const isSequence = canClean(kind);
  let count = 0;
  const rows = new Int32Array(input.length).map((_, position) => {
    const code = typeof input === "string" ? input.charCodeAt(position) : (input[position] as number);
    return !isSequence || isLetter(code) || (isCovered[position] && code > 32) ? count++ : -1;
  });
  return { rows, count };
}
