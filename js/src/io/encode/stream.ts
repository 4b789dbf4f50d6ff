// The public face of a stream of outcomes: rows, blocks and a summary.
import { BOOLEAN, checkOptions, FUNCTION, invalidArgument, LENGTH } from "../../base/checks.js";
import { option, phrase } from "../../base/phrase.js";
import { firstIndex } from "../../base/search.js";
import type { Notice } from "../../base/types.js";
import { at } from "../../engine/protocol.js";
import type { Detail } from "./findings.js";
import { Gate, type Outcome, type Passed, type Policy } from "./gate.js";
import { placeOf } from "./records.js";
import { mapArrays, type Padding, PER_TOKEN, rowStart } from "./rows.js";
import type {
  Block,
  BlockOptions,
  EncodeRecordsOptions,
  RecordPlace,
  Row,
  RowStream,
  Schema,
  Summary,
} from "./types.js";

export interface Demand extends Detail {
  /** A long record's findings must come before its windows. */
  findingsFirst: boolean;
}

export interface Supply {
  schema: Schema;
  summary: Summary;
  options: EncodeRecordsOptions;
  familySize: number;
  padding: Padding | undefined;
  outcomes(demand: Demand): AsyncIterable<Outcome>;
  /** After the last row. */
  end(): void;
}

export function paddingFor(width: number | undefined, id: number | undefined, isLeft: boolean): Padding {
  if (width === undefined || width === Infinity)
    invalidArgument(phrase`${option("pad")} needs the length of a row`, phrase`pass ${option("maxLength")}`);
  if (id === undefined) invalidArgument(phrase`${option("pad")} cannot be used, as this model has no pad token`);
  return { width, id, isLeft };
}

function headOf({ records, rows: { inputs, spans, changes } }: Passed, row: number, schema: Schema): RecordPlace {
  const head = placeOf(records.at(inputs[row] ?? 0));
  if (spans) {
    [head.start, head.end] = [at(spans, 2 * row), at(spans, 2 * row + 1)];
    if (schema.head.includes("strand")) head.strand = row % 2 === 0 ? "+" : "-";
  }
  if (changes) head.changed = [at(changes, 2 * row), at(changes, 2 * row + 1)];
  return head;
}

function blockOf(passed: Passed, schema: Schema): Block {
  const { inputs, spans, changes: _, ...arrays } = passed.rows;
  const block: Block = { ...arrays, head: (row) => headOf(passed, row, schema) };
  const { packed } = passed.records;
  if (packed && !schema.head.includes("strand")) block.packedHeads = { ...packed, records: inputs, spans };
  return block;
}

/** Finds the notices that touch a window. One of no length touches the window that it lies in or ends. */
function noticeFinder(notices: readonly Notice[]): (start: number, end: number) => Notice[] {
  const sorted = notices.toSorted((a, b) => a.start - b.start);
  let reach = 0;
  const reaches = sorted.map(({ end }) => (reach = Math.max(reach, end)));
  return (start, end) =>
    sorted
      .slice(
        firstIndex(sorted.length, (index) => at(reaches, index) >= start),
        firstIndex(sorted.length, (index) => (sorted[index] as Notice).start > end),
      )
      .filter((notice) => notice.start === notice.end || (notice.start < end && notice.end > start));
}

export class RecordStream implements RowStream {
  readonly schema: Schema;
  readonly summary: Summary;
  readonly #supply: Supply;
  #isTaken = false;

  constructor(supply: Supply) {
    ({ schema: this.schema, summary: this.summary } = this.#supply = supply);
  }

  async *blocks(options?: BlockOptions): AsyncGenerator<Block> {
    const checked = checkOptions(options, { heldIds: LENGTH, wholeRows: BOOLEAN, onLost: FUNCTION });
    for await (const passed of this.#passed(checked, false)) yield blockOf(passed, this.schema);
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Row> {
    let finder: { notices: Notice[]; find: ReturnType<typeof noticeFinder> } | undefined;
    for await (const passed of this.#passed({ wholeRows: true }, true)) {
      // The caller may use the tokenizer between two rows, and the ids may be views of its memory.
      const { rows } = passed;
      const made = Array.from(rows.ends, (to, index): Row => {
        const { file: _, number: __, line: ___, ...head } = headOf(passed, index, this.schema);
        const from = rowStart(rows, index);
        let notices = passed.notices.get(at(rows.inputs, index)) ?? [];
        if (rows.spans && notices.length > 0) {
          if (finder?.notices !== notices) finder = { notices, find: noticeFinder(notices) };
          notices = finder.find(head.start ?? 0, head.end ?? 0);
        }
        const arrays = mapArrays(rows, PER_TOKEN, (array, width) => array.slice(width * from, width * to));
        return { ...head, ...arrays, ...(rows.texts && { text: rows.texts[index] ?? "" }), notices };
      });
      yield* made;
    }
  }

  async *#passed(wanted: BlockOptions, keepsNotices: boolean): AsyncGenerator<Passed> {
    if (this.#isTaken) invalidArgument("these rows have been read already");
    this.#isTaken = true;
    const { options, familySize, padding } = this.#supply;
    const { strict, skipLossy, keepRefused, onNotice, signal } = options;
    const findingsFirst = keepsNotices && options.windows === true;
    // The rows of a record that may yet be left out must wait for its end.
    const heldIds = (skipLossy || keepRefused) && !findingsFirst ? Infinity : wanted.heldIds;
    const policy: Policy = {
      ...wanted,
      heldIds,
      strict,
      skipLossy,
      keepRefused,
      onNotice,
      keepsNotices,
      familySize,
      padding,
    };
    const gate = new Gate(this.schema, this.summary, policy);
    const demand = { wordsAll: keepsNotices || !!onNotice, countsLost: !!wanted.onLost, findingsFirst };
    for await (const outcome of this.#supply.outcomes(demand)) {
      signal?.throwIfAborted();
      yield* gate.pass(outcome);
    }
    this.#supply.end();
  }
}
