// The one way from files to rows, for any size of record and any number of threads.
import { invalidArgument } from "../../base/checks.js";
import type { Tokenizer } from "../../base/types.js";
import { counted } from "../../base/wording.js";
import { at, Flag } from "../../engine/protocol.js";
import { CoreBackedTokenizer } from "../../tokenizer/tokenizer.js";
import { type Batch, textOf } from "./batches.js";
import { Cutter, familySize } from "./cutter.js";
import { Encoder, type Result, type Settings } from "./encoder.js";
import type { Outcome } from "./gate.js";
import { Holdout } from "./holdout.js";
import { answered } from "./jobs.js";
import { LongRecords } from "./long-records.js";
import { checkedOptions, checkFieldNames, recordedOptions } from "./options.js";
import { Reading } from "./reading.js";
import { originOf, placeOf } from "./records.js";
import { type Demand, paddingFor, RecordStream } from "./stream.js";
import { emptySummary } from "./tallies.js";
import type { EncodeRecordsOptions, RecordSource, RowStream, Schema, Summary } from "./types.js";

/** At a quarter of this, passing batches along adds a fifth to the time. */
const BATCH_LETTERS = 2 ** 20;
const FEWEST_BATCH_LETTERS = 2 ** 8;

/** Windows that share most of their tokens multiply the ids of a batch. */
function batchLettersFor({ stride = 0, maxLength }: EncodeRecordsOptions, tokenizer: Tokenizer): number {
  const fresh = 1 - stride / (maxLength || tokenizer.maxLength);
  return Math.max(FEWEST_BATCH_LETTERS, Math.floor(BATCH_LETTERS * Math.min(1, 2 * fresh)));
}

/** `family` inputs in a row are one record's. */
function countEmpty({ records, letters }: Batch, family: number, { empty }: Summary): void {
  if ("part" in letters) return;
  for (let i = 0; i < records.count; i += family) {
    const isEmpty =
      "ends" in letters
        ? at(letters.ends, i) === (i > 0 ? at(letters.ends, i - 1) : 0)
        : textOf(letters, i).length === 0 && !letters.refusals.has(i);
    if (isEmpty && empty.count++ === 0) empty.first = placeOf(records.at(i));
  }
}

function schemaOf(tokenizer: Tokenizer, options: EncodeRecordsOptions, settings: Settings, idLimit: number): Schema {
  const { windows, windowBases, variants, bothStrands, holdout, pad, keep = [], label = [] } = options;
  const { kind, vocabSize, maxLength, specialIds } = tokenizer;
  const isVariant = variants !== undefined;
  const when = <const Name>(isSo: unknown, ...names: Name[]): Name[] => (isSo ? names : []);
  return {
    ...{ kind, idLimit, vocabSize, maxLength, specialIds, textFields: keep, numberFields: label },
    options: recordedOptions(options),
    noun: isVariant ? "variant" : windowBases ? "window" : "record",
    content: isVariant ? "alleles" : "ids",
    arrays: [
      ...when(settings.tokenTypeIds, "tokenTypeIds"),
      ...when(pad, "attentionMask"),
      ...when(settings.offsets, "offsets"),
    ],
    head: [
      ...when(windows || windowBases || isVariant, "start", "end"),
      ...when(bothStrands, "strand"),
      ...when(holdout, "split"),
    ],
  };
}

/**
 * The rows of token ids of a file's records, as `scitok encode` writes them, in bounded memory. Options that cannot
 * work are refused at once, and nothing is read before the first row is asked for.
 */
export function encodeRecords(tokenizer: Tokenizer, source: RecordSource, given?: EncodeRecordsOptions): RowStream {
  if (!(tokenizer instanceof CoreBackedTokenizer))
    invalidArgument("encodeRecords takes a tokenizer first, and then the source");
  const runner = CoreBackedTokenizer.runnerOf(tokenizer);
  const { kind } = tokenizer;
  const { facts } = runner.model;
  const options = checkedOptions(given, kind);
  const { clean, unit, maxLength, windows, stride, offsets, maxN, bothStrands } = options;
  const plain: Settings = {
    ...{ clean, unit, maxLength, windows, stride, offsets, maxN, bothStrands, wordsAll: false, countsLost: false },
    tokenTypeIds: facts.takesTokenTypes && options.pairColumn !== undefined,
    keepsCase: options.keepCase === true && !facts.caseMatters,
    outlastsRefusals: options.skipLossy === true || options.keepRefused === true,
  };
  const isLeft = (new Encoder(tokenizer, plain).request.flags & Flag.padsLeft) !== 0;
  const width = maxLength ?? (windows ? tokenizer.maxLength : undefined);
  const padding = options.pad ? paddingFor(width, tokenizer.specialIds.pad, isLeft) : undefined;
  const schema = { ...schemaOf(tokenizer, options, plain, facts.idLimit), width: padding?.width };
  checkFieldNames(schema);

  const summary = emptySummary();
  const holdout = options.holdout && new Holdout(options, kind);
  if (holdout) summary.splits = Object.fromEntries(holdout.splits.map((split) => [split, 0]));
  const cutter = new Cutter(options, kind, holdout);
  const family = familySize(options);
  const ofWindows = { leftOut: 0, cut: 0 };

  async function* outcomes({ findingsFirst, ...detail }: Demand): AsyncGenerator<Outcome> {
    const settings = { ...plain, ...detail };
    const encoder = new Encoder(tokenizer, settings);
    const size = options.batchLetters ?? batchLettersFor(options, tokenizer);
    const batches = new Reading({ tokenizer, runner, cutter, summary }, options, size).batches(source);
    const long = new LongRecords(encoder, findingsFirst);
    try {
      for await (const [batch, answer] of answered(batches, encoder, settings, options.workers)) {
        const { records, letters } = batch;
        summary.characters += batch.size;
        countEmpty(batch, family, summary);
        for (const result of "part" in letters
          ? long.push(letters, originOf(records.at(0)), answer?.ahead)
          : [answer?.result as Result]) {
          ofWindows.leftOut += result.leftOut ?? 0;
          ofWindows.cut += result.cut ?? 0;
          yield { ...result, records };
        }
      }
    } finally {
      long.close();
    }
  }

  function end(): void {
    holdout?.end();
    const leftOut = cutter.leftOut + ofWindows.leftOut;
    const noun = windows
      ? "window"
      : options.regions !== undefined && schema.noun === "record"
        ? "region"
        : schema.noun;
    const note = (code: string, problem: string): number => summary.notes.push({ code, problem, advice: [] });
    if (leftOut > 0) note("too-many-n", `left out ${counted(leftOut, noun)} with more N than ${maxN}`);
    if (ofWindows.cut > 0)
      note(
        "cut-strands",
        `cut the minus strand of ${counted(ofWindows.cut, noun)}, which took more tokens than the plus strand`,
      );
    if (!options.windowBases) summary.records -= summary.skipped + cutter.leftOut;
  }

  return new RecordStream({ schema, summary, options, familySize: family, padding, outcomes, end });
}
