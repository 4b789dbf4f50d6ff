// A stream of rows that something other than a `Tokenizer` has made, such as the rows of cells.
import { invalidArgument } from "../../base/checks.js";
import { counted, grouped } from "../../base/wording.js";
import { planOf, type RowModel } from "./plan.js";
import { listedRecords, recordName } from "./records.js";
import { joinRows, type Rows } from "./rows.js";
import { streamOf } from "./stream.js";
import type { DatasetOptions, Fields, RecordPlace, RowStream } from "./types.js";

export interface FinishedRow {
  /** What messages call its file. */
  file?: string | undefined;
  id: string;
  fields?: Fields | undefined;
  ids?: Int32Array | undefined;
  values?: Float32Array | undefined;
  text?: string | undefined;
  /** For `statsOf`: how many items, such as genes, the model was given, and how many of those it has no token for. */
  characters?: number | undefined;
  lost?: number | undefined;
}

/**
 * Gives finished rows the splits, padding, summary and writers of `encodeRecords`. It cuts none to `maxLength`. `options`
 * must have passed their checks. The maker of the rows may add to the stream's `summary.notes`.
 */
export function rowsFrom(
  model: RowModel,
  groups: AsyncIterable<readonly FinishedRow[]>,
  options: DatasetOptions,
): RowStream {
  const plan = planOf(model, options, model.maxLength);
  const { summary, holdout, padding } = plan;
  let latest: RecordPlace | undefined;

  function placeOf({ file = "the input", id, fields, ids, text = "" }: FinishedRow): RecordPlace {
    latest = { file, number: latest?.file === file ? latest.number + 1 : 1, id, fields };
    if (holdout) latest.split = holdout.splitOf(id, ids ?? text);
    if (padding && ids && ids.length > padding.width)
      invalidArgument(
        `${recordName(latest)}: ${counted(ids.length, "id")} cannot be padded to ${grouped(padding.width)}`,
      );
    return latest;
  }

  const rowOf = ({ ids = new Int32Array(), values, text = "" }: FinishedRow, index: number): Rows => ({
    ...{ ids, ends: Uint32Array.of(ids.length), inputs: Uint32Array.of(index) },
    ...(values && { values }),
    ...(model.content === "text" && { texts: [text] }),
  });

  return streamOf(plan, async function* () {
    for await (const group of groups) {
      summary.records += group.length;
      for (const { characters = 0, lost = 0 } of group) {
        summary.characters += characters;
        summary.lost += lost;
      }
      yield [listedRecords(group.map(placeOf)), { rows: joinRows(group.map(rowOf)), findings: [] }];
    }
  });
}
