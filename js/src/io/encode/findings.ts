// Notices as they pass between threads, with no more of each worked out than the stream needs.
import type { ScitokError } from "../../base/errors.js";
import { textOf } from "../../base/phrase.js";
import type { LostText, Notice, NoticeCode } from "../../base/types.js";
import type { NoticeList } from "../../notices/list.js";

/** An error as plain data, with the notice that says the same. */
export type Refusal = Pick<ScitokError, "code" | "problem" | "advice"> & { notice: Notice };

export interface Finding {
  /** The index of its input in the batch. */
  input: number;
  code: NoticeCode;
  start: number;
  end: number;
  /** The first of each code in a batch has it, and with `wordsAll` each has. */
  notice?: Notice;
  /** For the whole input, with the first of its findings. */
  lost?: LostText[];
  /** Why the input has no ids. */
  refusal?: Refusal;
}

export interface Detail {
  wordsAll: boolean;
  countsLost: boolean;
}

export function refusalOf({ code, problem, advice, offset = 0, notice, message }: ScitokError): Refusal {
  const place = { start: offset, end: offset, problem: textOf(problem), message };
  notice ??= { code: "refused", cause: "not-in-vocabulary", verdict: "refuse", isLoss: true, ...place };
  return { code, problem, advice, notice };
}

export function refusedFinding(input: number, refusal: Refusal): Finding {
  const { notice } = refusal;
  return { input, code: "refused", start: notice.start, end: notice.end, notice, refusal };
}

/** `first` is the index in the batch of the list's first row. */
export function* findingsOf(notices: NoticeList, first: number, { wordsAll, countsLost }: Detail): Generator<Finding> {
  const seen = new Set<NoticeCode>();
  for (let i = 0; i < notices.length; i++) {
    const [row, code] = [notices.row(i), notices.code(i)];
    const finding: Finding = { input: first + row, code, start: notices.start(i), end: notices.end(i) };
    if (wordsAll || !seen.has(code)) finding.notice = notices.get(i);
    if (countsLost && (i === 0 || notices.row(i - 1) !== row)) finding.lost = notices.lostText(row);
    seen.add(code);
    yield finding;
  }
}
