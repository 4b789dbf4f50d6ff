// Cuts an input into windows that overlap by half, and gives each token to the one in which it is most central.
import type { ExpressionInput, TextInput, Tokenizer } from "../base/types.js";
import { at } from "../engine/protocol.js";
import { canClean } from "../notices/meanings.js";
import { frameFor } from "../tokenizer/request.js";
import type { Runner } from "../tokenizer/runner.js";
import { encodeWindows } from "../tokenizer/windows.js";
import type { RunOptions } from "./run.js";

export type Input = TextInput | ExpressionInput;

/** A window, with the indices of the tokens that it answers for. */
export interface Window {
  ids: Int32Array;
  offsets: Uint32Array;
  own: number[];
}

const NO_LIMIT = 2 ** 31 - 1;

export function windowsOf(runner: Runner, input: Input, options: RunOptions<unknown>): Window[] {
  const maxLength = Math.min(options.maxLength ?? runner.model.maxLength, NO_LIMIT);
  const stride = Math.max(0, (maxLength - frameFor(runner.model, options).size) >> 1);
  const windows = [...encodeWindows(runner, input, { ...options, maxLength, stride, offsets: true })];

  // Twice the middle of what a window shares with the one before it.
  const border = (index: number): number =>
    (windows[index]?.start ?? Infinity) + (windows[index - 1]?.end ?? -Infinity);
  return windows.map(({ ids, offsets = new Uint32Array() }, index) => {
    const [from, to] = [border(index), border(index + 1)];
    const own = [...ids.keys()].filter((token) => {
      const [start, end] = [at(offsets, 2 * token), at(offsets, 2 * token + 1)];
      return start < end && from <= start + end && start + end < to;
    });
    return { ids, offsets, own };
  });
}

/**
 * Numbers the letters of an input: `rows` has each position's number, or -1. In a sequence, white space is no
 * letter, and nor is a digit or a stop that `clean` dropped.
 */
export function numberLetters(
  tokenizer: Tokenizer,
  input: Input,
  windows: readonly Window[],
): { rows: Int32Array; count: number } {
  const isCovered = new Uint8Array(input.length);
  for (const { own, offsets } of windows)
    for (const token of own) isCovered.fill(1, offsets[2 * token], offsets[2 * token + 1]);
  const isSequence = canClean(tokenizer.kind);
  let count = 0;
  const rows = new Int32Array(input.length).map((_, position) => {
    const character = typeof input === "string" ? input.charAt(position) : String.fromCharCode(at(input, position));
    return !isSequence || (isCovered[position] ? /\S/ : /[a-z]/i).test(character) ? count++ : -1;
  });
  return { rows, count };
}
