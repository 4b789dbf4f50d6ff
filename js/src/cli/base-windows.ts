// --window-bases, --step-bases and --max-n: windows by position in the input, each tokenized on its own.
import { invalidArgument } from "../base/checks.js";
import { inGroups } from "../io/reference/groups.js";
import type { Kind } from "../base/types.js";
import { counted, quoted } from "../base/wording.js";
import { countOf, type Flags } from "./arguments.js";

interface Stretch {
  content: string;
  start?: number;
  end?: number;
}

function fractionOf(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  const fraction = text.trim() === "" ? NaN : Number(text);
  return fraction >= 0 && fraction <= 1
    ? fraction
    : invalidArgument(`--max-n must be a number from 0 to 1, not ${quoted(text)}`);
}

function shareOfN(bases: string): number {
  let count = 0;
  for (let i = 0; i < bases.length; i++) count += Number((bases.charCodeAt(i) | 0x20) === 0x6e);
  return count / Math.max(1, bases.length);
}

/** The last is the first that reaches the end, and may be shorter. */
function* windowsOf<Item extends Stretch>(record: Item, size: number, step = size): Generator<Item> {
  const { content } = record;
  for (let start = 0; ; start += step) {
    const end = Math.min(content.length, start + size);
    yield { ...record, content: content.slice(start, end), start, end };
    if (end === content.length || start + step >= content.length) return;
  }
}

export class BaseWindows {
  readonly #size: number | undefined;
  readonly #step: number | undefined;
  readonly #mostN: number | undefined;
  readonly #noun: string;
  #leftOut = 0;

  constructor(flags: Flags, kind: Kind) {
    this.#size = countOf(flags, "window-bases");
    this.#step = countOf(flags, "step-bases");
    this.#mostN = fractionOf(flags["max-n"]);
    this.#noun = this.#size ? "window" : flags.regions === undefined ? "record" : "region";
    if (this.#size === 0 || this.#step === 0) invalidArgument("--window-bases and --step-bases must be at least 1");
    if (this.#step && !this.#size) invalidArgument("--step-bases is for --window-bases");
    const rival = (["windows", "pair-column"] as const).find((name) => name in flags);
    if (this.#size && rival) invalidArgument(`--window-bases cannot be used with --${rival}`);
    if (this.#mostN !== undefined && (kind === "protein" || kind === "molecule"))
      invalidArgument(`--max-n is not for a model of the kind "${kind}", to which N is a letter like any other`);
  }

  /** Whether the records would pass as they are. */
  get isIdle(): boolean {
    return this.#size === undefined && this.#mostN === undefined;
  }

  /** Each window has all else that its record has. */
  cut<Item extends Stretch>(records: Item[]): Iterable<Item[]> {
    return this.isIdle ? [records] : inGroups(this.#kept(records), ({ content }) => content.length);
  }

  notes(): string[] {
    return this.#leftOut > 0
      ? [`left out ${counted(this.#leftOut, this.#noun)} with more N than ${this.#mostN} (--max-n)`]
      : [];
  }

  *#kept<Item extends Stretch>(records: readonly Item[]): Generator<Item> {
    for (const record of records) {
      for (const window of this.#size ? windowsOf(record, this.#size, this.#step) : [record]) {
        if (this.#mostN !== undefined && shareOfN(window.content) > this.#mostN) this.#leftOut++;
        else yield window;
      }
    }
  }
}
