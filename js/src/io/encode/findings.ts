// Notices as they pass between threads, with no more of each worked out than the stream needs.
import type { ScitokError } from "../../base/errors.js";
import { textOf } from "../../base/phrase.js";
import type { LostText, Notice, NoticeCause, NoticeCode } from "../../base/types.js";
import { lossyError, type NoticeList } from "../../notices/list.js";

/** An error as plain data, with the notice that says the same. */
export type Refusal = Pick<ScitokError, "code" | "problem" | "advice"> & { notice: Notice };

export interface Finding {
  /** The index of its input in the batch. */
  input: number;
  code: NoticeCode;
  /** What a summary counts it under: its code, or the cause of what was mended. */
  topic: string;
  /** These count from the input's origin. */
  start: number;
  end: number;
  /** The first of each topic in a batch has it, and with `wordsAll` each has. */
  notice?: Notice;
  /** For the whole input, with the first of its findings. */
  lost?: LostText[];
  /** Why the input has no ids. */
  refusal?: Refusal;
}

/** What the reader of a stream needs to be worked out. */
export interface Demand {
  /** A notice for each finding. */
  wordsAll?: boolean;
  countsLost?: boolean;
  /** A long record's findings before its windows. */
  findingsFirst?: boolean;
}

/** `cause` is for an error that has no notice. */
export function refusalOf(error: ScitokError, cause: NoticeCause = "not-in-vocabulary"): Refusal {
  const { code, problem, advice, offset = 0, message } = error;
  const place = { start: offset, end: offset, problem: textOf(problem), message };
  const notice = error.notice ?? { code: "refused", cause, verdict: "refuse", isLoss: true, ...place };
  return { code, problem, advice, notice };
}

export function refusedFinding(input: number, refusal: Refusal): Finding {
  const { notice } = refusal;
  return { input, code: notice.code, topic: "refused", start: notice.start, end: notice.end, notice, refusal };
}

/** `first` is the index in the batch of the list's first row. `objectionTo` is given a row and the range of its notices. */
export function* findingsOf(
  notices: NoticeList,
  first: number,
  { wordsAll, countsLost }: Demand,
  objectionTo: (row: number, from: number, to: number) => Notice | undefined,
): Generator<Finding> {
  const seen = new Set<string>();
  for (let i = 0, end = 0; i < notices.length; i = end) {
    const row = notices.row(i);
    while (end < notices.length && notices.row(end) === row) end++;
    const origin = notices.context.originOf?.(row) ?? 0;
    const objection = objectionTo(row, i, end);
    if (objection) yield refusedFinding(first + row, refusalOf(lossyError(objection)));
    for (let index = i; !objection && index < end; index++) {
      const code = notices.code(index);
      const topic = (code === "mended" && notices.read(index).cause) || code;
      const [start, end] = [origin + notices.start(index), origin + notices.end(index)];
      const finding: Finding = { input: first + row, code, topic, start, end };
      if (wordsAll || !seen.has(topic)) finding.notice = notices.get(index);
      if (countsLost && index === i)
        finding.lost = notices.lostText(row).map((lost) => ({ ...lost, start: origin + lost.start }));
      seen.add(topic);
      yield finding;
    }
  }
}
