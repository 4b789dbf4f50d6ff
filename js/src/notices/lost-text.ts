import type { LongText } from "../engine/stream.js";
import type { LostText } from "../base/types.js";
import { toBytes } from "../base/utf8.js";
import { isLoss } from "./meanings.js";
import type { Scanner } from "./scanner.js";
import type { NoticeTable } from "./table.js";
import { excerpt } from "./text.js";

/** How much is shown of a run in which no character is at fault by itself. */
const RUN_LENGTH = 16;
const CONTEXT_LENGTH = 8;

/** Counts what the notices from `from` to `to`, which are those of `input`, say is lost. */
export function countLostText(
  scanner: Scanner,
  input: LongText,
  notices: NoticeTable,
  [from, to]: readonly [number, number],
  cleans: boolean,
): LostText[] {
  const losses = new Map<string, LostText>();
  const lossOf = (code: LostText["code"], text: string, findStart: () => number): LostText => {
    let loss = losses.get(code + text);
    if (!loss) {
      const start = findStart();
      const context = excerpt(input, start - CONTEXT_LENGTH, start + text.length + CONTEXT_LENGTH);
      losses.set(code + text, (loss = { code, text, count: 0, start, context }));
    }
    return loss;
  };
  const faults = new Map<string, boolean>();
  const isAtFault = (character: string): boolean => {
    if (!faults.has(character)) faults.set(character, scanner.lossOf(character, cleans) !== undefined);
    return faults.get(character) === true;
  };

  for (let index = from; index < to; index++) {
    const { start, isInPair } = notices.read(index);
    const code = notices.code(index) as LostText["code"];
    if (!isLoss(code) || isInPair || scanner.kind === "expression") continue;
    const run = excerpt(input, start, notices.end(index));
    const placeOf = (before: string): number => start + (typeof input === "string" ? before : toBytes(before)).length;
    // An unknown k-mer or word takes good letters with it. If none is at fault by itself, then the run is.
    let isExplained = false;
    let previous: string | undefined;
    let loss: LostText | undefined;
    for (const character of run) {
      if (character !== previous) {
        const first = (): number => placeOf(run.slice(0, run.indexOf(character)));
        loss = code === "replaced" || isAtFault(character) ? lossOf(code, character, first) : undefined;
        previous = character;
      }
      if (loss) loss.count++;
      isExplained ||= loss !== undefined;
    }
    if (!isExplained) lossOf(code, run.slice(0, RUN_LENGTH), () => start).count += [...run].length;
  }
  return [...losses.values()].sort((a, b) => b.count - a.count);
}
