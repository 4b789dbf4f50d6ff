// The public face of a stream: rows, blocks and a summary.
import { BOOLEAN, checkOptions, FUNCTION, invalidArgument, LENGTH } from "../../base/checks.js";
import { firstIndex } from "../../base/search.js";
import type { Notice } from "../../base/types.js";
import { at } from "../../engine/protocol.js";
import type { Demand } from "./findings.js";
import { Gate, type Passed } from "./gate.js";
import type { Plan } from "./plan.js";
import { placeOf, type Records, withHeadOf } from "./records.js";
import { mapArrays, PER_TOKEN, type Result, type Rows, rowStart } from "./rows.js";
import type { Block, BlockOptions, RecordPlace, Row, RowHead, RowStream, Schema } from "./types.js";

const inputOfRow = ({ records, rows }: Passed, row: number): RecordPlace => records.at(rows.inputs[row] ?? 0);

/** Adds to the head of a row's input what is known only once it is encoded. */
function completed<Head extends RowHead>(head: Head, { spans, changes }: Rows, row: number, schema: Schema): Head {
  if (spans) {
    [head.start, head.end] = [at(spans, 2 * row), at(spans, 2 * row + 1)];
    if (schema.head.includes("strand")) head.strand = row % 2 === 0 ? "+" : "-";
  }
  if (changes) head.changed = [at(changes, 2 * row), at(changes, 2 * row + 1)];
  return head;
}

function blockOf(passed: Passed, schema: Schema): Block {
  const { records, rows } = passed;
  const { ids, tokenTypeIds, attentionMask, offsets, values, ends, texts, inputs, spans } = rows;
  const packed = schema.head.includes("strand") ? undefined : records.packed;
  const packedHeads = packed && { names: packed.names, nameStarts: packed.nameStarts, records: inputs, spans };
  const head = (row: number): RecordPlace => completed(placeOf(inputOfRow(passed, row)), rows, row, schema);
  return { ids, tokenTypeIds, attentionMask, offsets, values, ends, texts, packedHeads, head };
}

/** Finds the notices that touch a window. One of no length touches the window that it lies in or ends. */
function noticeFinder(notices: readonly Notice[]): (start: number, end: number) => Notice[] {
  const sorted = notices.toSorted((a, b) => a.start - b.start);
  let reach = 0;
  const reaches = sorted.map(({ end }) => (reach = Math.max(reach, end)));
  return (start, end) =>
    sorted
      .slice(
        firstIndex(sorted.length, (index) => (reaches[index] as number) >= start),
        firstIndex(sorted.length, (index) => (sorted[index] as Notice).start > end),
      )
      .filter((notice) => notice.start === notice.end || (notice.start < end && notice.end > start));
}

/** `encode` makes the rows and findings of each batch of records in turn. */
export function streamOf(plan: Plan, encode: (demand: Demand) => AsyncIterable<[Records, Result]>): RowStream {
  const { schema, summary, options } = plan;
  let isTaken = false;

  async function* pass(wanted: BlockOptions, keepsNotices: boolean): AsyncGenerator<Passed> {
    if (isTaken) invalidArgument("these rows have been read already");
    isTaken = true;
    const findingsFirst = keepsNotices && options.windows === true;
    // The rows of a record that may yet be left out must wait for its end.
    const mayDrop = (options.skipLossy || options.keepRefused) && !findingsFirst;
    const gate = new Gate(plan, { ...wanted, ...(mayDrop && { heldIds: Infinity }) }, keepsNotices);
    const demand = { wordsAll: keepsNotices || !!options.onNotice, countsLost: !!wanted.onLost, findingsFirst };
    for await (const [records, result] of encode(demand)) {
      options.signal?.throwIfAborted();
      yield* gate.pass(records, result);
    }
    plan.holdout?.end();
    if (!options.windowBases) summary.records -= summary.skipped;
  }

  async function* blocks(wanted?: BlockOptions): AsyncGenerator<Block> {
    const checked = checkOptions(wanted, { heldIds: LENGTH, wholeRows: BOOLEAN, onLost: FUNCTION });
    for await (const passed of pass(checked, false)) yield blockOf(passed, schema);
  }

  let finder: { notices: Notice[]; find: ReturnType<typeof noticeFinder> } | undefined;

  function rowOf(passed: Passed, index: number): Row {
    const { rows } = passed;
    const input = inputOfRow(passed, index);
    const head = completed(withHeadOf<RowHead>({ id: input.id }, input), rows, index, schema);
    const [from, to] = [rowStart(rows, index), at(rows.ends, index)];
    let notices = passed.notices.get(at(rows.inputs, index)) ?? [];
    if (rows.spans && notices.length > 0) {
      if (finder?.notices !== notices) finder = { notices, find: noticeFinder(notices) };
      notices = finder.find(head.start ?? 0, head.end ?? 0);
    }
    const arrays = mapArrays(rows, PER_TOKEN, (array, width) => array.slice(width * from, width * to));
    return { ...head, ...arrays, ...(rows.texts && { text: rows.texts[index] ?? "" }), notices };
  }

  return {
    ...{ schema, summary, blocks },
    async *[Symbol.asyncIterator]() {
      // All of a block is copied at once: the caller may use the tokenizer, whose memory the ids may lie in.
      for await (const passed of pass({ wholeRows: true }, true))
        yield* Array.from(passed.rows.ends, (_, index) => rowOf(passed, index));
    },
  };
}
