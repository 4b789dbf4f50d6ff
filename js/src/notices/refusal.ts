import { ScitokError } from "../base/errors.js";
import { textOf } from "../base/phrase.js";
import type { Notice } from "../base/types.js";
import { grouped, quoted } from "../base/wording.js";
import { CoreError } from "../engine/engine.js";
import { Flag } from "../engine/protocol.js";
import type { LongText } from "../engine/stream.js";
import { Diagnoser } from "./diagnose.js";
import { type NoticeContext, NoticeList } from "./list.js";
import { canClean, verdictOf } from "./meanings.js";
import { type Scanner, wholeRequest } from "./scanner.js";
import { excerpt } from "./text.js";
import { remedyFor } from "./wording.js";

const QUOTED_LENGTH = 12;
const CLEAN = { clean: true } as const;

function passesWithClean(scanner: Scanner, input: LongText): boolean {
  const left = canClean(scanner.kind) && scanner.attempt(input, CLEAN);
  return (
    !!left &&
    !new NoticeList(left.records, { scanner, request: wholeRequest(CLEAN), inputAt: () => input }).objection(0)
  );
}

/** To an error for text that a model refuses, adds that text, a notice, and `clean` if it helps. Others pass as they are. */
export function explained(error: unknown, context: NoticeContext): unknown {
  if (!(error instanceof CoreError) || error.offset === undefined) return error;
  const { scanner, request } = context;
  const { offset } = error;
  const { row, isInPair } = error.input;
  const input = context.inputAt(row, isInPair) as LongText;
  const origin = isInPair ? 0 : (context.originOf?.(row) ?? 0);

  const problem = [...error.problem];
  if (origin > 0) problem.push(` of the stretch from position ${grouped(origin + 1)}`);
  // An error in tagged text names its tags already.
  if (scanner.kind !== "text")
    problem.push(
      `, where the input reads ${quoted(excerpt(input, offset, offset + QUOTED_LENGTH + 1), QUOTED_LENGTH)}`,
    );
  const fix = !(request.flags & Flag.cleans) && passesWithClean(scanner, input) ? { ...CLEAN } : undefined;
  const advice = fix && remedyFor(fix);

  const rest = { code: "refused", start: offset, end: input.length, count: 0, limit: 0, isInPair } as const;
  const cause = fix
    ? new Diagnoser(scanner, request, input, () => undefined).diagnose(rest).cause
    : "not-in-vocabulary";
  const notice: Notice = {
    code: "refused",
    cause,
    verdict: verdictOf("refused", cause, fix),
    isLoss: true,
    start: origin + offset,
    end: origin + offset + 1,
    problem: textOf(problem),
    message: textOf(advice ? [...problem, "; ", ...advice] : problem),
    ...(fix && { fix }),
    ...(isInPair && { pair: true }),
  };
  return new ScitokError(error.code, problem, { offset: notice.start, advice, notice });
}
