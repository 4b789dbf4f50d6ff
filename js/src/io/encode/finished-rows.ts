// A stream of rows that something other than a `Tokenizer` has made, such as the rows of cells.
import { checkOptions, invalidArgument } from "../../base/checks.js";
import { option, phrase } from "../../base/phrase.js";
import type { Notice } from "../../base/types.js";
import { counted, grouped } from "../../base/wording.js";
import { findingOf } from "./findings.js";
import type { Outcome } from "./gate.js";
import { Holdout } from "./holdout.js";
import { checkCombination, checkFieldNames, DATASET_CHECKS, recordedOptions } from "./options.js";
import { listedRecords, recordName } from "./records.js";
import { joinRows, type Rows } from "./rows.js";
import { paddingFor, RecordStream } from "./stream.js";
import { emptySummary } from "./tallies.js";
import type { DatasetOptions, Fields, RecordPlace, RowStream, Schema } from "./types.js";

export interface FinishedRow {
  /** What messages call its file. */
  file?: string | undefined;
  id: string;
  fields?: Fields | undefined;
  ids?: Int32Array | undefined;
  values?: Float32Array | undefined;
  text?: string | undefined;
  notices?: readonly Notice[] | undefined;
  /** For `statsOf`: how many items, such as genes, the model was given, and how many of those it has no token for. */
  characters?: number | undefined;
  lost?: number | undefined;
}

/** `maxLength` is the model's limit. The rest is as in `Schema`. */
export type RowModel = Pick<Schema, "kind" | "vocabSize" | "maxLength" | "specialIds" | "noun"> &
  Partial<Pick<Schema, "idLimit" | "content" | "arrays" | "textFields" | "numberFields">> & {
    /** What `values` is padded with. Default 0. */
    padValue?: number | undefined;
  };

/**
 * Gives finished rows the splits, padding, summary and writers of `encodeRecords`. It cuts none to `maxLength`. Their
 * maker may add to the stream's `summary.notes`.
 */
export function rowsFrom(
  { padValue, ...model }: RowModel,
  groups: AsyncIterable<readonly FinishedRow[]> | Iterable<readonly FinishedRow[]>,
  given?: DatasetOptions,
): RowStream {
  const options = checkOptions(given, DATASET_CHECKS);
  checkCombination(options, model.kind);
  const { content = "ids", arrays = [] } = model;
  if (options.pad && content === "text")
    invalidArgument(phrase`${option("pad")} is for ids, and this model takes text`);
  const width = options.maxLength ?? model.maxLength;
  const padding = options.pad ? { ...paddingFor(width, model.specialIds.pad, false), value: padValue } : undefined;
  const schema: Schema = {
    ...{ idLimit: model.vocabSize, textFields: [], numberFields: [], ...model, content, width: padding?.width },
    arrays: padding ? [...arrays, "attentionMask"] : arrays,
    options: recordedOptions(options),
    head: options.holdout ? ["split"] : [],
  };
  checkFieldNames(schema);
  const summary = emptySummary();
  const holdout = options.holdout && new Holdout(options, model.kind);
  if (holdout) summary.splits = Object.fromEntries(holdout.splits.map((split) => [split, 0]));
  let latest: RecordPlace | undefined;

  function placeOf({ file = "the input", id, fields, ids, text = "" }: FinishedRow): RecordPlace {
    latest = { file, number: latest?.file === file ? latest.number + 1 : 1, id, ...(fields && { fields }) };
    if (holdout) latest.split = holdout.splitOf(id, ids ?? text);
    if (padding && ids && ids.length > width)
      invalidArgument(`${recordName(latest)}: ${counted(ids.length, "id")} cannot be padded to ${grouped(width)}`);
    return latest;
  }

  const rowOf = ({ ids = new Int32Array(), values, text = "" }: FinishedRow, index: number): Rows => ({
    ...{ ids, ends: Uint32Array.of(ids.length), inputs: Uint32Array.of(index) },
    ...(values && { values }),
    ...(content === "text" && { texts: [text] }),
  });

  async function* outcomes(): AsyncGenerator<Outcome> {
    for await (const group of groups) {
      summary.records += group.length;
      for (const { characters = 0, lost = 0 } of group) {
        summary.characters += characters;
        summary.lost += lost;
      }
      const findings = group.flatMap(({ notices = [] }, input) => notices.map((notice) => findingOf(input, notice)));
      yield { records: listedRecords(group.map(placeOf)), rows: joinRows(group.map(rowOf)), findings };
    }
  }

  function end(): void {
    holdout?.end();
    summary.records -= summary.skipped;
  }

  return new RecordStream({ schema, summary, options, familySize: 1, padding, outcomes, end });
}
