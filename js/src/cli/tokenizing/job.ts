// The work that any thread can do. What goes in and what comes out is plain data, and no state is kept in between.
import { at } from "../../engine/protocol.js";
import { ScitokError } from "../../base/errors.js";
import type { Block, BulkEncoder, RecordNotices, Rows } from "../../tokenizer/bulk.js";
import type { BatchRow, LostText, Notice, NoticeCode } from "../../base/types.js";

export type BatchContent = { bytes: Uint8Array; ends: Uint32Array } | { rows: BatchRow<string | Float64Array>[] };

/** A chunk of a long record, which begins after `overlap` bytes of what came before it. */
export interface ChunkContent {
  overlapping: Uint8Array;
  overlap: number;
}

export type Job = BatchContent | ChunkContent;

/** The lengths of a row's sequence and of its pair. */
export const lengthsOf = (row: BatchRow<string | Float64Array>): [number, number] =>
  typeof row === "object" && "input" in row ? [row.input.length, row.pair?.length ?? 0] : [row.length, 0];

export const lettersOf = (job: Job): number =>
  "rows" in job
    ? job.rows.flatMap(lengthsOf).reduce((sum, length) => sum + length, 0)
    : "ends" in job
      ? (job.ends.at(-1) ?? 0)
      : job.overlapping.length;

export interface JobOptions {
  /** Every notice is put into words, and not only the first of each code. */
  wordsAll?: boolean;
  findsLost?: boolean;
  /** A record that the model refuses does not end its batch. */
  outlastsRefusals?: boolean;
}

/** A notice, with no more of it worked out than the run needs. */
export interface Finding {
  record: number;
  code: NoticeCode;
  start: number;
  end: number;
  notice?: Notice;
  /** For all of the record, with the first of its notices. */
  lost?: LostText[];
}

export type Refusal = Pick<ScitokError, "code" | "problem" | "advice">;

/** What one model made of the records from `first` on. `rows` and `findings` count them from there. */
export interface Encoded {
  first: number;
  rows: Rows;
  findings: Iterable<Finding>;
  /** Why there is nothing for the record `first`. */
  refusal?: Refusal;
}

/** For each model: a batch's results, or what helps with a chunk. */
export type Outcome = (Encoded[] | Uint8Array | undefined)[];

export const NO_ROWS: Rows = {
  ids: new Int32Array(),
  ends: new Uint32Array(),
  offsets: undefined,
  types: undefined,
  places: undefined,
};

/** The core's own arrays last only until it is next called. */
export const copyOf = ({ ids, ends, offsets, types, places }: Rows): Rows => ({
  ids: new Int32Array(ids),
  ends: ends.slice(),
  offsets: offsets && new Uint32Array(offsets),
  types: types?.slice(),
  places: places?.slice(),
});

export function* findingsOf(notices: RecordNotices, { wordsAll, findsLost }: JobOptions): Generator<Finding> {
  const seen = new Set<NoticeCode>();
  for (let i = 0; i < notices.length; i++) {
    const code = notices.code(i);
    const finding: Finding = { record: notices.row(i), code, start: notices.start(i), end: notices.end(i) };
    if (wordsAll || !seen.has(code)) finding.notice = notices.get(i);
    if (findsLost && (i === 0 || notices.row(i - 1) !== finding.record))
      finding.lost = notices.countLost(finding.record);
    seen.add(code);
    yield finding;
  }
}

export function refused(first: number, error: unknown): Encoded {
  if (!(error instanceof ScitokError)) throw error;
  const { code, problem, advice } = error;
  return { first, rows: NO_ROWS, findings: [], refusal: { code, problem, advice } };
}

function encodeRange(
  encoder: BulkEncoder,
  content: BatchContent,
  first: number,
  end: number,
  place: (record: number | undefined) => string,
): Block {
  if ("rows" in content) return encoder.encodeRows(content.rows.slice(first, end), place);
  const start = first > 0 ? at(content.ends, first - 1) : 0;
  const ends = content.ends.subarray(first, end);
  return encoder.encodeRecords(
    content.bytes.subarray(start, at(content.ends, end - 1)),
    start > 0 ? ends.map((place) => place - start) : ends,
    place,
  );
}

/** A refusal takes its batch with it, so the records before it are encoded again. */
function encodeBatch(encoder: BulkEncoder, content: BatchContent, options: JobOptions): Encoded[] {
  const results: Encoded[] = [];
  const count = "rows" in content ? content.rows.length : content.ends.length;
  for (let first = 0, length = count; first < count;) {
    const end = Math.min(count, first + length);
    let atFault = 0;
    try {
      const block = encodeRange(encoder, content, first, end, (record = 0) => ((atFault = record), ""));
      results.push({ first, rows: copyOf(block), findings: [...findingsOf(block.notices, options)] });
      [first, length] = [end, 2 * length];
    } catch (error) {
      if (atFault === 0) {
        results.push(refused(first++, error));
        if (!options.outlastsRefusals) break;
      }
      // Short steps keep the time linear where many records are refused.
      length = Math.max(1, atFault);
    }
  }
  return results;
}

export const runJob = (encoders: readonly BulkEncoder[], job: Job, options: JobOptions): Outcome =>
  encoders.map((encoder) => {
    if (!("overlapping" in job)) return encodeBatch(encoder, job, options);
    const { overlap } = encoder;
    return overlap === undefined
      ? undefined
      : encoder.encodeAhead(job.overlapping.subarray(Math.max(0, job.overlap - overlap)));
  });
