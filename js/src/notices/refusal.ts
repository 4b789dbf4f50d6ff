import { CoreError } from "../engine/engine.js";
import { Flag } from "../engine/protocol.js";
import type { LongText } from "../engine/stream.js";
import { ScitokError } from "../base/errors.js";
import { canClean } from "../tokenizer/model.js";
import { textOf } from "../base/phrase.js";
import type { Notice } from "../base/types.js";
import { quoted } from "../base/wording.js";
import type { NoticeContext } from "./list.js";
import { excerpt, wholeRequest } from "./scanner.js";
import { isLoss } from "./table.js";
import { remedyFor } from "./wording.js";

const QUOTED_LENGTH = 12;

/** To an error for text that a model refuses, adds that text, and `clean` if it helps. Others pass as they are. */
export function explained(error: unknown, context: NoticeContext): unknown {
  const { scanner, model, request } = context;
  // An error in tagged text names its tags already.
  if (!(error instanceof CoreError) || error.offset === undefined || model.kind === "text") return error;
  const { code, offset } = error;
  const input = context.inputAt(error.input.row, error.input.isInPair) as LongText;
  const text = quoted(excerpt(input, offset, offset + QUOTED_LENGTH + 1), QUOTED_LENGTH);
  const mayHelp = canClean(model.kind) && !(request.flags & Flag.cleans);
  const helps =
    mayHelp && scanner.attempt(input, wholeRequest(true))?.overlapTest(isLoss)(offset, offset + 1) === false;
  const problem = [...error.problem, `, where the input reads ${text}`];
  const advice = helps ? remedyFor({ clean: true }) : undefined;
  const notice: Notice = {
    code: "refused",
    cause: helps ? "letter-case" : "not-in-vocabulary",
    verdict: helps ? "fix" : "refuse",
    isLoss: true,
    start: offset,
    end: offset + 1,
    problem: textOf(problem),
    message: textOf(advice ? [...problem, "; ", ...advice] : problem),
    ...(helps && { fix: { clean: true } }),
  };
  return new ScitokError(code, problem, { offset, advice, notice });
}
