import { ScitokError } from "../base/errors.js";
import { textOf } from "../base/phrase.js";
import { grouped, quoted } from "../base/wording.js";
import { CoreError } from "../engine/engine.js";
import { Flag } from "../engine/protocol.js";
import type { LongText } from "../engine/stream.js";
import { Diagnoser } from "./diagnose.js";
import { type NoticeContext, noticeOf, passesWith } from "./list.js";
import { canClean, CLEAN } from "./meanings.js";
import { excerpt } from "./text.js";
import { remedyOf } from "./wording.js";

const QUOTED_LENGTH = 12;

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
  const isFixed = !(request.flags & Flag.cleans) && canClean(scanner.kind) && passesWith(scanner, input, CLEAN);
  const rest = { code: "refused", start: offset, end: input.length, count: 0, limit: 0, isInPair } as const;
  const notice = noticeOf({
    ...rest,
    cause: isFixed ? new Diagnoser(scanner, request, input).diagnose(rest).cause : "not-in-vocabulary",
    fix: isFixed ? CLEAN : undefined,
    start: origin + offset,
    end: origin + offset + 1,
    // The notice has its own `start`.
    problem: textOf(problem, ({ option, text }) => (option === "offset" ? "" : text)),
  });
  return new ScitokError(error.code, problem, { offset: notice.start, advice: remedyOf(notice), notice });
}
