// The one way from files to rows, for any size of record and any number of threads: read, cut, encode, judge.
import { invalidArgument } from "../../base/checks.js";
import type { Tokenizer } from "../../base/types.js";
import { counted } from "../../base/wording.js";
import { at, Flag } from "../../engine/protocol.js";
import { CoreBackedTokenizer } from "../../tokenizer/tokenizer.js";
import { type Batch, textOf } from "./batches.js";
import { Cutter } from "./cutter.js";
import { Encoder, type Settings } from "./encoder.js";
import { answered } from "./jobs.js";
import { LongRecord } from "./long-record.js";
import { checkedOptions } from "./options.js";
import { type Plan, planOf, type RowModel } from "./plan.js";
import { Reading } from "./reading.js";
import { originOf, placeOf } from "./records.js";
import type { Result } from "./rows.js";
import { streamOf } from "./stream.js";
import type { EncodeRecordsOptions, RecordSource, RowStream } from "./types.js";

/** At a quarter of this, passing batches along adds a fifth to the time. */
const BATCH_LETTERS = 2 ** 20;
const FEWEST_BATCH_LETTERS = 2 ** 8;

/** Windows that share most of their tokens multiply the ids of a batch. */
function batchLettersFor({ stride = 0, maxLength }: EncodeRecordsOptions, tokenizer: Tokenizer): number {
  const fresh = 1 - stride / (maxLength || tokenizer.maxLength);
  return Math.max(FEWEST_BATCH_LETTERS, Math.floor(BATCH_LETTERS * Math.min(1, 2 * fresh)));
}

function settingsOf(tokenizer: Tokenizer, options: EncodeRecordsOptions): Settings {
  const { facts } = CoreBackedTokenizer.runnerOf(tokenizer).model;
  const { clean, unit, maxLength, windows, stride, offsets, maxN, bothStrands } = options;
  return {
    ...{ clean, unit, maxLength, windows, stride, offsets, maxN, bothStrands },
    tokenTypeIds: facts.takesTokenTypes && options.pairColumn !== undefined,
    keepsCase: options.keepCase === true && !facts.caseMatters,
    outlastsRefusals: options.skipLossy === true || options.keepRefused === true,
  };
}

function rowModelOf(tokenizer: Tokenizer, options: EncodeRecordsOptions, settings: Settings): RowModel {
  const { kind, vocabSize, maxLength, specialIds } = tokenizer;
  const { variants, windowBases, keep = [], label = [] } = options;
  const { runner, request } = new Encoder(tokenizer, settings);
  return {
    ...{ kind, vocabSize, maxLength, specialIds, textFields: keep, numberFields: label },
    idLimit: runner.model.facts.idLimit,
    noun: variants !== undefined ? "variant" : windowBases ? "window" : "record",
    content: variants !== undefined ? "alleles" : "ids",
    arrays: settings.tokenTypeIds ? ["tokenTypeIds"] : [],
    padsLeft: (request.flags & Flag.padsLeft) !== 0,
  };
}

function countEmpty({ records, letters }: Batch, { familySize, summary: { empty } }: Plan): void {
  if ("part" in letters) return;
  for (let i = 0; i < records.count; i += familySize) {
    const isEmpty =
      "ends" in letters
        ? at(letters.ends, i) === (i && at(letters.ends, i - 1))
        : textOf(letters, i).length === 0 && !letters.refusals.has(i);
    if (isEmpty && empty.count++ === 0) empty.first = placeOf(records.at(i));
  }
}

/** `leftOut` had too many N, and `cut` had a minus strand that was too long. */
function noteStretches({ options, schema, summary }: Plan, leftOut: number, cut: number): void {
  const isRegion = options.regions !== undefined && schema.noun === "record";
  const noun = options.windows ? "window" : isRegion ? "region" : schema.noun;
  const note = (code: string, problem: string): number => summary.notes.push({ code, problem, advice: [] });
  if (leftOut > 0) note("too-many-n", `left out ${counted(leftOut, noun)} with more N than ${options.maxN}`);
  if (cut > 0)
    note("cut-strands", `cut the minus strand of ${counted(cut, noun)}, which took more tokens than the plus strand`);
}

/**
 * The rows of token ids of a file's records, as `scitok encode` writes them, in bounded memory. Options that cannot
 * work are refused at once, and nothing is read before the first row is asked for.
 */
export function encodeRecords(tokenizer: Tokenizer, source: RecordSource, given?: EncodeRecordsOptions): RowStream {
  if (!(tokenizer instanceof CoreBackedTokenizer))
    invalidArgument("encodeRecords takes a tokenizer first, and then the source");
  const options = checkedOptions(given, tokenizer.kind);
  const settings = settingsOf(tokenizer, options);
  const longest = options.windows ? tokenizer.maxLength : Infinity;
  const plan = planOf(rowModelOf(tokenizer, options, settings), options, longest);
  const size = options.batchLetters ?? batchLettersFor(options, tokenizer);

  return streamOf(plan, async function* (demand) {
    const encoder = new Encoder(tokenizer, { ...settings, ...demand });
    const cutter = new Cutter(options, tokenizer.kind, plan.holdout);
    const batches = new Reading(tokenizer, plan, cutter, size).batches(source);
    let [leftOut, cut] = [0, 0];
    let long: LongRecord | undefined;
    try {
      for await (const [batch, answer] of answered(batches, encoder, options.workers)) {
        const { records, letters } = batch;
        plan.summary.characters += batch.size;
        countEmpty(batch, plan);
        let results: Iterable<Result> = answer?.result ? [answer.result] : [];
        if ("part" in letters) {
          if (letters.isFirst || !long) long = new LongRecord(encoder, originOf(records.at(0)));
          results = long.push(letters, answer?.ahead);
        }
        for (const result of results) {
          leftOut += result.leftOut ?? 0;
          cut += result.cut ?? 0;
          yield [records, result];
        }
      }
    } finally {
      long?.close();
    }
    noteStretches(plan, leftOut + cutter.leftOut, cut);
    if (!options.windowBases) plan.summary.records -= cutter.leftOut;
  });
}
